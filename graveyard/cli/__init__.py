"""The commands. No other part of the host prints."""
