"""Graveyard's host. Plugins import `graveyard.api`, and their tests `graveyard.testing`."""

__version__ = "0.1.0"
