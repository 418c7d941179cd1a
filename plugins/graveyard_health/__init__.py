"""The health plugin."""
