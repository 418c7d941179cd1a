"""The languages plugin."""
