"""Long jobs, run from a page."""
