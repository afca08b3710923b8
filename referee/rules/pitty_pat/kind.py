"""Pitty Pat, as the engine sees it."""

from referee.rules.kind import Kind
from referee.rules.pitty_pat.notation import read, write
from referee.rules.pitty_pat.options import PittyPatRules
from referee.rules.pitty_pat.play_deal import Deal, moved, needs, play_deal, pot, tallies
from referee.rules.pitty_pat.reckoner import reckoner

KIND = Kind("Pitty Pat", PittyPatRules, Deal, play_deal, needs, pot, moved, tallies, read, write, reckoner)
