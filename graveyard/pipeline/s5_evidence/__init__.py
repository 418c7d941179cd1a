"""Stage 5. From the smells to a `Collected`: the evidence, cached, and the unsaved work."""
