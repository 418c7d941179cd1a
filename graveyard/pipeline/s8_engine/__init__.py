"""Stage 8. From the offline `Run` to one with a model's verdicts, if an engine is chosen."""
