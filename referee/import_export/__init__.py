"""Ways in and out: game files and spreadsheets."""
