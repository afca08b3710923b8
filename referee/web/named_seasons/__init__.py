"""Naming seasons."""
