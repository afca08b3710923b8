"""The quick checks and the remedies for mishaps."""
