"""The packs plugin."""
