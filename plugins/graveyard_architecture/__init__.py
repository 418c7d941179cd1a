"""The architecture plugin."""
