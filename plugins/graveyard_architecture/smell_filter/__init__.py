"""The smell filter: which smells are true, and still not worth an owner's minute."""
