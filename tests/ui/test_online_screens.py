"""The lobby's screens, for one player, with the others played by commands."""

from contextlib import asynccontextmanager

import pytest

from tests.support.lobby import FakeServer, players_in_a_room, start_match
from tests.support.sessions import COUNTDOWN, eventually, kept_games, top_out
from tests.support.wired import KITTY, wired
from tests.ui.driving import running
from tetris_tui.online import commands
from tetris_tui.online.views import SpectatorView
from tetris_tui.ui.destinations import ToLobby, ToMenu, ToRoom, ToWatch
from tetris_tui.ui.messages import Go


@pytest.fixture
def players():
    return FakeServer().connect("ann", "[/b]bo")


async def test_a_wrong_code_is_told_in_the_dialog_and_can_be_put_right(players):
    ann, bo = players
    bo.send(commands.OpenRoom("[/b] Fun"))
    async with running(Go(ToLobby()), ann) as ui:
        await ui.press("down down enter i enter")
        assert "no room with that code" in ui.text
        await ui.press(f"backspace {' '.join(bo.lobby.room.code)} enter")
        assert "[/b] Fun" in ui.text
        assert "[/b]bo" in ui.text
        assert "add a bot" not in ui.text.lower()


async def test_the_next_in_the_room_becomes_its_host_and_goes_on_from_its_settings(players):
    ann, bo = players
    bo.send(commands.OpenRoom(""))
    bo.send(commands.Configure(5, is_listed=False))
    ann.send(commands.JoinRoom(bo.lobby.room.code))
    async with running(Go(ToRoom()), ann) as ui:
        bo.send(commands.Configure(7, is_listed=False))
        bo.send(commands.LeaveRoom())
        await ui.until("As the host")
        await ui.press("down right down right down right b")
        room = ann.lobby.room
        assert room.rounds == 8
        assert not room.is_listed
        assert room.seats[1].name == "Bot 4"
        assert room.rules == "league"
        await ui.click("Remove a bot")
        assert len(ann.lobby.room.seats) == 1


@pytest.mark.parametrize(("answer", "games"), [("q enter", 0), ("y", 1)])
async def test_giving_up_asks_first(players, answer, games):
    ann, bo = players
    bo.send(commands.QuickMatch())
    async with running(Go(ToLobby()), ann) as ui:
        await ui.press("enter")
        await ui.until("APM")
        await ui.wait(COUNTDOWN)
        assert "pause" not in ui.footer
        await ui.press(f"q {answer}")
        assert (ui.is_on("LobbyScreen"), len(await kept_games(ann))) == (bool(games), games)


@asynccontextmanager
async def typing_as_a_match_starts():
    ann, bo = players_in_a_room(FakeServer(), "ann", "bo")
    async with running(Go(ToRoom(is_ready=True)), ann) as ui:
        await ui.press("t h i")
        bo.send(commands.SetReady(True))
        await ui.until("APM")
        yield ui, bo


async def test_a_chat_line_is_finished_and_sent_after_the_match_has_started():
    async with typing_as_a_match_starts() as (ui, bo):
        for key in ["space", "q", "u", "a", "y", "s", "backspace", "space", "x"]:
            await ui.wait(0.3)
            await ui.press(key)
        assert ui.is_on("PlayScreen")
        assert ui.app.game.tally.pieces == 0
        assert "hi quay x" in ui.footer
        await ui.press("enter space")
        assert [said.text for said in bo.lobby.room.chat] == ["hi quay x"]
        assert ui.app.game.tally.pieces == 1
        assert "give up" in ui.footer


async def test_typing_that_goes_on_after_a_pause_gives_nothing_up_and_is_kept():
    async with typing_as_a_match_starts() as (ui, _):
        await ui.wait(COUNTDOWN + 1)
        await ui.press("q y space o k")
        assert ui.is_on("PlayScreen")
        assert ui.app.game.tally.pieces == 0
        await ui.press("escape q y")
        await ui.until("LOBBY")
        assert "hiqy ok" in ui.text


async def test_a_player_who_stopped_typing_loses_no_move_even_to_a_slip():
    async with typing_as_a_match_starts() as (ui, _):
        await ui.wait(COUNTDOWN)
        await ui.press("c space v space")
        assert ui.app.game.hold is not None
        assert ui.app.game.tally.pieces == 2
        await ui.press("left right " * 4 + "q")
        assert "Give up?" in ui.text


async def test_leaving_asks_first_if_the_room_would_close(players):
    ann, _ = players
    ann.send(commands.OpenRoom("Fun"))
    async with running(Go(ToRoom()), ann) as ui:
        await ui.press("escape")
        assert "so it closes" in ui.text
        await ui.press("escape")
        assert ui.is_on("RoomScreen")
        assert ann.lobby.room.title == "Fun"
        await ui.press("escape y")
        assert ui.is_on("LobbyScreen")


async def test_a_challenge_stays_in_sight_until_it_is_withdrawn(players):
    ann, bo = players
    async with running(Go(ToMenu()), ann) as ui:

        def lasting_notices():
            return [notice.message for notice in ui.app._notifications if notice.time_left > 60]

        bo.send(commands.Challenge("ann"))
        await eventually(lasting_notices)
        ann.tell("Something else.")
        await ui.click("Records")
        assert lasting_notices() == ["[/b]bo challenges you. Answer in the lobby."]
        bo.send(commands.LeaveRoom())
        await eventually(lambda: not lasting_notices())


async def test_after_a_match_the_chat_is_read_and_answered():
    ann, bo = players_in_a_room(FakeServer(), "ann", "bo")
    async with running(Go(ToRoom(is_ready=True)), ann) as ui:
        (opponent,) = start_match([bo])
        await ui.until("APM")
        top_out(opponent)
        await ui.until("YOU WIN")
        bo.send(commands.Say("well played"))
        await ui.until("bo: well played")
        await ui.wait(3)
        await ui.press("m")
        await ui.until("Switch Ready on")
        await ui.press("t g g enter")
        assert bo.lobby.room.chat[-1].text == "gg"


async def test_a_spectator_is_shown_a_walkover_with_the_winners_score_first():
    server = FakeServer()
    players = players_in_a_room(server, "ann", "bo", rounds=3)
    first, second = start_match(players)
    (cy,) = server.connect("cy")
    watch = commands.Watch(players[0].id)
    async with running(Go(ToWatch(watch, SpectatorView("ann", "versus", None))), cy) as ui:
        top_out(first)
        await eventually(lambda: second.state.score.winner == 1)
        second.close()
        await ui.until("WINS BY WALKOVER")
        assert "0-1" in ui.text


@pytest.mark.parametrize("non_joiner", ["\u200c", KITTY + "\x1b[32;2;8204u"])
async def test_a_persian_word_is_typed_sent_and_drawn_with_its_non_joiner(non_joiner):
    ann, bo = players_in_a_room(FakeServer(), "ann", "bo")
    async with wired(Go(ToRoom()), ann) as ui:
        await ui.send("t", "می", non_joiner, "روم", "\r")
        assert [said.text for said in bo.lobby.room.chat] == ["می\u200cروم"]
        await ui.until(lambda: ": می\u200cروم".encode() in ui.wire.output)


async def test_decline_is_offered_only_while_there_is_a_challenge():
    ann, bo, cy = FakeServer().connect("ann", "bo", "cy")
    cy.send(commands.OpenRoom(""))
    async with running(Go(ToLobby()), ann) as ui:
        await ui.press("tab")
        assert "join or watch" in ui.footer
        assert "decline" not in ui.footer
        bo.send(commands.Challenge("ann"))
        await ui.until(lambda: "decline" in ui.footer)
        await ui.press("up delete")
        await ui.until(lambda: "decline" not in ui.footer)
        assert bo.lobby.room.invited == ""
