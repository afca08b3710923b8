"""Trick play and the points that cards carry. Nothing here knows of a bid."""
