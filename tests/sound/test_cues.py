"""Which sounds a game's events have."""

import pytest

from tests.support.sessions import TETRIS_READY, config_of, open_session, press, top_out, wait
from tetris_tui.engine.actions import Attack
from tetris_tui.sound.speaker import Speaker
from tetris_tui.sound.synthesis import SOUNDS


class Listener(Speaker):
    """A speaker that notes what it is asked to play."""

    def __init__(self, session):
        super().__init__(100)
        self.heard = []
        session.listeners.append(lambda: self.follow(session, session.status.countdown))
        self.follow(session, session.status.countdown)

    def play(self, *cues):
        assert set(cues) <= set(SOUNDS)
        self.heard += cues


T_SLOT = ["XXXX......", "XXX...XXXX", "XXXX.XXXXX"]


@pytest.mark.parametrize(
    ("queue", "board", "commands", "expected"),
    [
        ("T", [], "left right soft_drop", []),
        ("T", [], "rotate rotate_180 hard_drop", ["turn", "turn", "lock"]),
        ("TI", [], "rotate hold", ["turn"]),
        ("I", ["XXX....XXX", "X.XXXXXXXX"], "hard_drop", ["lock", "clear 1"]),
        ("O", ["XXXX..XXXX"] * 2, "hard_drop", ["lock", "perfect clear"]),
        (
            "I",
            ["X.........", *TETRIS_READY],
            "rotate right_wall hard_drop",
            ["turn", "lock", "clear 4"],
        ),
        (
            "T",
            T_SLOT,
            "rotate floor rotate hard_drop",
            ["turn", "turn", "lock", "spin", "clear 2"],
        ),
        (
            "OOO",
            ["X.........", *["XXXX..XXXX"] * 6],
            "hard_drop hard_drop hard_drop",
            ["lock", "clear 2", "lock", "clear 2", "combo 1", "lock", "clear 2", "combo 2"],
        ),
    ],
)
async def test_moves_have_their_sounds(queue, board, commands, expected):
    session = await open_session(config_of("practice", queue, board))
    listener = Listener(session)
    press(session, commands)
    assert listener.heard == expected


async def test_a_sprint_counts_down_and_ends_with_a_win():
    session = await open_session(config_of("sprint", "I", ["XXX....XXX", "X.XXXXXXXX"], lines=1))
    listener = Listener(session)
    for _ in range(3):
        wait(session, 0.46)
    press(session, "hard_drop")
    assert listener.heard == ["count", "count", "count", "go", "lock", "clear 1", "win"]


async def test_a_pause_in_the_countdown_is_no_start():
    session = await open_session(config_of("sprint"))
    listener = Listener(session)
    session.pause()
    assert listener.heard == ["count"]


async def test_a_lost_game_says_so_once_and_a_restart_is_silent():
    session = await open_session(config_of("practice"))
    listener = Listener(session)
    top_out(session)
    assert listener.heard[-2:] == ["lock", "lose"]
    session.restart()
    assert listener.heard[-2:] == ["lock", "lose"]


async def test_garbage_warns_by_its_size_and_rumbles_as_it_rises():
    session = await open_session(config_of("marathon"))
    listener = Listener(session)
    session.apply(Attack(1))
    session.apply(Attack(4))
    wait(session, 2)
    press(session, "hard_drop")
    assert listener.heard == ["garbage", "heavy garbage", "lock", "rise"]


async def test_an_undo_is_silent():
    session = await open_session(config_of("practice", "T"))
    press(session, "rotate hard_drop rotate hard_drop")
    listener = Listener(session)
    session.undo()
    assert session.game.tally.pieces == 1
    assert listener.heard == []
