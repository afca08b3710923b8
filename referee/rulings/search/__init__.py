"""Finding the rulings that a question is about."""
