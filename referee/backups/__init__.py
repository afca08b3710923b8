"""Backups: making, keeping and restoring them. A backup holds all that a group has stored, and no secret."""
