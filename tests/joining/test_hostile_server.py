"""Whatever a server sends, a joined player's App stays up and shows no escape sequence.

`HOSTILE_ROUNDS=2000 pytest tests/joining/test_hostile_server.py` tries many more messages.
"""

import os
import random
from contextlib import suppress

import pytest

from tests.support.protocol_sample import lines_from, mutate
from tests.ui.driving import running
from tetris_tui.online import commands, views
from tetris_tui.online.protocol import limits, messages
from tetris_tui.online.protocol.codec import MessageReader, ProtocolError, encode
from tetris_tui.ui import destinations
from tetris_tui.ui.messages import Go, PlayInRoom

ROUNDS = int(os.environ.get("HOSTILE_ROUNDS", "12"))


def recorded(*kinds):
    starts = tuple(f'["{kind}"'.encode() for kind in kinds)
    return [line for line in lines_from("server") if line.startswith(starts)]


def deliver(player, line):
    """Give the player a server's line. A refusal would end the link, but here it goes on."""
    reader = MessageReader(messages.FROM_SERVER, limits.MAX_SERVER_MESSAGE_BYTES)
    with suppress(ProtocolError):
        for received in reader.feed(line):
            question = next(iter(player.lobby._questions), None)
            player.server.on_message(received.message, question)


@pytest.fixture
async def player(server):
    """A joined player who hears nothing from the real server."""
    ann = await server.join("ann")
    ann.stalled = {"client", "server"}
    return ann.player


async def show_each(ui, player, lines):
    rng = random.Random(1)
    for _ in range(ROUNDS):
        line = mutate(rng.choice(lines), rng)
        print(line)  # pytest shows the last one if the test fails
        deliver(player, line)
        await ui.settled()
        assert ui.text.replace("\n", "").isprintable()


async def test_in_the_lobby(player):
    async with running(Go(destinations.ToLobby()), player) as ui:
        await show_each(ui, player, recorded("LobbyView", "Notice", "Refused", "Named"))


async def test_in_a_room(player):
    lines = recorded("RoomView")
    deliver(player, lines[0])
    async with running(Go(destinations.ToRoom()), player) as ui:
        await show_each(ui, player, lines)


async def test_while_watching(player):
    watch = destinations.ToWatch(commands.Watch(1), views.SpectatorView("bo", "versus", None))
    async with running(Go(watch), player) as ui:
        await show_each(ui, player, recorded("SpectatorView"))


async def test_in_a_match(player):
    kinds = ("RoundBegins", "Garbage", "OpponentMoves", "SeatEmpty", "LastOneLeft", "RoundEnds")
    lines = recorded(*kinds, "Walkover", "Remark", "Aborted")
    deliver(player, recorded("RoomView")[0])
    rng = random.Random(1)
    async with running(player=player) as ui:
        for _ in range(ROUNDS // 4):
            deliver(player, recorded("MatchStarted")[0])
            deliver(player, recorded("RoundBegins")[0])
            ui.app.post_message(PlayInRoom())
            await ui.settled()
            for line in rng.choices(lines, k=6):
                deliver(player, mutate(line, rng) if rng.random() < 0.7 else line)
            await ui.settled()
            assert ui.text.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("kind", "destination"),
    [
        ("Leaderboard", destinations.ToLeaders()),
        ("Ladder", destinations.ToLadder()),
        ("Profile", destinations.ToProfile("bo")),
    ],
)
async def test_in_an_answer(player, kind, destination):
    rng = random.Random(1)
    async with running(player=player) as ui:
        for _ in range(ROUNDS // 4):
            ui.app.post_message(Go(destination))
            await ui.until(lambda: player.lobby._questions)
            line = rng.choice(recorded(kind))
            deliver(player, mutate(line, rng))
            deliver(player, line)  # in case that was refused
            await ui.until(lambda: not player.lobby._questions)
            await ui.settled()
            assert ui.text.replace("\n", "").isprintable()


async def test_a_flood_of_notices_does_not_reach_the_screen(player):
    for number in range(1000):
        deliver(player, encode(views.Notice(f"notice {number}")))
    assert "notice 0" in player.unheard
    assert len(player.unheard) < 50


async def test_a_match_that_is_never_shown_cannot_fill_the_memory(player):
    deliver(player, recorded("RoundBegins")[0])
    with pytest.raises(ProtocolError, match="too much of a match"):
        for _ in range(100_000):
            player.server.on_message(messages.SeatEmpty(1 - player.match_feed._round.seat), None)


@pytest.mark.parametrize("day", ["", "../../x", "2027-01-01 lines=1"])
async def test_a_daily_sprint_is_of_a_date_since_that_is_stored_at_home(player, day):
    with pytest.raises(ProtocolError, match="not a date"):
        player.server.on_message(views.Daily(day, 1), None)
