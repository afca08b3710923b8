"""A group's links."""
