"""Stage 7. From each `InContext` to a `Verdict`: agents, then the fusion, then the verifiers."""
