"""Stage 7. The offline `Run`: agents, then the fusion, then the verifiers."""
