"""Checking the names in a plan against the code."""
