"""The intent plugin."""
