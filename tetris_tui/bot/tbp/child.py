"""An external bot's program as a child process, with a time limit on every answer."""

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
"""The seconds that the program has for each answer."""
_MOST_LINES = 1000
"""The most lines that the program may write before an answer."""
_SECONDS_TO_QUIT = 0.5
_ERROR_BYTES_KEPT = 4096
_ERROR_LINES_KEPT = 10
_SECONDS_FOR_LAST_ERRORS = 0.2


class ChildError(Exception):
    """A failure of the program. The message is worded to follow "it"."""


def parse_command(text: str) -> tuple[str, ...]:
    """Split a command as a shell would and find its program, or raise `ValueError`.

    No shell is run.
    """
    if sys.platform == "win32":
        text = text.replace("\\", "\\\\")  # backslashes there are parts of paths
    try:
        words = shlex.split(text)
    except ValueError:
        raise ValueError("the opponent's command has an open quotation") from None
    name = words[0] if words else ""
    program = shutil.which(os.path.expanduser(name))  # noqa: PTH111
    if program is None:
        raise ValueError(f"the opponent {name!r:.60} is not a program that can run")
    return program, *words[1:]


class ChildProcess:
    """A running program that exchanges messages over its standard input and output."""

    def __init__(self, command: Sequence[str]) -> None:
        try:
            self._process = subprocess.Popen(
                command,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
                creationflags=WINDOWS_FLAGS,
            )
        except OSError as error:
            raise ChildError(f"could not start ({error.strerror})") from None
        self._output = BufferedReader(cast(RawIOBase, self._process.stdout))
        self._error_tail = b""
        self._error_reader = threading.Thread(target=self._read_errors, daemon=True)
        self._error_reader.start()

    def exchange(self, sent: Sequence[TbpMessage], *wanted: type[TbpMessage]) -> TbpMessage | None:
        """Send messages, and wait for an answer if any type is wanted. Raises `ChildError`."""
        answer: Future[TbpMessage | None] = Future()

        def send_and_receive() -> None:
            try:
                self._send(sent)
                answer.set_result(self._receive(wanted) if wanted else None)
            except ChildError as error:
                answer.set_exception(error)
            except (OSError, ValueError):  # a pipe has closed
                answer.set_exception(ChildError("stopped running"))

        # Not every system can time out a pipe, so a thread does the waiting and may be abandoned.
        threading.Thread(target=send_and_receive, daemon=True).start()
        try:
            return answer.result(PATIENCE)
        except TimeoutError:
            raise ChildError(f"gave no answer in {PATIENCE} s") from None

    def last_error_lines(self) -> list[str]:
        """Return the end of the program's standard error, with "?" for what is not printable."""
        self._error_reader.join(_SECONDS_FOR_LAST_ERRORS)  # a dying program may still be writing
        text = self._error_tail.decode(errors="replace").rstrip().expandtabs()
        return [
            "".join(character if character.isprintable() else "?" for character in line)
            for line in text.splitlines()[-_ERROR_LINES_KEPT:]
        ]

    def _read_errors(self) -> None:
        """Read standard error as it comes, so that a full pipe never blocks the program."""
        assert self._process.stderr
        with self._process.stderr as errors:
            while chunk := errors.read(_ERROR_BYTES_KEPT):
                self._error_tail = (self._error_tail + chunk)[-_ERROR_BYTES_KEPT:]

    def close(self) -> None:
        """Ask the program to quit, and then kill it and whatever it has started."""
        threading.Thread(target=self._send_quit, daemon=True).start()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_QUIT)
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()

    def _send_quit(self) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError), self._process.stdin:
            self._send([QuitMessage()])

    def _send(self, sent: Sequence[TbpMessage]) -> None:
        assert self._process.stdin
        for message in sent:
            self._process.stdin.write(messages.encode(message))

    def _receive(self, wanted: tuple[type[TbpMessage], ...]) -> TbpMessage | None:
        """Read until a message of a wanted type comes, skipping all other lines."""
        bytes_left = messages.MAX_LINE
        for _ in range(_MOST_LINES):
            line = self._output.readline(bytes_left)
            if not line:
                raise ChildError("stopped running")
            bytes_left -= len(line)
            if bytes_left <= 0:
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
