"""The providers plugin."""
