"""The llm plugin."""
