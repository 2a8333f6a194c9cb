"""Chat, challenges, ratings, watching a match and leaving one, by commands and views alone."""

import pytest

from tests.support.lobby import FakeServer, players_in_a_room, start_match
from tests.support.sessions import config_of, eventually, kept_games, open_session, top_out
from tetris_tui.online import commands
from tetris_tui.online.commands import Browse, Challenge, JoinRoom, LeaveRoom, Mute, Say
from tetris_tui.online.views import ChatLine, Ladder, LobbyView, Refused, SpectatorView
from tetris_tui.storage.profiles import Profile


@pytest.fixture
def server():
    return FakeServer()


def browsing_players(server, *names):
    players = server.connect(*names)
    for player in players:
        player.send(Browse(True))
    return players


async def test_chat_is_plain_short_and_reaches_the_lobby_but_no_room(server):
    ann, bo = browsing_players(server, "ann", "bo")
    (cy,) = players_in_a_room(server, "cy")
    ann.send(Say("\x1b[2J[/b]\u202e hi\n" + "a" * 500))
    cy.send(Say("in here"))
    await eventually(lambda: bo.last(LobbyView).chat)
    (said,) = bo.last(LobbyView).chat
    assert (said.text[:12], len(said.text)) == ("[2J[/b] hi a", 140)
    assert cy.lobby.room.chat == (ChatLine("cy", "in here"),)


async def test_a_flood_is_cut_after_four_lines(server):
    (ann,) = browsing_players(server, "ann")
    for number in range(20):
        ann.send(Say(str(number)))
    assert [line.text for line in ann.last(LobbyView).chat] == ["0", "1", "2", "3"]
    assert "Not so fast" in ann.last(Refused).reason


async def test_a_mute_holds_under_a_new_name_stops_challenges_and_can_be_lifted(server):
    ann, bo = browsing_players(server, "ann", "bo")
    ann.send(Mute("BO"))
    server.lobby.rename(bo.id, "sly")
    bo.send(Say("psst"))
    bo.send(Challenge("ann"))
    assert (ann.last(LobbyView).chat, ann.last(LobbyView).challenges) == ((), ())
    ann.send(Mute("sly"))
    assert ann.last(LobbyView).chat == (ChatLine("sly", "psst"),)


async def test_the_host_can_turn_chat_off():
    (ann,) = browsing_players(FakeServer(has_chat=False), "ann")
    ann.send(Say("hello"))
    assert ann.last(LobbyView).chat is None
    assert "chat off" in ann.last(Refused).reason


async def test_a_challenge_is_for_one_player_and_starts_when_they_are_ready(server):
    ann, bo, cy = browsing_players(server, "ann", "bo", "cy")
    ann.send(Challenge("Bo"))
    (room,) = bo.last(LobbyView).challenges
    cy.send(JoinRoom(room.code))
    assert bo.unheard == ["ann challenges you. Answer in the list of rooms."]
    assert "full" in cy.last(Refused).reason
    bo.send(JoinRoom(room.code))
    assert not bo.is_playing
    bo.send(commands.SetReady(True))
    assert ann.is_playing
    assert bo.is_playing


async def test_a_challenge_waits_for_the_end_of_a_game_and_can_be_declined(server):
    ann, bo = server.connect("ann", "bo")
    session = await open_session(config_of("marathon"), bo)
    ann.send(Challenge("bo"))
    assert not (bo.unheard or bo.lobby.challengers)
    session.close()
    assert bo.lobby.challengers == ("ann",)
    bo.send(commands.Decline(ann.lobby.room.code))
    assert (ann.unheard, ann.lobby.room.invited) == (["bo will not play."], "")
    assert not bo.lobby.challengers


@pytest.mark.parametrize(("name", "reason"), [("ann", "That is you"), ("zed", "Nobody called")])
async def test_a_challenge_needs_somebody_else(server, name, reason):
    (ann,) = server.connect("ann")
    ann.send(Challenge(name))
    assert reason in ann.last(Refused).reason


async def test_a_match_between_keys_is_rated(server):
    """OpenSkill's own example has 25 and 8.33 become 27.635 and 8.066 by one win."""
    ann, bo = players = players_in_a_room(server, "ann", "bo")
    top_out(start_match(players)[1])
    await eventually(lambda: ann.lobby.room.rating)
    assert ann.lobby.room.rating == "Rating 1138 (+138). You are 1-0 against bo."
    ladder = await bo.lobby.ask(commands.AskLadder(), Ladder)
    assert [(row.name, row.wins, row.losses) for row in ladder.rows] == [
        ("ann", 1, 0),
        ("bo", 0, 1),
    ]
    profile = await bo.lobby.ask(commands.AskProfile("ANN"), Profile)
    assert (profile.ladder_row.place, profile.head_to_head) == (1, (0, 1))


@pytest.mark.parametrize("names", [("ann", "bo~guest"), ("ann", "bo", "cy")])
async def test_no_other_match_is_rated(server, names):
    players = players_in_a_room(server, *names)
    first, *others = start_match(players)
    for session in others:
        top_out(session)
    await eventually(lambda: first.status.result)
    assert await players[0].lobby.ask(commands.AskLadder(), Ladder) == Ladder(())


async def test_leaving_between_rounds_gives_the_other_the_match(server):
    ann, bo = players = players_in_a_room(server, "ann", "bo", rounds=3)
    first, second = start_match(players)
    top_out(first)
    await eventually(lambda: second.state.score.winner == 1)
    second.close()
    await eventually(lambda: first.status.result and ann.lobby.room.rating)
    assert (first.status.result.match.winner, ann.lobby.room.gone) == (0, ("bo",))
    assert "1-0 against bo" in ann.lobby.room.rating
    assert len(await kept_games(bo)) == 1


async def test_closing_the_lobby_makes_nobody_give_up(server):
    players = players_in_a_room(server, "ann", "bo")
    sessions = start_match(players)
    server.lobby.close("Bye.")
    for session in sessions:
        session.close()
    assert [await kept_games(player) for player in players] == [[], []]
    assert await players[0].lobby.ask(commands.AskLadder(), Ladder) == Ladder(())


async def test_a_spectator_of_a_room_sees_all_of_its_match_and_holds_up_no_rematch(server):
    ann, bo, cy = players = players_in_a_room(server, "ann", "bo", "cy")
    (di,) = server.connect("di")
    first, second, third = start_match(players)
    di.send(commands.WatchRoom(ann.lobby.room.code))
    first.close()  # the spectator was watching the match through this player
    top_out(third)
    await eventually(lambda: (latest := di.last(SpectatorView).snapshot) and latest.match.is_over)
    snapshot = di.last(SpectatorView).snapshot
    assert (snapshot.match.winner, snapshot.match.wins) == ("bo", (1, 0, 0))
    assert [(opponent.name, opponent.game.is_over) for opponent in snapshot.opponents] == [
        ("ann", True),
        ("cy", True),
    ]
    await eventually(lambda: second.status.result and third.status.result)
    for player in (bo, cy):
        player.send(commands.SetReady(True))
    assert bo.is_playing


async def test_nobody_is_watched_through_their_opponent(server):
    ann, bo = players = players_in_a_room(server, "ann", "bo")
    bo.settings = bo.settings.with_value("spectators", False)
    start_match(players)
    (cy,) = server.connect("cy")
    cy.send(commands.Watch(ann.id))
    assert cy.last(Refused).reason == "bo has turned spectators off."
    bo.send(LeaveRoom())
