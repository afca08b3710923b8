"""The score sheet, and correcting its lines."""
