"""Another program as a child process, on which nobody waits for long."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from io import BufferedReader, RawIOBase
from typing import cast

from tetris_tui.bot.process import WINDOWS_FLAGS
from tetris_tui.bot.tbp import messages
from tetris_tui.bot.tbp.messages import QuitMessage, TbpMessage

PATIENCE = 5
"""Seconds, for each answer."""
_MOST_LINES = 1000
"""Before one answer."""
_GOODBYE = 0.5


class ChildError(Exception):
    """What the program did, in words that follow "it"."""


def command_in(text: str) -> tuple[str, ...]:
    """The words of a command, as a shell would split them. No shell is run."""
    try:
        words = shlex.split(text.replace("\\", "\\\\") if sys.platform == "win32" else text)
    except ValueError:
        raise ValueError("the opponent's command has an open quotation") from None
    if not words or not (program := shutil.which(os.path.expanduser(words[0]))):  # noqa: PTH111
        raise ValueError(f"the opponent {''.join(words[:1])!r:.60} is not a program that can run")
    return program, *words[1:]


class ChildProcess:
    def __init__(self, command: Sequence[str]) -> None:
        try:
            self._process = subprocess.Popen(
                command,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
                creationflags=WINDOWS_FLAGS,
            )
        except OSError as error:
            raise ChildError(f"could not start ({error.strerror})") from None
        self._output = BufferedReader(cast(RawIOBase, self._process.stdout))

    def exchange(self, sent: Sequence[TbpMessage], *wanted: type[TbpMessage]) -> TbpMessage | None:
        """Send the messages, and wait for one of a wanted type, if any is. Raises `ChildError`."""
        answer: Future[TbpMessage | None] = Future()

        def converse() -> None:
            try:
                self._send(sent)
                answer.set_result(self._receive(wanted) if wanted else None)
            except ChildError as misconduct:
                answer.set_exception(misconduct)
            except (OSError, ValueError):  # a pipe has closed
                answer.set_exception(ChildError("stopped running"))

        # A pipe has no time limit on every system, so it is a thread that may be left waiting.
        threading.Thread(target=converse, daemon=True).start()
        try:
            return answer.result(PATIENCE)
        except TimeoutError:
            raise ChildError(f"gave no answer in {PATIENCE} s") from None

    def close(self) -> None:
        """Ask it to quit, and then end it, with whatever it has started."""
        threading.Thread(target=self._take_leave, daemon=True).start()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_GOODBYE)
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()

    def _take_leave(self) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError), self._process.stdin:
            self._send([QuitMessage()])

    def _send(self, sent: Sequence[TbpMessage]) -> None:
        assert self._process.stdin
        for message in sent:
            self._process.stdin.write(messages.encode(message))

    def _receive(self, wanted: tuple[type[TbpMessage], ...]) -> TbpMessage | None:
        room = messages.MAX_LINE
        for _ in range(_MOST_LINES):
            if not (line := self._output.readline(room)):
                raise ChildError("stopped running")
            if (room := room - len(line)) <= 0:
                break
            try:
                if messages.type_of(line) not in wanted:
                    continue
            except ValueError:  # such as a line of its log
                continue
            try:
                return messages.decode(line)
            except ValueError:
                raise ChildError("gave an answer that does not follow the protocol") from None
        raise ChildError("flooded us with output")
