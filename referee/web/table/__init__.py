"""The table screen: the score, and recording the hand in play."""
