format: 1
name: security
summary: Holes that are plain from the code itself, and that should be closed before a release.
