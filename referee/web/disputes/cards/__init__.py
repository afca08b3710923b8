"""A hand entered card by card."""
