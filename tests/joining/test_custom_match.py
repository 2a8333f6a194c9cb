"""A match under custom rules, between joined players."""

import pytest

from tests.support.sessions import kept_games, press
from tetris_tui import Action
from tetris_tui.bot.planner import plan
from tetris_tui.formats.replay.values import Result


async def test_both_sides_play_by_the_rooms_rules(server):
    ann, bo = await server.join("ann"), await server.join("bo")
    anns, bos = await server.start_match(ann, bo, custom_rules="width=4 height=40 gravity=0.5")
    press(anns, "rotate hard_drop")
    await server.wait(0.5)
    (seen_by_bo,) = bos.state.opponents
    assert (anns.game.rules.width, anns.game.rules.visible_height) == (4, 40)
    assert anns.game.board.rows
    assert seen_by_bo.game.board == anns.game.board


@pytest.mark.parametrize("goal", ["lines=1", "time=3"])
async def test_a_goal_ends_the_round_alike_at_home_and_on_the_server(server, goal):
    ann, bo = await server.join("ann"), await server.join("bo")
    anns, bos = await server.start_match(ann, bo, custom_rules=f"width=4 {goal}")
    while not bos.game.lines:
        for _, action in plan(bos.game, 10):
            bos.apply(action)
    await server.wait(4)
    assert anns.score.wins == bos.score.wins == (0, 1)
    for guest, session, outcome in ((ann, anns, "topped_out"), (bo, bos, "goal")):
        replay = session.result.entry.replay
        assert replay.is_decided_by_goal
        assert [Result.of(replay.final(side)) for side in (0, 1)] == [
            track.result for track in replay.tracks
        ]
        (on_server,) = await kept_games(guest.on_server.player)
        assert replay.result.outcome == on_server.result.outcome == outcome


async def test_with_no_gravity_a_client_that_never_drops_its_piece_loses(server, monkeypatch):
    ann, bo = await server.join("ann"), await server.join("bo")
    anns, bos = await server.start_match(ann, bo, custom_rules="gravity=0")
    monkeypatch.setattr(anns, "actions_due", lambda: iter([Action.TICK]))
    await server.wait(25)
    assert (anns.game.tally.pieces, bos.game.tally.pieces) == (0, 1)
    assert not anns.game.is_over
    await server.wait(10)
    assert bos.score.wins == (0, 1)
