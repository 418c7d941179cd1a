"""The four built-in kinds of facts."""
