"""Import, export and games from paper."""
