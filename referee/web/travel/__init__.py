"""Sending games to another copy of the group, and bringing them in."""
