"""Stage 9. From a `Run` to its reports, and a folder in the run store."""
