"""Pitch, as the engine sees it."""

from referee.rules.kind import Kind
from referee.rules.pitch.finish import needs
from referee.rules.pitch.hand import Hand
from referee.rules.pitch.notation import read, write
from referee.rules.pitch.options import PitchRules
from referee.rules.pitch.play_hand import play_hand, set_paid
from referee.rules.pitch.reckoner import reckoner
from referee.rules.pitch.reseating import moved
from referee.rules.pitch.tallies import tallies

KIND = Kind("Pitch", PitchRules, Hand, play_hand, needs, set_paid, moved, tallies, read, write, reckoner)
