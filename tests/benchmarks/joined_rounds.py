"""Rounds over bad links, in real time, after which every replay is compared with the server's."""

import asyncio
import random
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path
from unittest import mock

from tests.benchmarks.crowd import Player, serving
from tests.benchmarks.measuring import row
from tests.support.relay import Relay
from tests.support.ssh import new_key
from tests.support.terminal import DOWN, LEFT, RIGHT
from tetris_tui.bot.planner import plan
from tetris_tui.engine.actions import Attack
from tetris_tui.online import commands, views
from tetris_tui.online.joining.player import JoinedPlayer
from tetris_tui.online.joining.servers import ServerAddress
from tetris_tui.online.joining.sessions import JoinedRoomSession
from tetris_tui.play.player import LocalPlayer
from tetris_tui.storage import places, replays

_ROUNDS_A_MATCH = 8
_BOT_LEVEL = 4
_SECONDS_A_KEY = 0.07
_LONGEST_STALL = 3
_MATCHES_AT_ONCE = 7
"""More would keep this process so busy that it stalled the links itself."""


async def _trust(fingerprint):
    return True


async def _join(server, name, rng):
    """Join through a relay of the player's own, with a key and records of their own."""
    folder = Path.home() / name
    folder.mkdir()
    new_key().write_private_key(folder / "key")
    with mock.patch.object(places, "data_dir", lambda: folder):
        home = LocalPlayer()
    relay = await Relay(server.port, seed=rng.random()).start()
    address = ServerAddress("127.0.0.1", relay.port, name, folder / "key")
    return await JoinedPlayer.join(home, address, _trust, None), relay


async def _spoil(player, relay, rng, counts):
    """Stall or cut a link, a few seconds after it has recovered from the last time."""
    while True:
        await player.lobby.ask(commands.AskDaily(), views.Daily)
        await asyncio.sleep(rng.uniform(2, 8))
        if rng.random() < 0.3:
            counts["reconnects"] += 1
            relay.cut()
        else:
            counts["stalls"] += 1
            seconds = rng.choice([_LONGEST_STALL, rng.uniform(0.2, _LONGEST_STALL)])
            relay.stall(seconds)
            await asyncio.sleep(seconds)


async def _play_joined(player, rng):
    """Play each round with the bot's keys for a while, and then top out."""
    while not player.match_feed.game_numbers:
        await asyncio.sleep(0.05)
    session = JoinedRoomSession(player)
    session.open()
    run = None
    while len(session.score.history) < _ROUNDS_A_MATCH:
        assert player.is_online, player.server.ended.result()
        await asyncio.sleep(_SECONDS_A_KEY)
        session.tick()
        if session.run is not run:
            run = session.run
            good_pieces = rng.randrange(8, 36)
            keys = []
        if session.game.is_over or session.status.countdown or session.is_paused:
            continue
        if session.game.tally.pieces >= good_pieces:
            session.press(rng.choice(["left", "right", "hard_drop"]), will_release=True)
            session.release(rng.choice(["left", "right"]))
            continue
        keys = keys or [action for _, action in plan(session.game, _BOT_LEVEL)]
        session.apply(keys.pop(0))
    return session


async def _press_keys(plain, rng):
    while True:
        await asyncio.sleep(0.3)
        plain.channel.write(rng.choice([LEFT * 4, RIGHT * 4, LEFT, RIGHT, " ", " "]).encode())


async def _match(server, number, counts):
    """Play one match: joined against joined, or for an odd number against plain ssh."""
    rng = random.Random(number)
    joined = [await _join(server, f"host{number}", rng)]
    lobby = joined[0][0].lobby
    room = await lobby.ask(commands.OpenRoom(""), views.RoomView)
    lobby.send(commands.Configure(views.MAX_ROUNDS, False, rng.choice(["modern", "league"])))
    if number % 2:
        plain = await Player.join(server.port, number, None, b"Lobby")
        await plain.enter_lobby()
        await plain.press(f"{DOWN * 2}\r", b"letters")
    else:
        joined.append(await _join(server, f"guest{number}", rng))
    await lobby.ask(commands.AskDaily(), views.Daily)  # by now, the room has its options
    others = []
    if number % 2:
        await plain.press(f"{room.code}\r", b"Seats")
        plain.channel.write(b"\r")
    else:
        await joined[1][0].lobby.ask(commands.JoinRoom(room.code), views.RoomView)
    for player, relay in joined:
        player.lobby.send(commands.SetReady(True))
        others.append(asyncio.ensure_future(_spoil(player, relay, rng, counts)))
    if number % 2:
        others.append(asyncio.ensure_future(_press_keys(plain, rng)))

    sessions = await asyncio.gather(*(_play_joined(player, rng) for player, _ in joined))
    for task in others:
        task.cancel()
    rounds = []
    for (player, relay), session in zip(joined, sessions, strict=True):
        rounds += [played.entry.replay for played in session._played_rounds[:_ROUNDS_A_MATCH]]
        session.close()
        await player.leave()
        relay.close()
    if number % 2:
        plain.connection.abort()
    return rounds


def _outcomes(replay):
    """Return each player's final board and result."""
    return {
        track.name: (replay.final(side).board, track.result)
        for side, track in enumerate(replay.tracks)
    }


async def _run(count):
    counts = Counter()
    turn = asyncio.Semaphore(_MATCHES_AT_ONCE)

    async def match_in_turn(number):
        await asyncio.sleep(number)  # like sshd, the server drops some of many logins at once
        async with turn:
            return await _match(server, number, counts)

    with serving() as server:
        matches = range(-(-count // _ROUNDS_A_MATCH))
        played = await asyncio.gather(*map(match_in_turn, matches))
        server.stop()
        log = server.log
        with closing(sqlite3.connect(server.folder / "data" / places.DATABASE_NAME)) as db:
            kept = [replays.from_text(text) for (text,) in db.execute("SELECT text FROM replays")]
    assert "Traceback" not in log, log
    on_server = {(replay.setup.seed, replay.tracks[0].name): replay for replay in kept}
    at_home = [replay for rounds in played for replay in rounds]
    different = sum(
        _outcomes(replay) != _outcomes(on_server[replay.setup.seed, replay.tracks[0].name])
        for replay in at_home
    )
    attacks = sum(
        isinstance(move, Attack) for replay in at_home for _, move in replay.tracks[0].moves
    )
    refusals = [line for line in log.splitlines() if "was ended" in line]
    rounds = len({replay.setup.seed for replay in at_home})
    row(
        f"{rounds} rounds, with {counts['stalls']} stalls, {counts['reconnects']} reconnects and "
        f"{attacks} attacks on joined players",
        f"{different} differ, {len(refusals)} refused",
        "none, none",
        not (different or refusals),
    )
    print(*refusals, sep="\n", end="")


def main(count=200):
    asyncio.run(_run(count))
