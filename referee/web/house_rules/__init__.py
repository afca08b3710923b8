"""Choosing, saving and correcting house rules."""
