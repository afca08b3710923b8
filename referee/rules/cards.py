"""Cards, written as in a game file: 'AS', 'TD', 'HJK'."""

from referee.refusal import Refusal

Card = str

RANKS = "AKQJT98765432"
RANK_WORDS = {"A": "ace", "K": "king", "Q": "queen", "J": "jack", "T": "10"}
SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
SAME_COLOUR = {"S": "C", "C": "S", "H": "D", "D": "H"}
HIGH_JOKER, LOW_JOKER = "HJK", "LJK"
JOKERS = {HIGH_JOKER: "the high joker", LOW_JOKER: "the low joker"}
PACK = tuple(rank + suit for suit in SUITS for rank in RANKS)
SITS_OUT = "-"

_SUIT_SPELLINGS = {
    spelling.upper(): suit for suit, name in SUITS.items() for spelling in (suit, name, SYMBOLS[suit])
}


def _tidy(text: str) -> str:
    # Phones add a variation selector to a suit symbol.
    return text.strip().upper().replace("\ufe0f", "").replace("10", "T")


def read_rank(text: str) -> str:
    """From a rank, or from a whole card."""
    rank = _tidy(text)
    if rank[1:] in _SUIT_SPELLINGS:
        rank = rank[0]
    if len(rank) != 1 or rank not in RANKS:
        raise Refusal(f"“{text}” is not a rank. Use A, K, Q, J or 10 down to 2.")
    return rank


def read_suit(text: str) -> str:
    suit = _SUIT_SPELLINGS.get(_tidy(text))
    if suit is None:
        raise Refusal(f"“{text}” is not a suit. Use S, H, D or C.", field="trump")
    return suit


def read_card(text: str) -> Card:
    card = _tidy(text)
    card = card[:-1] + _SUIT_SPELLINGS.get(card[-1:], card[-1:])
    if card not in PACK and card not in JOKERS and card != SITS_OUT:
        raise Refusal(f"“{text}” is not a card. Write a rank and a suit, such as AS or 10H.")
    return card


def rank_name(rank: str) -> str:
    return rank.replace("T", "10")


def rank_word(rank: str) -> str:
    return RANK_WORDS.get(rank, rank)


def a_rank(rank: str) -> str:
    """'a queen', 'an 8'."""
    return f"{'an' if rank in 'A8' else 'a'} {rank_word(rank)}"


def card_name(card: Card) -> str:
    """'10♥', or 'the high joker'."""
    return JOKERS.get(card) or rank_name(card[0]) + SYMBOLS[card[1]]


def card_spoken(card: Card) -> str:
    """'queen of hearts', for a screen reader."""
    if card == SITS_OUT:
        return "sitting out"
    return JOKERS.get(card, "").removeprefix("the ") or f"{rank_word(card[0])} of {SUITS[card[1]]}"
