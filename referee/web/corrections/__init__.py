"""Putting a game right: its dealer, seats, totals and date, and asking first."""
