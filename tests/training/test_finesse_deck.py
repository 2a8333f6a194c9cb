"""The order of the finesse deck's targets."""

from collections import Counter

from tetris_tui import Board
from tetris_tui.rules.modern import MODERN
from tetris_tui.training.finesse_deck import FinesseDeck


def targets(deck, count):
    """Return the targets that come up while a player hits every one."""
    shown = []
    for _ in range(count):
        deck = deck.after_try(True)
        shown.append(deck.target)
    return shown


def test_the_targets_are_all_162_placements_on_the_floor():
    shown = set(targets(FinesseDeck.of(MODERN, 0), 1500))
    assert len({piece.cells for piece in shown}) == len(shown) == 162
    assert Counter(piece.kind for piece in shown) == {
        **dict.fromkeys("TJL", 34),
        **dict.fromkeys("SZI", 17),
        "O": 9,
    }
    assert all(piece.bottom == 0 and Board(10, 40).fits(piece) for piece in shown)


def test_a_seed_fixes_the_targets():
    first, same, other = (targets(FinesseDeck.of(MODERN, seed), 10) for seed in (1, 1, 2))
    assert first == same != other


def test_a_miss_keeps_the_target_and_ends_the_streak():
    deck = FinesseDeck.of(MODERN, 1).after_try(True).after_try(True)
    missed = deck.after_try(False)
    assert (deck.streak, missed.streak, missed.hits, missed.misses) == (2, 0, 2, 1)
    assert missed.target == deck.target != missed.after_try(True).target


def test_a_missed_target_comes_back_until_it_is_learnt():
    soon = late = 0
    for seed in range(20):
        deck = FinesseDeck.of(MODERN, seed)
        shown = targets(deck.after_try(False), 60)
        soon += shown[:30].count(deck.target)
        late += shown[30:].count(deck.target)
    # By chance alone, each would be about 20 * 30 / 162.
    assert soon >= 38
    assert late <= 12
