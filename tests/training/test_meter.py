"""The meter's figures, checked against games worked out by hand."""

from dataclasses import replace

import pytest

from tests.engine.positions import SECOND, clearing
from tests.support.games import replay_of
from tetris_tui import Action, Attack, new_game, reduce
from tetris_tui.formats import figures as figures_text
from tetris_tui.formats.figures import Figures
from tetris_tui.rules.setup import Setup
from tetris_tui.training.meter import Meter, measure

DROP, LEFT, RIGHT = Action.HARD_DROP, Action.LEFT, Action.RIGHT
TETRIS = (Action.ROTATE, Action.TO_RIGHT_WALL, DROP)


def measure_turns(setup, *turns):
    """Measure a game in which each turn's keys are pressed at the next half second."""
    moves = [(n * SECOND // 2, move) for n, turn in enumerate(turns, 1) for move in turn]
    return measure(replay_of(setup, moves))


def test_a_sprints_figures_pace_and_splits():
    setup = Setup.of("sprint", 1, {"lines": 12}, "OIIIO", ["XXXXXXXXX."] * 12)
    held = (Action.PRESS_LEFT, Action.RELEASE_LEFT, RIGHT)  # two keys too many
    figures, pace = measure_turns(setup, (Action.HOLD, *TETRIS), (*held, *TETRIS), (), TETRIS)
    assert (figures.pieces_a_second, figures.keys_a_piece, figures.counts.holds) == (1.5, 4, 1)
    assert figures.finesse == pytest.approx(100 * 2 / 3)
    assert pace == (500_000,) * 4 + (1_000_000,) * 4 + (2_000_000,) * 4
    assert figures.counts.splits == (2_000_000,)
    assert figures_text.read(figures_text.write(figures)) == figures


def test_a_digs_pace_is_by_garbage_rows():
    setup = Setup.of("dig", 1, {"lines": 1}, "I")
    game = setup.start()
    hole = game.board.rows[0].index(".")
    keys = (Action.ROTATE, Action.TO_LEFT_WALL, *[RIGHT] * hole, DROP)
    figures, pace = measure_turns(setup, keys)
    assert (pace, figures.received) == ((500_000,), 0)


def test_a_marathons_pace_is_the_score_at_each_line():
    setup = Setup.of("marathon", 1, {}, "II", ["XXXXXXXXX."] * 8 + ["X.XXXXXXXX"])
    figures, pace = measure_turns(setup, TETRIS, TETRIS)
    # The upright I has its foot in row 17, and lands in row 1. The second Tetris is back-to-back,
    # and a combo of one.
    assert pace == (32 + 800,) * 4 + (832 + 32 + 1200 + 50,) * 4
    assert (figures.points_a_piece, figures.best_combo) == (2114 / 2, 1)
    assert figures.counts.best_back_to_back == 1


def test_an_ultras_pace_is_by_the_second():
    _, pace = measure_turns(
        Setup.of("ultra", 1, {}, "OO"), (DROP,), (), (LEFT, LEFT, DROP), (), (), (LEFT,)
    )
    assert pace == (38, 38 + 36, 74)  # the second O has fallen a row by itself


def test_attack_figures_in_versus():
    setup = Setup.of("versus", 1, {}, "IOI", ["XXXXXXXXX."] * 4 + ["X.XXXXXXXX"])
    figures, _ = measure_turns(setup, (Attack(1), *TETRIS), (Attack(2),), (), (DROP,))
    assert (figures.attack_a_minute, figures.attack_a_piece) == (4 * 60 / 2, 4 / 2)
    assert (figures.sent, figures.received, figures.vs_score) == (3, 3, 4 / 2 * 100)
    assert replace(figures, dug=2).vs_score == (4 + 2) / 2 * 100


def test_droughts_burn_and_transition_in_classic():
    game = replace(new_game("classic", seed=1, queue="O"), lines=5)
    meter = Meter(Setup.of("classic"), judges_finesse=False)
    for rows in (1, 4, 2, "O", "O", 1, "O"):
        before = game
        if rows == "O":
            piece = game.rules.new_piece("O")
            game = replace(game, piece=game.board.dropped(piece))
            game = reduce(game, Action.SOFT_DROP)
        else:
            game = clearing(game, rows)
        meter.record(Action.SOFT_DROP, before, game)
    counts = meter.counts
    assert (counts.drought, counts.longest_drought, counts.burn) == (1, 2, 3)
    assert dict(zip(game.rules.kinds, counts.kinds, strict=True)) == dict.fromkeys("TJZSL", 0) | {
        "I": 4,
        "O": 3,
    }
    assert counts.transition == 40 + 1200 * 2  # the tenth line is scored at level 1
    assert Figures.of(replace(game, lines=8), counts).tetris_rate == 50


def test_a_game_with_no_pieces_has_no_rates():
    figures, _ = measure_turns(Setup.of("sprint", 1))
    assert {figures.pieces_a_second, figures.finesse, figures.keys_a_piece, figures.vs_score} == {
        None
    }


@pytest.mark.parametrize("text", [None, "", "[]", '{"counts": {}}', '{"counts": 1e999}'])
def test_damaged_figures_are_no_figures(text):
    assert figures_text.read(text) is None


@pytest.mark.parametrize(("gap", "spike"), [(2, 4 + 5), (3, 5)])
def test_attacks_in_quick_succession_are_one_spike(gap, spike):
    game = clearing(clearing(new_game("practice", seed=1), 4), 0)
    game = clearing(reduce(game, Action.TICK, gap * SECOND), 4)
    assert (game.last_feat.sent, game.last_feat.spike) == (5, spike)
