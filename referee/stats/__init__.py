"""What the games add up to: standings, records, ratings and charts."""
