"""The rule-pack format: load, validate, compile, match."""
