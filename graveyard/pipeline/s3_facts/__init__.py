"""Stage 3. From a `FileSet` to a `LoadedProject`, with its import graph and its facts."""
