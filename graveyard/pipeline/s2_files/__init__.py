"""Stage 2. From a snapshot to a `FileSet`: each file masked, sorted, parsed and matched."""
