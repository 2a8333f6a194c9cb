"""Running the command line: in this process, in a process of its own, or in a real pty."""

import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

from click.testing import CliRunner

from tests.support.display import Display
from tetris_tui import cli

COMMAND = str(Path(sys.executable).with_name("tetris-tui"))
LEFT, RIGHT, UP, DOWN = "\x1b[D", "\x1b[C", "\x1b[A", "\x1b[B"
PATIENCE = 60
"""The seconds that a test waits for anything before it fails."""


def environment(**changes):
    """Return the environment of a true-colour UTF-8 terminal. None unsets a variable."""
    plain = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
    unset = dict.fromkeys(("LC_ALL", "LC_CTYPE", "TMUX", "NO_COLOR", "COLUMNS", "LINES"))
    merged = os.environ | unset | plain | changes
    return {name: value for name, value in merged.items() if value is not None}


def invoke(*arguments):
    """Run a command of `tetris-tui` in this process, and return its status and output.

    The standard streams are swapped meanwhile, so call this from the main thread only.
    """
    arguments = [str(argument) for argument in arguments]
    handlers = {number: signal.getsignal(number) for number in (signal.SIGTERM, signal.SIGHUP)}
    with CliRunner().isolation() as (stdout, stderr, _):
        try:
            cli.main(arguments)
        except SystemExit as system_exit:
            status = system_exit.code
        finally:
            for number, handler in handlers.items():
                signal.signal(number, handler)
        sys.stdout.flush()
        sys.stderr.flush()
        output, errors = stdout.getvalue().decode(), stderr.getvalue().decode()
    return subprocess.CompletedProcess(arguments, status, output, errors)


def run(*arguments, **options):
    """Run the installed command in a process of its own, with no terminal."""
    options = {"stdin": subprocess.DEVNULL, "env": environment(), **options}
    command = [COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


class Pty:
    """A program whose controlling terminal is a pty that the test holds the other end of."""

    def __init__(self, command, size=(80, 24), cwd=None, **changes):
        self.master, self.slave = pty.openpty()
        self.set_size(*size)
        self.modes_before = termios.tcgetattr(self.slave)
        self.process = subprocess.Popen(
            command,
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            cwd=cwd,
            env=environment(**changes),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def set_size(self, columns, rows):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def read(self, timeout):
        """Return the program's next output, or nothing if none comes in that many seconds."""
        readable, _, _ = select.select([self.master], [], [], timeout)
        return os.read(self.master, 2**16) if readable else b""

    def send(self, keys):
        os.write(self.master, keys.encode() if isinstance(keys, str) else keys)

    def hang_up(self):
        """Close the pty, as closing a terminal's window does."""
        for end in (self.master, self.slave):
            if end is not None:
                os.close(end)
        self.master = self.slave = None

    def close(self):
        self.process.kill()
        self.process.wait()
        self.hang_up()


class Terminal(Pty, Display):
    """A program in a pty, and the screen that it draws."""

    def __init__(self, command, size=(80, 24), **options):
        Pty.__init__(self, command, size, **options)
        Display.__init__(self, *size)

    def until(self, condition):
        """Wait for a text on the screen, or for a function to return true."""
        is_met = condition if callable(condition) else lambda: condition in self.text
        deadline = time.monotonic() + PATIENCE
        while not is_met():
            assert time.monotonic() < deadline, f"never came: {condition}\n{self.text}"
            self.take(self.read(0.02))
        return True

    def until_read(self):
        """Wait until the program has read all that it was sent."""
        self.until(lambda: not select.select([self.slave], [], [], 0)[0])

    def click(self, words):
        self.until(words)
        self.send(self.keys_for_click(words))

    def watch(self, seconds):
        """Take output for a fixed time. This is for checking that something does not happen."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            self.take(self.read(0.02))

    def pour(self, data):
        """Send more than the pty holds at once."""
        os.set_blocking(self.master, False)
        while data and self.process.poll() is None:
            readable, writable, _ = select.select([self.master], [self.master], [], 1)
            if readable:
                self.take(self.read(0))
            if writable:
                data = data[os.write(self.master, data[:4096]) :]
        os.set_blocking(self.master, True)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.set_size(columns, rows)

    def status(self):
        """Wait for the program to end, take the rest of its output, and return its status."""
        self.until(lambda: self.process.poll() is not None)
        while data := self.read(0.05):
            self.take(data)
        return self.process.returncode

    @property
    def is_as_found(self):
        """Whether the program has left the terminal and the pty as it found them."""
        return self.is_restored and termios.tcgetattr(self.slave) == self.modes_before
