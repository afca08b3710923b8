"""Made-up games, played through the engine. `calendar.demo_games` gives a group's whole history."""
