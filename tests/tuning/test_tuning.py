"""The tuner's rounds and its steps."""

from dataclasses import asdict, replace

import pytest

from tests.tuning import __main__ as tuner
from tests.tuning import sparring
from tetris_tui import new_game, reduce
from tetris_tui.search.placements import find_keys, legal_placements
from tetris_tui.search.weights import ATTACK, Weights

SLOTS = ["XXXX......", "XXX...XX..", "XXXX.XX..X", "XXXXXXXXX."]


@pytest.mark.parametrize("rules", ["modern", "league"])
def test_a_placement_with_no_keys_does_what_its_keys_do(rules):
    game = new_game("versus", seed=1, rules=rules, queue="TS", board=SLOTS)
    for placement in legal_placements(game):
        pressed = game
        for key in find_keys(game, placement):
            pressed = reduce(pressed, key)
        placed = sparring.place(game, placement, 0)
        assert placed.last_lock.clear.spin is pressed.last_lock.clear.spin
        assert (placed.board, placed.hold) == (pressed.board, pressed.hold)
        assert placed.tally.attack == pressed.tally.attack


def test_a_side_that_likes_holes_does_worse(monkeypatch):
    monkeypatch.setattr(sparring, "PIECES", 20)
    careless = replace(ATTACK, hole=500)
    assert sparring.spar("modern", 1, [ATTACK, careless]) > 0
    assert sparring.spar("modern", 1, [careless, ATTACK]) < 0


def test_tuning_finds_the_best_value_of_a_weight(monkeypatch):
    def spar(rules, seed, sides):
        first, second = (abs(weights.hole + 200) for weights in sides)
        return second - first

    monkeypatch.setattr(tuner, "spar", spar)
    start = asdict(Weights())
    del start["refuses_fatal_moves"]
    tuned = tuner.average_later_half(list(tuner.tune("modern", start, range(300))))
    assert (tuned["hole"], tuned["charged_row"]) == (pytest.approx(-200, abs=5), 0)
