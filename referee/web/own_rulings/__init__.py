"""A table's own rulings."""
