"""Stage 6. What one repository cannot tell: its copies, its owner, and what GitHub knows."""
