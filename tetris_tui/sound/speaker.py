"""The game's end of the pipe to the process that plays the sounds.

In the game's own process, the device's calls for samples would take turns with the keys, and ALSA
would print its complaints over the well.
"""

import asyncio
import os
import subprocess
import sys
from typing import TYPE_CHECKING

from tetris_tui.engine.game import Game
from tetris_tui.sound.cues import find_cues

if TYPE_CHECKING:
    from tetris_tui.play.run import GameRun
    from tetris_tui.play.session import Session

if sys.platform == "win32":
    _WINDOWS_FLAGS = subprocess.CREATE_NO_WINDOW
else:
    _WINDOWS_FLAGS = 0

_HAS_STOPPED = "Silent: the sound's process has stopped"


class Speaker:
    """Plays the sounds of the session that it follows, while `run` is running."""

    def __init__(self, volume: int) -> None:
        self.volume = volume
        self._pipe: asyncio.StreamWriter | None = None
        self._last_seen: tuple[GameRun, Game, int] | None = None

    async def run(self, *, plays_sample: bool = False) -> str:
        """Keep the process until this is cancelled. If it ends by itself, return the reason."""
        try:
            process = await _start_worker()
        except OSError:
            return _HAS_STOPPED
        assert process.stdin and process.stdout
        try:
            answer = (await process.stdout.readline()).decode(errors="replace")
            if answer.isspace():
                self._pipe = process.stdin
                if plays_sample:
                    self.play_sample()
            await process.wait()
            return answer.strip() or _HAS_STOPPED
        finally:
            self._pipe = None
            process.stdin.close()
            if process.returncode is None:
                process.kill()
            await process.wait()

    def play(self, *cues: str) -> None:
        """Send sounds without waiting. If the process is not reading, they are dropped."""
        pipe = self._pipe
        if cues and pipe and not pipe.is_closing() and not pipe.transport.get_write_buffer_size():
            pipe.write("".join([f"{self.volume} {cue}\n" for cue in cues]).encode())

    def play_sample(self) -> None:
        self.play("lock", "clear 2")

    def follow(self, session: "Session", countdown: int) -> None:
        """Play the sounds for whatever has changed in a session since the last call."""
        run, game = session.run, session.game
        last_run, last_game, last_countdown = self._last_seen or (None, game, 0)
        self._last_seen = run, game, countdown
        if run is not last_run:  # a game that is continued has not just made its last move
            last_game, last_countdown = game, 0
        if countdown != last_countdown and not session.is_paused:
            self.play("count" if countdown else "go")
        self.play(*find_cues(last_game, game))


async def _start_worker() -> asyncio.subprocess.Process:
    return await asyncio.create_subprocess_exec(
        sys.executable,
        "-P",  # a file in the player's folder must not stand in for a module
        "-m",
        "tetris_tui.sound.worker",
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        start_new_session=True,  # Ctrl+C and Ctrl+Z are for the game to handle
        creationflags=_WINDOWS_FLAGS,
    )
