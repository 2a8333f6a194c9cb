"""The lobby is as fair and friendly to joined players as to those who come with plain ssh."""

import time
from types import SimpleNamespace

import pytest

from tests.support.sessions import eventually, top_out
from tests.support.waiting import run_ready_tasks
from tetris_tui.online import commands, views
from tetris_tui.online.joining.sessions import new_joined_session
from tetris_tui.play.config import GameConfig
from tetris_tui.rules.setup import Setup


def collect(guest, kind):
    """Return a list that grows by each view of this type that the player gets."""
    found = []
    guest.player.lobby.listeners.add(lambda view: isinstance(view, kind) and found.append(view))
    return found


def id_of(server, name):
    return next(player.id for player in server.state.lobby.view.players if player.name == name)


async def wait_for_frames(guest):
    """Wait until a spectator has every frame. They are spaced out in real time."""
    await eventually(lambda: guest.on_server._frame_timer is None)
    await run_ready_tasks()


async def join_again(server, guest):
    name = guest.player.name
    guest.player.server.close()
    await guest.serving
    return await server.join(name)


async def ladder(guest):
    answer = await guest.player.lobby.ask(commands.AskLadder(), views.Ladder)
    return [(row.name, row.wins, row.losses) for row in answer.rows]


@pytest.mark.parametrize("allows_spectators", [True, False])
async def test_who_watched_the_opponent_sees_a_match_only_if_both_allow(server, allows_spectators):
    ann = await server.join("ann", spectators=allows_spectators)
    bo, cy = await server.join("bo"), await server.join("cy")
    solo = bo.open(await new_joined_session(bo.player, GameConfig.of(Setup.of("marathon"))))
    await server.wait(1)
    await cy.player.lobby.ask(commands.Watch(id_of(server, "bo")), views.SpectatorView)
    solo.close()
    bo.session = None
    frames = collect(cy, views.SpectatorView)
    anns, _ = await server.start_match(bo, ann)
    top_out(anns)
    await server.wait(1)
    await wait_for_frames(cy)
    assert any(frame.snapshot and frame.snapshot.match for frame in frames) == allows_spectators


async def test_leaving_before_any_piece_is_not_rated(server):
    ann, bo = await server.join("ann"), await server.join("bo")
    anns, bos = await server.start_match(ann, bo)
    bos.close()
    bo.session = None
    await server.wait(1)
    assert anns.result.match.wins == (1, 0)
    assert await ladder(ann) == []


async def test_joining_the_account_that_one_has_lost_to_starts_its_rating_anew(server):
    ann, bo = await server.join("ann"), await server.join("bo")
    _, bos = await server.start_match(ann, bo)
    top_out(bos)
    await server.wait(1)
    assert await ladder(ann) == [("ann", 1, 0), ("bo", 0, 1)]
    code = (await ann.player.lobby.ask(commands.AskKeyCode(), views.KeyCode)).code
    offer = await bo.player.lobby.ask(commands.CheckKeyCode(code), views.JoinOffer)
    assert offer == views.JoinOffer("ann", restarts_rating=True)
    await bo.player.lobby.ask(commands.JoinAccount(code), views.AccountJoined)
    assert bo.player.name == "ann"
    assert await ladder(ann) == []


async def test_wrong_codes_and_chat_stay_limited_after_joining_again(server, monkeypatch):
    now = time.perf_counter()
    monkeypatch.setattr("tetris_tui.rate_limit.time", SimpleNamespace(perf_counter=lambda: now))
    ann = await server.join("ann")
    for _ in range(5):
        ann.player.lobby.send(commands.JoinRoom("IIII"))
        ann.player.lobby.send(commands.Say("hello"))
    await server.wait(0)
    ann = await join_again(server, ann)
    refusals = collect(ann, views.Refused)
    ann.player.lobby.send(commands.JoinRoom("IIII"))
    ann.player.lobby.send(commands.Say("hello"))
    await server.wait(0)
    codes, chat = (refusal.reason for refusal in refusals)
    assert "Too many wrong codes" in codes
    assert "Not so fast" in chat


async def test_a_mute_outlasts_the_connection(server):
    ann, bo, cy = [await server.join(name) for name in ("ann", "bo", "cy")]
    ann.player.lobby.send(commands.Mute("bo"))
    await server.wait(0)
    ann = await join_again(server, ann)
    for other in (bo, cy):
        other.player.lobby.send(commands.Say("hello"))
    await server.wait(0)
    lobby = await ann.player.lobby.ask(commands.Browse(True), views.LobbyView)
    assert [line.name for line in lobby.chat] == ["cy"]


async def test_two_who_challenge_each_other_meet_in_one_room(server):
    ann, bo = await server.join("ann"), await server.join("bo")
    await ann.player.lobby.ask(commands.Challenge("bo"), views.RoomView)
    await server.wait(10)
    assert bo.player.lobby.challengers == ("ann",)
    room = await bo.player.lobby.ask(commands.Challenge("ann"), views.RoomView)
    assert [seat.name for seat in room.seats] == ["ann", "bo"]


async def test_a_spectator_sees_a_walkover_with_the_winners_score_first(server):
    ann, bo, cy = [await server.join(name) for name in ("ann", "bo", "cy")]
    anns, _ = await server.start_match(ann, bo, rounds=3)
    frames = collect(cy, views.SpectatorView)
    await cy.player.lobby.ask(commands.Watch(id_of(server, "bo")), views.SpectatorView)
    top_out(anns)
    await server.wait(1)
    bo.session.close()
    bo.session = None
    await server.wait(1)
    await wait_for_frames(cy)
    match = frames[-1].snapshot.match
    assert (match.is_over, match.winner, match.final_wins) == (True, "ann", (0, 1))
