"""Practice with backfire, with timed garbage, and under classic rules."""

import pytest

from tests.support.sessions import (
    COUNTDOWN,
    TETRIS_READY,
    config_of,
    continue_saved_game,
    eventually,
    open_session,
    press,
    wait,
)
from tests.support.terminal import invoke
from tetris_tui import Action, Attack, new_game, reduce
from tetris_tui.engine.actions import SECOND
from tetris_tui.formats.replay import replay_text

FOUR_ROWS = [*TETRIS_READY, "XXXX.XXXXX"]
TETRIS = (Action.ROTATE, Action.TO_RIGHT_WALL, Action.HARD_DROP)
FUMEN = "v115@9gF8DeF8DeF8DeF8NeAgH"


def make_tetris(game):
    for action in TETRIS:
        game = reduce(game, action)
    return game


def waiting(game):
    return [batch.rows for batch in game.incoming]


@pytest.mark.parametrize(("cheese", "attacks"), [(False, [4]), (True, [1, 1, 1, 1])])
def test_a_tetris_backfires_as_four_rows(cheese, attacks):
    game = new_game("practice", queue="I", board=FOUR_ROWS, backfire=True, cheese=cheese)
    game = make_tetris(game)
    assert waiting(game) == attacks
    assert reduce(game, Action.HARD_DROP, SECOND).tally.risen == 4


def test_attack_that_is_spent_on_cancelling_does_not_backfire():
    game = new_game("practice", queue="I", board=FOUR_ROWS, backfire=True)
    assert waiting(make_tetris(reduce(game, Attack(3)))) == [1]


@pytest.mark.parametrize(("cheese", "attacks"), [(False, [4, 4]), (True, [1] * 10)])
def test_twenty_rows_a_minute_are_ten_in_half_a_minute(cheese, attacks):
    at_once = in_steps = new_game("practice", seed=1, garbage=20, cheese=cheese)
    at_once = reduce(at_once, Action.TICK, 30 * SECOND)
    for second in range(31):
        in_steps = reduce(in_steps, Action.TICK, second * SECOND)
    assert waiting(at_once) == attacks
    assert in_steps == at_once


def test_the_clock_holds_its_fire_while_a_whole_well_of_garbage_waits():
    game = new_game("practice", garbage=200, cheese=True)
    assert reduce(game, Action.TICK, 10**6 * SECOND).incoming_rows == 20


async def test_garbage_is_undone_saved_and_kept_for_the_next_board():
    session = await open_session(config_of("practice", garbage=60))
    press(session, "hard_drop")
    wait(session, 5)
    press(session, "hard_drop")
    assert session.game.tally.risen == 4
    session.undo()
    assert (session.game.tally.risen, session.game.incoming) == (0, ())
    await session.open_fumen(FUMEN)
    wait(session, 5)
    press(session, "hard_drop")
    board = session.game.board
    assert session.game.tally.risen == 4
    session.close()
    continued = await continue_saved_game(session.player)
    assert continued.game.board == board
    continued.close()


async def test_classic_practice_has_its_level_a_fumen_hints_and_undo():
    session = await open_session(config_of("practice", rules="classic", level=18))
    await session.open_fumen(FUMEN)
    assert (session.game.rules.name, session.game.level) == ("classic", 18)
    session.ask_for_hint()
    await eventually(lambda: session.state.hint.outline)
    wait(session, 3)
    assert session.game.tally.pieces == 1
    session.undo()
    wait(session, COUNTDOWN)
    assert session.game.board.rows == ("XXXXXX....",) * 4
    session.close()


@pytest.mark.parametrize(
    ("options", "version"),
    [({}, 1), ({"rules": "league"}, 3), ({"rules": "classic"}, 4), ({"backfire": True}, 4)],
)
async def test_only_the_new_options_need_the_new_replay_format(options, version):
    session = await open_session(config_of("practice", **options))
    replay = session.entry_of(session.run).replay
    text = replay_text.write(replay)
    assert f"format {version}\n" in text
    assert replay_text.parse(text).setup == replay.setup
    session.close()


@pytest.mark.parametrize(
    "flags", ["--cheese", "--level 5", "--rules classic --backfire", "--garbage 201"]
)
def test_an_option_that_would_do_nothing_is_refused(flags):
    refusal = invoke("play", "practice", *flags.split())
    assert refusal.returncode == 2
    assert flags.split()[0].strip("-") in refusal.stderr
