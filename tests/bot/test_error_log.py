"""An error in a bot's process reaches the log."""

import json
import logging
import os
import sys

import pytest

from tests.support.sessions import eventually
from tetris_tui.bot.process import BotError, BotPool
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
