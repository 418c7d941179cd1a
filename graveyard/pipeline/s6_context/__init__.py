"""Stage 6. From each `Collected` to an `InContext`: its copies, its owner, and what GitHub says."""
