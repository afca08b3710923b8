"""A table's rule book, worded from its rules."""
