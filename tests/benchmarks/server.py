"""Load on one server process, through real SSH on the loopback address."""

import asyncio
import gc
import random
import signal
import statistics
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from unittest import mock

from tests.benchmarks.crowd import Player, serving
from tests.benchmarks.measuring import cpu_seconds, megabytes, percentile, row, table
from tests.support.games import entry, replay_of
from tests.support.lobby import FakeServer
from tests.support.ssh import new_key
from tests.support.terminal import DOWN
from tetris_tui import Action
from tetris_tui.formats import fumen
from tetris_tui.formats.fumen.page import Page
from tetris_tui.online import commands, views
from tetris_tui.rules.setup import Setup
from tetris_tui.storage import accounts, places, records, saves
from tetris_tui.storage.database import Database
from tetris_tui.storage.games import insert as insert_game

_SECONDS = 40
_LARGE = (120, 35)
_LOADS = (25, 50, 75, 100)


async def _measure_games(server, games):
    """Run games. Return the median and 99th percentile ms, the keys lost, and the CPU share."""
    await asyncio.sleep(2)
    gc.disable()  # this side's pauses are not the server's
    cpu = cpu_seconds(server.process.pid)
    times = [ms for game in await asyncio.gather(*games) for ms in game]
    cpu = cpu_seconds(server.process.pid) - cpu
    gc.enable()
    answered = [ms for ms in times if ms is not None]
    lost = len(times) - len(answered)
    return statistics.median(answered), percentile(answered, 0.99), lost, cpu / _SECONDS


def _report(name, alone, median, p99, lost, cpu, more=""):
    measured = (
        f"median {median:.2f} ms ({median / alone:.1f}x), p99 {p99:.2f} ms ({p99 / alone:.1f}x), "
        f"{lost} lost, {cpu:.0%} of a core{more}"
    )
    row(
        name, measured, "2x, 15x, none lost", median <= 2 * alone and p99 <= 15 * alone and not lost
    )


async def _measure_one_player(size):
    with serving() as server:
        player = await Player.join(server.port, 0, size=size)
        median, p99, _, cpu = await _measure_games(
            server, [player.play(_SECONDS, random.Random(0))]
        )
    row("One alone at {}x{}".format(*size), f"median {median:.2f} ms, p99 {p99:.2f} ms, {cpu:.1%}")
    return median


async def _join_lobby(server, number, size=(80, 24)):
    player = await Player.join(server.port, number, None, b"Lobby", size)
    await player.enter_lobby()
    return player


async def _keep_sending(player, keys, gap):
    until = time.perf_counter() + _SECONDS
    while time.perf_counter() < until:
        player.channel.write(keys.encode())
        await asyncio.sleep(gap)
    return []


async def _measure_noisy_lobby(alone):
    with serving() as server:
        crowd = [await _join_lobby(server, number) for number in range(98)]
        host, talker = crowd[-2:]
        await host.press(DOWN + "\r\r", b"Seats")
        talker.channel.write(b"t")
        solo = await Player.join(server.port, len(crowd))
        noise = _keep_sending(host, "\r", 1 / 30), _keep_sending(talker, "spam\r", 1 / 10)
        results = await _measure_games(server, [solo.play(_SECONDS, random.Random(0)), *noise])
    _report("96 in the lobby, one on Ready, one flooding chat", alone, *results)


async def _measure_full_server(count, alone):
    """Measure a full server: half are in matches, a tenth watch, and the rest play marathon."""
    pairs = count // 4
    watching = round(count / 10)
    with serving() as server:
        first = await _join_lobby(server, 0, _LARGE)
        memory = megabytes(server.process.pid)
        waiting = [
            first,
            *[
                await _join_lobby(server, number, _LARGE)
                for number in range(1, 2 * pairs + watching)
            ],
        ]
        solo = [
            await Player.join(server.port, number, size=_LARGE)
            for number in range(len(waiting), count)
        ]
        in_matches, spectators = waiting[: 2 * pairs], waiting[2 * pairs :]
        for pair in zip(in_matches[::2], in_matches[1::2], strict=True):
            await asyncio.gather(*(player.press("\r", b"APM") for player in pair))
        for number, player in enumerate(spectators):
            await player.press("\t" + DOWN * 2 * number + "\r", b"APM")
        for player in solo:
            player.channel.write(b"r")
        players = enumerate((*in_matches, *solo))
        games = [
            player.play(_SECONDS, random.Random(seed), is_in_a_match=player in in_matches)
            for seed, player in players
        ]
        results = await _measure_games(server, games)
        memory = (megabytes(server.process.pid) - memory) / (count - 1)
        assert "Traceback" not in server.log, server.log
    _report(f"{count} players at 120x35", alone, *results, f", {memory:.2f} MB each")


async def _measure_replay_viewer():
    with serving() as server:
        player = await Player.join(server.port, 0)
        await player.play(9, random.Random(0), is_restarted=False)
        await player.press(" " * 25, b"again")
        await player.press("w", b"PLAYING")
        await asyncio.sleep(2)  # as for a player, the screen's opening is left out
        cpu = cpu_seconds(server.process.pid)
        await asyncio.sleep(5)
        row("Watching a replay", f"{(cpu_seconds(server.process.pid) - cpu) / 5:.1%} of a core")


def _long_save(mode, moves=200_000):
    setup = Setup.of(mode, 1)
    replay = replay_of(setup, [(0, (Action.LEFT, Action.RIGHT)[n % 2]) for n in range(moves)])
    tracks = replay.tracks * 2 if mode == "versus" else replay.tracks
    return records.GameEntry(replace(replay, tracks=tracks), setup.category, True)


async def _time_keys_during(name, server, work):
    """Time another player's keys while one player keeps the server busy."""
    other = await Player.join(server.port, 1)
    cpu = cpu_seconds(server.process.pid)
    times, _ = await asyncio.gather(other.play(_SECONDS, random.Random(0)), work)
    cpu = (cpu_seconds(server.process.pid) - cpu) / _SECONDS
    assert None not in times, "a key was lost"
    measured = f"median {statistics.median(times):.1f} ms, slowest {max(times):.0f} ms"
    row(f"Another player's keys, {name}", f"{measured}; the server took {cpu:.0%} of a core")


async def _measure_long_work():
    for mode in ("practice", "versus"):
        with serving() as server:
            key = new_key()
            save = partial(saves.insert, account_id=key.get_fingerprint(), entry=_long_save(mode))
            Database(server.folder / "data" / places.DATABASE_NAME, print).write(save)
            player = await Player.join(server.port, 0, None, b"Continue", key=key)
            work = player.press("\r", b"PAUSED", _SECONDS)
            await _time_keys_during(
                f"while a {mode} save of 200,000 moves is continued", server, work
            )
    with serving() as server:
        player = await Player.join(server.port, 0, "practice", b"ATTACK")
        text = fumen.encode([Page()] * fumen.MAX_PAGES)
        await player.press(f"\x1b[200~{text}\x1b[201~", b"PAGE")
        work = _keep_sending(player, "]", 1 / 30)
        await _time_keys_during("while ] is held in a fumen of 5,000 pages", server, work)


async def _measure_leaderboard(games=100_000, players=5000):
    def fill(db):
        for number in range(games):
            account_id = f"p{number % players}"
            if number % 5 == 0:
                account_id = accounts.GUEST + account_id
            mode = ("marathon", "marathon", "ultra", "classic")[number % 4]
            insert_game(db, account_id, entry(mode, name=account_id, score=number * 7919 % 100_003))

    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.object(places, "data_dir", lambda: Path(folder)),
    ):
        Database(places.database_file(), print).write(fill)
        (ann,) = FakeServer().connect("ann")
        times = []
        for _ in range(21):
            began = time.perf_counter()
            board = await ann.lobby.ask(
                commands.AskLeaders(("marathon", entry().category)), views.Leaderboard
            )
            times.append((time.perf_counter() - began) * 1000)
    assert len(board.leaders) == len(board.guests) == records.TOP
    median = statistics.median(times)
    row("A leaderboard with 100,000 games", f"{median:.1f} ms", "under 20 ms", median < 20)


async def _come_and_go(port, number):
    """Make ten connections, and drop eight in a solo game and two in the middle of a match."""
    solo = [await Player.join(port, number + extra) for extra in range(8)]
    for player in solo:
        await player.press(" ", b"\x1b")
    pair = [await Player.join(port, number + extra, None, b"Lobby") for extra in (8, 9)]
    for player in pair:
        await player.enter_lobby()
    await asyncio.gather(*(player.press("\r", b"APM") for player in pair))
    for player in solo + pair:
        player.connection.abort()
    await asyncio.sleep(0.3)


async def _measure_churn():
    with serving() as server:
        readings = []
        for number in range(0, 500, 10):
            await _come_and_go(server.port, number)
            if number + 10 in (50, 500):
                await asyncio.sleep(12)
                readings.append(megabytes(server.process.pid))
        server.process.send_signal(signal.SIGUSR1)
        left = server.process.stdout.readline().split()
        assert "Traceback" not in server.log, server.log
    row("After 500 connections: tasks, seats, Apps", ", ".join(left), "none", left == ["0"] * 3)
    measured = "{:.1f} MB, {:.1f} MB".format(*readings)
    row("Memory after 50 and after 500", measured, "within 10 MB", readings[1] - readings[0] <= 10)


async def _run():
    table("The server")
    await _measure_leaderboard()
    await _measure_noisy_lobby(await _measure_one_player((80, 24)))
    await _measure_replay_viewer()
    await _measure_long_work()
    alone = await _measure_one_player(_LARGE)
    for count in _LOADS:
        await _measure_full_server(count, alone)
    await _measure_churn()


def main():
    asyncio.run(_run())


if __name__ == "__main__":
    main()
