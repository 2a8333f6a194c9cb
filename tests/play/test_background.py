"""Work that grows with a game or a fumen stays off the event loop."""

import re
import sys
from collections import Counter
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

import tetris_tui
from tests.support.games import replay_of
from tests.support.sessions import config_of, open_session, press
from tetris_tui import Action
from tetris_tui.formats import fumen
from tetris_tui.formats.fumen.page import Page
from tetris_tui.rules.modes import MODES, Ranking

SAVED_MODES = [name for name, mode in MODES.items() if mode.ranking is not Ranking.NONE]


def test_a_remote_players_work_gets_a_thread_only_through_background():
    package = Path(tetris_tui.__file__).parent
    starts_threads = {
        path.relative_to(package).as_posix()
        for path in package.rglob("*.py")
        if re.search(r"to_thread|run_in_executor|thread=True", path.read_text("utf-8"))
    }
    # Files on this machine, outside bots and joining a server are only for a local player.
    assert starts_threads == {
        "background.py",
        "online/joining/player.py",
        "play/bots.py",
        "ui/dialogs/importing.py",
        "ui/screens/coach/files.py",
        "ui/screens/online/servers.py",
    }


@contextmanager
def counting_calls():
    """Count the functions that are called on this thread, which is the event loop's."""
    calls = Counter()
    sys.setprofile(lambda frame, event, _: calls.update([frame.f_code.co_name]))
    try:
        yield calls
    finally:
        sys.setprofile(None)


async def continue_after(mode, count):
    config = config_of(mode)
    moves = [(0, (Action.LEFT, Action.RIGHT)[number % 2]) for number in range(count)]
    so_far = replay_of(config.setup, moves)
    if mode == "versus":
        so_far = replace(so_far, tracks=so_far.tracks * 2)
    with counting_calls() as calls:
        session = await open_session(config, so_far=so_far)
    assert len(session.run.recording) == count
    return session, calls


@pytest.mark.parametrize("mode", [*SAVED_MODES, "practice"])
async def test_continuing_a_game_replays_none_of_its_moves_on_the_event_loop(mode):
    session, calls = await continue_after(mode, 1000)
    session.close()
    assert calls["reduce"] < 10


async def test_a_piece_and_its_undo_cost_no_more_in_a_long_practice_game():
    totals = []
    for count in (10, 10, 2000):  # the first fills the caches
        session, _ = await continue_after("practice", count)
        session.resume()
        with counting_calls() as calls:
            press(session, "hard_drop")
            session.undo()
        assert session.game.tally.pieces == 0
        totals.append(calls.total())
    assert totals[2] == totals[1]


async def test_turning_through_a_fumen_decodes_it_once_for_many_pages(monkeypatch):
    text = fumen.encode(Page(comment=f"page {number}") for number in range(150))
    session = await open_session(config_of("practice"))

    await session.open_fumen(text)
    decode = fumen.find
    decoded = []
    monkeypatch.setattr(fumen, "find", lambda text: decoded.append(text) or decode(text))
    for number in range(1, 150):
        await session.turn_page(1)
        assert session.state.comment == f"page {number}"
    assert len(decoded) == 2
