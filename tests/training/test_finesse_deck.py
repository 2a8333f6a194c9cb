from collections import Counter

from tetris_tui import Board
from tetris_tui.rules.modern import MODERN
from tetris_tui.training.finesse_deck import FinesseDeck


def targets(drill, count):
    shown = []
    for _ in range(count):
        drill = drill.answered(True)
        shown.append(drill.target)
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
    drill = FinesseDeck.of(MODERN, 1).answered(True).answered(True)
    missed = drill.answered(False)
    assert (drill.streak, missed.streak, missed.hits, missed.misses) == (2, 0, 2, 1)
    assert missed.target == drill.target != missed.answered(True).target


def test_a_missed_target_comes_back_until_it_is_learnt():
    soon = late = 0
    for seed in range(20):
        drill = FinesseDeck.of(MODERN, seed)
        shown = targets(drill.answered(False), 60)
        soon += shown[:30].count(drill.target)
        late += shown[30:].count(drill.target)
    # By chance alone, each would be about 20 * 30 / 162.
    assert soon >= 38
    assert late <= 12
