"""Step 1: finding the files that a task concerns, and describing them to a model."""
