"""Plugin loading and configuration."""
