"""The data that the stages hand to each other, and the shapes of plugins."""
