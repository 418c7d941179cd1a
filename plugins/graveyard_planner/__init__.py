"""The planner plugin."""
