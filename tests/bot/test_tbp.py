"""The Tetris Bot Protocol: its messages, our bot as a server, and external bots as opponents."""

import json
import shlex
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from tests.bot.playing import applied
from tests.support.sessions import COUNTDOWN, config_of, eventually, open_session, top_out, wait
from tests.support.terminal import COMMAND, invoke
from tetris_tui import Attack, new_game, reduce
from tetris_tui.bot.tbp import child, messages
from tetris_tui.bot.tbp.client import Forfeit, TbpClient
from tetris_tui.engine.clears import Spin
from tetris_tui.formats.replay import replay_text
from tetris_tui.play.match import match


def mock(*arguments):
    """Return the command that runs the mock bot."""
    return sys.executable, str(Path(__file__).with_name("mock_bot.py")), *map(str, arguments)


def move(kind, orientation, x, y, spin="none"):
    return {"location": {"type": kind, "orientation": orientation, "x": x, "y": y}, "spin": spin}


@pytest.mark.parametrize(
    ("kind", "orientation", "cells"),
    [
        ("I", "north", {(3, 5), (4, 5), (5, 5), (6, 5)}),
        ("I", "east", {(4, 6), (4, 5), (4, 4), (4, 3)}),
        ("I", "south", {(5, 5), (4, 5), (3, 5), (2, 5)}),
        ("O", "east", {(4, 5), (4, 4), (5, 5), (5, 4)}),
        ("O", "south", {(4, 5), (3, 5), (4, 4), (3, 4)}),
        ("T", "west", {(4, 4), (4, 5), (4, 6), (3, 5)}),
    ],
)
def test_a_piece_turns_about_the_protocols_centre(kind, orientation, cells):
    piece, spin = messages.read_move(json.dumps(move(kind, orientation, 4, 5)))
    assert piece.cells == cells
    assert spin is Spin.NONE
    assert json.loads(bytes(messages.write_move(piece, spin))) == move(kind, orientation, 4, 5)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"[1]", "a JSON object"),
        (b'{"type": "\xff"}', "a JSON object"),
        (b'{"type": "new_piece", "piece": "Q"}', "'new_piece' does not follow.*'Q'"),
        (b'{"type": "start", "board": [[null]], "queue": []}', "length >= 10.*board"),
        (b'{"type": "suggestion"}', "missing.*moves"),
    ],
)
def test_a_bad_message_is_refused_with_its_cause(line, cause):
    with pytest.raises(ValueError, match=cause):
        messages.decode(line)


def start(queue, *rows, hold=None):
    board = [["G" if cell == "X" else None for cell in row] for row in reversed(rows)]
    board += [[None] * 10] * (40 - len(rows))
    state = {"hold": hold, "queue": list(queue), "combo": 0, "back_to_back": False}
    return {"type": "start", "board": board, **state}


def talk_to_our_bot(*sent):
    """Send messages or raw lines to our bot, and return its answers and its standard error."""
    texts = [message if isinstance(message, str) else json.dumps(message) for message in sent]
    lines = "".join(f"{text}\n" for text in texts)
    done = subprocess.run(
        [COMMAND, "bot", "--tbp", "--level", "7"], input=lines, capture_output=True, text=True
    )
    assert done.returncode == 0
    return [json.loads(line) for line in done.stdout.splitlines()], done.stderr


SUGGEST = {"type": "suggest"}


def test_our_bot_follows_a_front_ends_game():
    slot = start("OT", "XXXX......", "XXX...XXXX", "XXXX.XXXXX", "XXXXXXXXX.")
    spin = move("T", "south", 4, 2, "full")
    played, more = {"type": "play", "move": spin}, {"type": "new_piece", "piece": "I"}
    sent = {"type": "rules"}, slot, SUGGEST, played, more, SUGGEST, {"type": "quit"}, SUGGEST
    (info, ready, first, second), complaints = talk_to_our_bot(*sent)
    assert (info["type"], info["features"], ready, complaints) == (
        "info",
        [],
        {"type": "ready"},
        "",
    )
    assert spin in first["moves"][:3]
    assert {suggested["location"]["type"] for suggested in second["moves"]} == {"I", "O"}


def test_our_bot_plays_no_piece_that_it_was_not_told_of():
    (_, answer), _ = talk_to_our_bot(start("S"), SUGGEST)
    assert [suggested["location"]["type"] for suggested in answer["moves"]] == ["S"] * 17


def test_our_bot_passes_over_what_it_cannot_follow():
    wrong = {"type": "play", "move": move("I", "north", 4, 0)}
    sent = "[", {"type": "new"}, {"type": "start", "board": 7}, SUGGEST, start("T"), wrong, SUGGEST
    (_, *answers), complaints = talk_to_our_bot(*sent)
    assert answers == [{"type": "suggestion", "moves": []}] * 2
    assert len(complaints.splitlines()) == 3


def test_an_outside_bot_hears_of_new_pieces_and_starts_again_after_garbage(tmp_path):
    game = new_game("versus", seed=1)
    with closing(TbpClient(mock("plays", tmp_path / "log"), is_bagged=True)) as client:
        for turn in range(3):
            game = reduce(game, Attack(2)) if turn == 1 else game
            game = applied(game, client.plan(game, pace=1))
    heard = [json.loads(line) for line in (tmp_path / "log").read_text().splitlines()]
    assert " ".join(message["type"] for message in heard) == (
        "rules start suggest play new_piece suggest play stop start suggest play quit"
    )
    assert sorted(heard[1]["queue"] + heard[1]["randomizer"]["bag_state"]) == sorted("IOTSZJL")
    assert heard[8]["board"][0].count("G") == 9
    assert (game.tally.pieces, game.now) == (3, 3_000_000)


def test_an_outside_bots_move_is_made_under_any_gravity():
    boards = []
    for level in (1, 20):
        game = new_game("marathon", seed=1, level=level)
        with closing(TbpClient(mock("rude"), is_bagged=True)) as client:
            for _ in range(8):
                game = applied(game, client.plan(game, pace=1))
        boards.append(game.board)
    assert boards[0] == boards[1]


@pytest.mark.parametrize(
    ("habit", "words"),
    [
        ("dies", "stopped running"),
        ("hangs", "gave no answer"),
        ("shrugs", "had no move"),
        ("floods", "flooded"),
        ("rambles", "flooded"),
        ("floats", "impossible"),
        ("babbles", "impossible"),
        ("refuses", "refused the rules"),
    ],
)
def test_a_bot_that_misbehaves_forfeits(monkeypatch, habit, words):
    for limit in ("_SECONDS_TO_QUIT", "_SECONDS_FOR_LAST_ERRORS"):  # some of these never end
        monkeypatch.setattr(child, limit, 0.2)
    with closing(TbpClient(mock(habit), is_bagged=True)) as client:
        client.start()
        if habit in ("hangs", "shrugs"):
            monkeypatch.setattr(child, "PATIENCE", 0.5)
        with pytest.raises(Forfeit, match=words):
            client.plan(new_game("versus", seed=1), pace=1)


def test_headless_our_bot_beats_a_weak_one_and_draws_with_itself():
    def against(*command):
        arguments = "bot --json --level 7 --seed 1 --pieces 60 --rules league --opponent"
        return json.loads(invoke(*arguments.split(), shlex.join(command)).stdout)

    weak, own = against(*mock("rude")), against(str(COMMAND), "bot", "--tbp", "--level", "7")
    assert (weak["winner"], weak["opponent"]["topped_out"]) == ("bot", True)
    assert weak["opponent"]["name"] == "[31m[b]Mock"
    assert (own["winner"], own["opponent"]["forfeit"], own["pieces"]) == (None, None, 60)


async def test_a_signal_ends_the_opponent_too(tmp_path):
    log = tmp_path / "log"
    with subprocess.Popen(
        [COMMAND, "bot", "--json", "--opponent", shlex.join(mock("plays", log))]
    ) as ours:
        await eventually(lambda: log.exists() and "suggest" in log.read_text())
        ours.terminate()
    assert (ours.returncode, log.read_text().splitlines()[-1]) == (143, '{"type":"quit"}')


@pytest.mark.parametrize(
    "arguments",
    [
        "bot --headless --opponent no-such-program",
        "bot --opponent sh",
        "bot --tbp --headless",
        "bot --headless --pps 0",
        "bot --headless --pps nan",
        "play sprint --opponent sh",
    ],
)
def test_bad_flags_are_refused_in_one_line(arguments):
    result = invoke(*arguments.split())
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)


async def test_a_forfeit_ends_the_match_and_no_replay_names_the_command():
    session = await open_session(replace(config_of("versus", rounds=3), opponent=mock("dies")))
    wait(session, COUNTDOWN)
    await eventually(lambda: session.status.result)
    session.close()
    result = session.status.result
    assert (result.match.winner, result.match.names[1]) == (0, "Mock")
    assert result.match.remark == "The opponent forfeits: it stopped running."
    assert "mock_bot" not in replay_text.write(result.entry.replay)


@pytest.mark.parametrize("interruption", ["a pause", "the end of a round"])
async def test_an_outside_bot_is_stopped_while_nobody_plays(tmp_path, monkeypatch, interruption):
    def heard():
        return [json.loads(line)["type"] for line in log.read_text().split("\n")[:-1]]

    def plays_again():
        wait(session, 0.1)
        return "play" in heard()[stopped:]

    log = tmp_path / "log"
    log.touch()
    monkeypatch.setattr(match, "BREAK_SECONDS", 0)
    session = await open_session(
        replace(config_of("versus", rounds=2), opponent=mock("plays", log))
    )
    with closing(session):
        wait(session, COUNTDOWN)
        await eventually(lambda: "play" in heard())
        if interruption == "a pause":
            session.pause()
        else:
            top_out(session)
        await eventually(lambda: heard()[-1] == "stop")
        stopped = len(heard())
        session.resume()
        await eventually(plays_again)
    assert heard()[stopped - 2 : stopped + 3] == ["play", "stop", "start", "suggest", "play"]
