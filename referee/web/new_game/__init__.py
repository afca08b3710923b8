"""Starting a game, or a rematch."""
