"""The Referee tab."""
