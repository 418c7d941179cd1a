"""Stage 1. From a folder to a `Checkout` for each repository in it."""
