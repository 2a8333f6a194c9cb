"""The lobby, by commands and views alone."""

import sys
from typing import get_args

import pytest

from tests.support import through_json
from tests.support.lobby import FakeServer, players_in_a_room, start_match
from tests.support.sessions import (
    config_of,
    eventually,
    kept_games,
    open_session,
    press,
    top_out,
)
from tetris_tui import Action, Attack
from tetris_tui.formats.replay.values import Result
from tetris_tui.online import commands, views
from tetris_tui.online.commands import (
    AddBot,
    AskDaily,
    AskLadder,
    AskLeaders,
    AskProfile,
    Browse,
    Challenge,
    Configure,
    Decline,
    JoinRoom,
    LeaveRoom,
    Mute,
    OpenRoom,
    QuickMatch,
    RemoveBot,
    Say,
    SetReady,
    StartMatch,
    ToMatch,
    Watch,
    WatchRoom,
)
from tetris_tui.online.sessions import RoomSession
from tetris_tui.online.views import Leaderboard, LobbyView, Refused, SpectatorView
from tetris_tui.play.config import GameConfig
from tetris_tui.play.match import messages
from tetris_tui.rules.setup import Setup
from tetris_tui.storage.profiles import Profile


@pytest.fixture
def server():
    return FakeServer()


async def test_quick_match_pairs_only_those_who_are_waiting(server):
    ann, bo, cy, di = server.connect("ann", "bo", "cy", "di")
    ann.send(QuickMatch())
    bo.send(QuickMatch())
    assert ann.lobby.room.code == bo.lobby.room.code
    session = RoomSession(ann)
    session.open()
    server.lobby.depart(bo.id)
    await eventually(lambda: session.status.result)  # ann is left on her result screen
    session.close()
    cy.send(QuickMatch())
    assert not cy.is_playing
    ann.send(SetReady(True))
    assert [seat.name for seat in ann.lobby.room.seats if seat.is_playing] == ["ann", "cy"]
    di.send(QuickMatch())
    assert len(di.lobby.room.seats) == 1


async def test_a_waiting_room_holds_no_bot_and_says_when_none_is_free(server):
    ann, bo = server.connect("ann", "bo")
    for host in (ann, bo):
        host.send(OpenRoom(""))
        host.send(AddBot(1))
    for host in (bo, ann):
        host.send(SetReady(True))
    assert bo.is_playing
    assert "busy" in ann.lobby.room.problem
    server.lobby.depart(bo.id)
    ann.send(SetReady(True))
    assert ann.is_playing
    server.lobby.depart(ann.id)
    assert (server.lobby.view, server.bot_pool.hired) == (LobbyView(), set())


async def test_a_host_can_start_without_someone_who_is_not_ready(server):
    ann, bo, cy = players_in_a_room(server, "ann", "bo", "cy")
    for player in (ann, bo):
        player.send(SetReady(True))
    assert not ann.lobby.room.is_playing
    ann.send(StartMatch())
    assert [player.is_playing for player in (ann, bo, cy)] == [True, True, False]


async def test_a_host_who_starts_now_plays_without_having_switched_ready_on(server):
    ann, bo, cy = players_in_a_room(server, "ann", "bo", "cy")
    ann.send(StartMatch())
    assert not (ann.lobby.room.can_start or ann.lobby.room.seats[0].is_ready)
    bo.send(SetReady(True))
    assert ann.lobby.room.can_start
    ann.send(StartMatch())
    assert [player.is_playing for player in (ann, bo, cy)] == [True, True, False]


@pytest.mark.parametrize(
    ("sender", "command", "reason"),
    [
        (1, AddBot(3), "Only the room's host"),
        (1, StartMatch(), "Only the room's host"),
        (0, AddBot(11), "level must be"),
        (0, Configure(0, True), "rounds must be"),
        (0, Configure(3, True, "nes"), "rules must be"),
        (1, JoinRoom("IIII"), "no room with that code"),
        (1, Watch(1), "ann is not playing"),
        (1, Watch(99), "has left"),
    ],
)
async def test_what_cannot_be_done_is_refused_and_changes_nothing(server, sender, command, reason):
    players = players_in_a_room(server, "ann", "bo")
    before = players[0].lobby.room
    players[sender].send(command)
    assert reason in players[sender].last(Refused).reason
    assert players[0].lobby.room == before


async def test_the_host_chooses_the_rules_for_everyone(server):
    players = players_in_a_room(server, "ann", "bo")
    players[0].send(Configure(1, True, "league"))
    assert players[1].lobby.room.rules == "league"
    assert [session.game.rules.name for session in start_match(players)] == ["league"] * 2


async def test_a_room_has_six_seats(server):
    host, *_ = players_in_a_room(server, *"abcdef")
    (seventh,) = server.connect("g")
    with pytest.raises(ValueError, match="full"):
        await seventh.lobby.ask(JoinRoom(host.lobby.room.code), views.RoomView)


async def test_only_browsing_players_get_the_lobby_and_only_when_it_has_changed(server):
    ann, bo = server.connect("ann", "bo")
    ann.send(Browse(True))
    bo.send(OpenRoom("Fun"))
    await eventually(lambda: ann.last(LobbyView).rooms)
    heard = len(ann.heard)
    for is_ready in (True, False) * 20:
        bo.send(SetReady(is_ready))
    bo.send(Configure(2, is_listed=False))
    await eventually(lambda: not ann.last(LobbyView).rooms)
    assert (len(ann.heard), bo.last(LobbyView)) == (heard + 1, None)


async def test_the_lobby_keeps_each_players_result_with_their_own_side_first(server):
    ann, bo = players = players_in_a_room(server, "ann", "bo")
    winner, loser = start_match(players)
    top_out(loser)
    await eventually(lambda: winner.status.result and loser.status.result)
    for player, outcome in ((ann, "goal"), (bo, "topped_out")):
        (game,) = await kept_games(player)
        assert (game.name, game.result.outcome, game.merit) == (player.name, outcome, None)
        replay = await player.storage.replays.load(game.id)
        assert [Result.of(replay.final(n)) for n in (0, 1)] == [
            track.result for track in replay.tracks
        ]


async def test_a_player_who_leaves_gives_up_and_the_rest_play_on_with_no_pause(server):
    _, _, cy = players = players_in_a_room(server, "ann", "bo", "cy")
    first, _, third = start_match(players)
    press(third, "hard_drop")
    third.close()
    first.pause()
    await eventually(lambda: first.state.opponents[1].game.is_over)
    assert not (first.status.is_paused or first.status.result)
    assert [(game.result.outcome, game.result.pieces) for game in await kept_games(cy)] == [
        ("topped_out", 1)
    ]
    assert [seat.name for seat in players[0].lobby.room.seats] == ["ann", "bo"]


async def test_a_spectator_sees_what_the_player_sees_and_no_more(server):
    ann, bo = server.connect("ann", "bo")
    session = await open_session(config_of("marathon"), ann)
    press(session, "hard_drop")
    bo.send(Watch(ann.id))
    await eventually(lambda: bo.last(SpectatorView).snapshot)
    press(session, "left")
    seen = bo.last(SpectatorView).snapshot.game
    game = session.game
    assert (seen.board, seen.piece, seen.queue) == (game.board, game.piece, game.queue[:5])
    session.pause()
    assert bo.last(SpectatorView) == SpectatorView("ann", "marathon", None)
    bo.send(Watch(None))
    assert ann.lobby.spectators == 0


async def test_every_command_and_view_goes_through_json(server):
    through_json.SEEN.clear()
    ann, bo = players = players_in_a_room(server, "ann", "bo", rounds=2)
    (cy,) = server.connect("cy")
    for command in (AddBot(1), RemoveBot(), StartMatch(), Browse(True), AskDaily(), JoinRoom("")):
        ann.send(command)
    for command in (commands.SetTeams(False), commands.ChooseTeam(0, "A")):
        ann.send(command)
    first, second = start_match(players)
    cy.send(Watch(ann.id))
    bo.send(ToMatch(Attack(2)))
    bo.send(ToMatch(messages.Remark("")))
    top_out(second)
    await eventually(lambda: first.state.score.winner == 0)
    bo.send(LeaveRoom())
    await eventually(lambda: first.status.result)
    for command in (
        Say("hi"),
        Mute("bo"),
        Challenge("bo"),
        Decline(""),
        WatchRoom(""),
        AskLadder(),
    ):
        cy.send(command)
    await cy.lobby.ask(AskProfile("bo"), Profile)
    di, ed = server.connect("di", "ed")
    di.send(Challenge("ed"))
    code = (await di.lobby.ask(commands.AskKeyCode(), views.KeyCode)).code
    await ed.lobby.ask(commands.CheckKeyCode(code), views.JoinOffer)
    await ed.lobby.ask(commands.JoinAccount(code), views.AccountJoined)
    cy.send(QuickMatch())
    ann.send(QuickMatch())
    server.lobby.close("")
    marathon = await open_session(config_of("marathon", is_fair=True), bo)
    top_out(marathon)
    board = await cy.lobby.ask(AskLeaders(("marathon", marathon.run.config.category)), Leaderboard)
    assert [game.name for game in board.leaders] == ["bo"]

    unions = (commands.Command, views.View, messages.FromSeat, messages.ToSeat)
    kinds = {kind for union in unions for kind in get_args(union) if isinstance(kind, type)}
    assert kinds | {Action} <= through_json.SEEN


async def test_no_remote_player_runs_a_command(server, tmp_path):
    (ann,) = server.connect("ann")
    command = (sys.executable, "-c", f"open({str(tmp_path / 'ran')!r}, 'w')")
    session = await open_session(GameConfig.of(Setup.of("versus"), opponent=command), ann)
    assert session.state.score.names[1] == "Bot 3"
    session.close()
    assert not (tmp_path / "ran").exists()
