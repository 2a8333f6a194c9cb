"""Privacy, limits, joined keys, challenges and the daily sprint, by commands and views alone."""

import time

import pytest

from tests.support.lobby import FakeServer, players_in_a_room, start_match
from tests.support.sessions import eventually, open_session, press, top_out
from tests.support.waiting import run_ready_tasks
from tetris_tui.online import commands, views
from tetris_tui.online.addresses import network_of
from tetris_tui.online.commands import Browse, Challenge, Configure, JoinRoom, Mute, Say, SetReady
from tetris_tui.online.views import ChatLine, LobbyView, Refused, SpectatorView
from tetris_tui.play.config import GameConfig


@pytest.fixture
def server():
    return FakeServer()


async def ladder_of(player):
    await run_ready_tasks()
    ladder = await player.lobby.ask(commands.AskLadder(), views.Ladder)
    return {row.name: row.rating for row in ladder.rows}


async def code_of(player):
    return (await player.lobby.ask(commands.AskKeyCode(), views.KeyCode)).code


@pytest.mark.parametrize("shy", [0, 1])
async def test_whoever_was_already_watching_sees_nothing_of_a_private_match(server, shy):
    players = players_in_a_room(server, "ann", "bo")
    players[shy].settings = players[shy].settings.with_value("spectators", False)
    watched = players[1 - shy]
    (cy,) = server.connect("cy")
    watched.send(commands.Announce("sprint", allows_watching=True))
    cy.send(commands.Watch(watched.id))
    sessions = start_match(players)
    cy.heard.clear()
    top_out(sessions[shy])
    await eventually(lambda: sessions[1 - shy].status.result)
    server.lobby.depart(players[shy].id)
    sessions[1 - shy].close()
    assert {view.snapshot for view in cy.heard if isinstance(view, SpectatorView)} == {None}
    await open_session(GameConfig.daily("2027-01-01", 1), watched)
    assert cy.last(SpectatorView).mode == "sprint"


@pytest.mark.parametrize(("pieces", "rated"), [("", set()), ("hard_drop", {"ann", "bo"})])
async def test_leaving_is_rated_only_once_a_piece_is_placed(server, pieces, rated):
    ann, _ = players = players_in_a_room(server, "ann", "bo")
    stayer, leaver = start_match(players)
    press(stayer, pieces)
    leaver.close()
    await eventually(lambda: stayer.status.result)
    assert set(await ladder_of(ann)) == rated


@pytest.mark.parametrize(("joiner", "restarts"), [("bo", True), ("cy", False)])
async def test_a_join_names_who_stays_and_keeps_no_win_over_oneself(server, joiner, restarts):
    ann, bo, cy, di = server.connect("ann", "bo", "cy", "di")
    await ann.storage.ratings.record_win("bo")
    for _ in range(3):  # which makes cy's rating the surer one
        await di.storage.ratings.record_win("cy")
    before = await ladder_of(ann)
    player = {"bo": bo, "cy": cy}[joiner]
    code = await code_of(ann)
    offer = await player.lobby.ask(commands.CheckKeyCode(code), views.JoinOffer)
    assert offer == views.JoinOffer("ann", restarts)
    assert await ladder_of(ann) == before
    await player.lobby.ask(commands.JoinAccount(code), views.AccountJoined)
    after = await ladder_of(ann)
    assert joiner not in after
    assert after.get("ann") == (None if restarts else before["ann"])
    with pytest.raises(ValueError, match="wrong, used or too old"):
        await di.lobby.ask(commands.JoinAccount(code), views.AccountJoined)


@pytest.mark.parametrize("guess", [JoinRoom, commands.WatchRoom, commands.CheckKeyCode])
async def test_after_five_wrong_codes_no_secret_one_works_on_any_connection(server, guess):
    (host,) = players_in_a_room(server, "host")
    host.send(Configure(1, is_listed=False))
    (ann,) = server.connect("ann")
    for _ in range(5):
        with pytest.raises(ValueError, match=r"no room|is wrong"):
            await ann.lobby.ask(guess("IIII"), views.RoomView)
    (again,) = server.connect("ann", address="elsewhere")
    for right in (JoinRoom(host.lobby.room.code), commands.JoinAccount(await code_of(host))):
        with pytest.raises(ValueError, match="Too many wrong codes"):
            await again.lobby.ask(right, views.RoomView)
    host.send(Configure(1, is_listed=True))
    assert await again.lobby.ask(JoinRoom(host.lobby.room.code), views.RoomView)


@pytest.mark.parametrize(
    ("names", "lines"),
    [("ann ann ann", 4), ("a~guest b~guest c~guest", 4), ("a b c d e f", 16)],
)
async def test_chat_is_limited_by_account_and_by_address(server, names, lines):
    for name in names.split():
        (player,) = server.connect(name, address="192.0.2.1")
        for _ in range(5):
            player.send(Say("hi"))
        server.lobby.depart(player.id)
    (reader,) = server.connect("reader")
    reader.send(Browse(True))
    assert len(reader.last(LobbyView).chat) == lines


def test_an_ipv6_network_counts_as_one_address():
    assert network_of("2001:db8::1") == network_of("2001:db8::ffff:2") == "2001:db8::/64"
    assert network_of("::ffff:192.0.2.1") == network_of("192.0.2.1") == "192.0.2.1"


async def test_a_mute_holds_on_every_connection_and_against_a_guest_who_comes_back(server):
    ann, ann_too = server.connect("ann", "ann")
    server.connect("pest~guest", address="192.0.2.1")
    ann.send(Mute("pest~guest"))
    (pest,) = server.connect("new~guest", address="192.0.2.1")
    pest.send(Say("me again"))
    ann_too.send(Browse(True))
    assert ann_too.last(LobbyView).chat == ()


async def test_the_two_of_a_challenge_read_each_other_from_anywhere(server):
    ann, bo, cy = server.connect("ann", "bo", "cy")
    for player in (bo, cy):
        player.send(Browse(True))
    ann.send(Challenge("bo"))
    ann.send(Say("a game?"))
    assert bo.last(LobbyView).chat == (ChatLine("ann (to you)", "a game?"),)
    bo.send(Say("soon"))
    assert ann.lobby.room.chat[-1] == ChatLine("bo (to you)", "soon")
    bo.send(JoinRoom(ann.lobby.room.code))
    bo.send(commands.LeaveRoom())
    ann.send(Say("good game"))
    assert bo.last(LobbyView).chat[-1].text == "good game"
    cy.send(Browse(True))
    assert cy.last(LobbyView).chat == (ChatLine("bo", "soon"),)


async def test_nobody_plays_by_rules_that_they_have_not_seen(server):
    ann, bo = server.connect("ann", "bo")
    bo.send(Browse(True))
    ann.send(Challenge("bo"))
    ann.send(Configure(5, False, "league"))
    (challenge,) = bo.last(LobbyView).challenges
    assert challenge.summary == "first to 5, league rules"
    ann.send(SetReady(False))
    bo.send(JoinRoom(challenge.code))
    bo.send(SetReady(True))
    ann.send(Configure(1, False, "league"))
    ann.send(SetReady(True))
    assert not bo.is_playing


async def test_two_who_challenge_each_other_meet_in_one_room(server):
    ann, bo = server.connect("ann", "bo")
    ann.send(Challenge("bo"))
    bo.send(Challenge("ann"))
    assert [seat.name for seat in ann.lobby.room.seats] == ["ann", "bo"]
    assert (ann.lobby.challengers, bo.lobby.challengers, bo.last(Refused)) == ((), (), None)


async def test_after_midnight_a_restart_and_again_deal_the_new_daily_sprint(server, monkeypatch):
    midnight = 1_798_761_600  # 2027-01-01, UTC
    monkeypatch.setattr(time, "time", lambda: midnight - 0.01)
    (ann,) = server.connect("ann")
    config = GameConfig.daily("2026-12-31", 1)
    session = await open_session(config, ann)
    assert session.run.config.category == "daily 2026-12-31"
    monkeypatch.setattr(time, "time", lambda: midnight)
    await eventually(lambda: ann.lobby.daily.day == "2027-01-01")
    session.restart()
    again = await open_session(config.again(), ann)
    today = GameConfig.daily("2027-01-01", ann.lobby.daily.seed)
    assert session.run.config == again.run.config == today
