"""The Season tab."""
