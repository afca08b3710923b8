"""Importing a file again: which rows are already here, which have been mended, and which were deleted."""
