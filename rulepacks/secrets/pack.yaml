format: 1
name: secrets
summary: Credentials in a known format, committed to the repository.
