"""Getting in, and the list of games."""
