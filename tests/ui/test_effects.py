"""Trails, flashes, danger and callouts in and around the well."""

from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest

from tests.engine.positions import clearing, play, until
from tetris_tui import Action, Attack, new_game, reduce
from tetris_tui.formats.replay.replay_text import read
from tetris_tui.ui.drawing import effects
from tetris_tui.ui.drawing.picture import draw_backdrop, pad_rows
from tetris_tui.ui.widgets.callouts import words_for
from tetris_tui.ui.widgets.opponents import flying_attack

RECORDED = Path(__file__).parents[1] / "cases" / "replays"


def frames(game, count=30):
    """Return the picture of the well in each of the next frames."""
    return [
        draw_backdrop(replace(game, now=game.now + n * effects.FRAME), motion=True)
        for n in range(count)
    ]


def glowing(rows):
    """Return the glow of each cell that has one."""
    return {
        (x, y): mark[1:] for y, row in enumerate(rows) for x, mark in enumerate(row) if mark[1:]
    }


def cells_lit_by(colour, glows):
    return {cell for cell, glow in glows.items() if glow[0] == colour}


def games_after_each_lock(mode):
    replay = read((RECORDED / f"{mode}.replay").read_bytes())
    return [after for _, after in replay.turns() if after.piece][:60]


@pytest.mark.parametrize("mode", ["marathon", "versus", "dig"])
def test_an_effect_hides_nothing_never_strobes_and_is_off_without_motion(mode):
    for game in games_after_each_lock(mode):
        plain = pad_rows(game.board.rows, game.rules)
        shown = frames(game, 6)
        assert draw_backdrop(game, motion=False) == plain
        assert all(["".join(mark[0] for mark in row) for row in rows] == plain for rows in shown)
        flashes = [cells_lit_by("*", glowing(rows)) for rows in shown]
        lit_again = [(after - before) for before, after in pairwise(flashes)]
        assert not any(cells & flashes[0] for cells in lit_again)
        assert all(int(glow[1]) <= 4 for rows in shown for glow in glowing(rows).values())


def test_a_drop_flashes_the_piece_and_leaves_a_trail_that_is_gone_in_180_ms():
    first, _, third, fourth = map(glowing, frames(play(new_game(queue="O"), Action.HARD_DROP), 4))
    assert cells_lit_by("*", first) == {(4, 0), (5, 0), (4, 1), (5, 1)}
    assert cells_lit_by("O", first) == {(x, y) for x in (4, 5) for y in range(2, 11)}
    assert len(third) < len(first)
    assert fourth == {}


def test_a_clear_lights_the_rows_where_it_was():
    first = glowing(frames(clearing(new_game(seed=1), 2), 1)[0])
    assert {(x, y) for x in range(10) for y in (0, 1)} <= set(first)


def test_a_perfect_clear_is_celebrated_in_every_row_for_a_while():
    shown = [glowing(rows) for rows in frames(clearing(new_game(seed=1), 4, perfect=True))]
    assert {y for frame in shown for _, y in frame} == set(range(20))
    assert not shown[-1]


@pytest.mark.parametrize(
    ("rows", "attack", "is_red"), [(15, 0, False), (16, 0, True), (12, 4, True)]
)
def test_danger_counts_garbage_on_its_way(rows, attack, is_red):
    game = new_game("versus", board=["X........."] * rows)
    game = reduce(game, Attack(attack)) if attack else game
    assert ("!2" in glowing(draw_backdrop(game, motion=True)).values()) == is_red


def test_the_picture_changes_only_when_a_frame_is_said_to_be_due():
    game = clearing(clearing(new_game("practice", seed=1), 4), 4, perfect=True)
    while due := effects.next_frame(game, game.now, motion=True):
        assert draw_backdrop(until(game, due - 1), motion=True) == draw_backdrop(game, motion=True)
        game = until(game, due)
    assert (game.now, effects.recent_clear(game)) == (effects.CALLOUT_TIME, None)


def test_a_clear_is_called_out_and_its_attack_travels():
    game = clearing(clearing(new_game("versus", seed=1), 4), 4)
    assert [word.text for word in words_for(game.last_feat)] == [
        "TETRIS",
        "B2B x1",
        "SPIKE 9",
        "COMBO 1",
    ]
    assert [flying_attack(game, now) for now in (0, 61_000, 420_000)] == [(5, 0), (5, 1), None]
