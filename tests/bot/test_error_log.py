"""An error in a bot's process reaches the log."""

import json
import logging
import os
import sys
from contextlib import closing

import pytest

from tests.support.sessions import eventually
from tetris_tui import new_game
from tetris_tui.bot.process import BotError, BotPool
from tetris_tui.bot.tbp.client import Forfeit, TbpClient
from tetris_tui.cli.logs import log_to_file, log_to_stderr


@pytest.fixture(autouse=True)
def restore_the_log(monkeypatch):
    log = logging.getLogger("tetris_tui")
    monkeypatch.setattr(log, "handlers", [])
    yield
    for handler in log.handlers:
        handler.close()
    log.setLevel(logging.NOTSET)


async def fail_in_a_bot(function, *arguments):
    with pytest.raises(BotError, match="has stopped"):
        await BotPool().hire().run(function, *arguments)


async def test_a_local_game_writes_the_traceback_to_a_file(tmp_path):
    path = tmp_path / "new folder" / "errors.log"
    log_to_file(path)
    assert not path.parent.exists()
    await fail_in_a_bot(json.loads, "not JSON")
    await eventually(lambda: path.exists() and "JSONDecodeError" in path.read_text())
    assert "Traceback (most recent call last)" in path.read_text()
    assert "in raw_decode" in path.read_text()


async def test_a_server_writes_the_traceback_to_standard_error(capsys, caplog):
    log_to_stderr()
    await fail_in_a_bot(json.loads, "not JSON")
    await eventually(lambda: caplog.records)
    assert "in raw_decode" in capsys.readouterr().err


async def test_an_exit_without_a_traceback_is_logged_with_its_status(caplog):
    await fail_in_a_bot(os._exit, 7)
    await eventually(lambda: "ended with status 7" in caplog.text)


async def test_an_error_longer_than_a_pipe_holds_is_logged_whole(caplog):
    message = "x" * 200_000
    await fail_in_a_bot(sys.exit, message)
    await eventually(lambda: message in caplog.text)


def forfeit_after_writing(expression):
    """Ask twice for a move from a bot that only writes these bytes to its standard error."""
    command = [sys.executable, "-c", f"import sys; sys.stderr.buffer.write({expression})"]
    with closing(TbpClient(command, is_bagged=True)) as client:
        for _ in range(2):
            with pytest.raises(Forfeit, match="stopped running"):
                client.plan(new_game("versus", seed=1), pace=1)


def test_a_forfeit_logs_the_last_ten_lines_of_standard_error_once(caplog):
    forfeit_after_writing(r"b''.join(b'line %d\n' % n for n in range(50_000))")
    (message,) = caplog.messages
    assert message.splitlines()[1:] == [f"  | line {n}" for n in range(49_990, 50_000)]


def test_an_external_bots_errors_are_logged_as_text_of_limited_size(caplog):
    forfeit_after_writing(r"b'x' * 200_000 + b'\x1b[2J\xff%s'")
    (message,) = caplog.messages
    assert message.endswith("x?[2J\N{REPLACEMENT CHARACTER}%s")
    assert len(message.splitlines()[1].removeprefix("  | ")) == 4096


def test_a_forfeit_with_no_error_output_logs_nothing(caplog):
    forfeit_after_writing("b''")
    assert caplog.messages == []
