"""A server offering the pocket edition."""
