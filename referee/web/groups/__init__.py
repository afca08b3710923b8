"""Groups and their settings."""
