"""One import resolver for each family of languages, as the attribute `resolver`."""
