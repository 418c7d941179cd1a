"""The stages of a scan, in order."""
