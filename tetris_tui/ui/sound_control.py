"""Starting and stopping the sound as the volume setting says."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from tetris_tui.terminal.app import TerminalApp

if TYPE_CHECKING:
    from tetris_tui.play.session import Session
    from tetris_tui.sound.speaker import Speaker

_SECONDS_BEFORE_STARTING = 0.05
"""The first screen is painted before another process competes for the processor."""
_WORKER_GROUP = "sound"


class SoundControl:
    """Keeps a `Speaker` running while the volume is on. Until then, it imports no sound."""

    def __init__(self, app: TerminalApp, tell_why_silent: Callable[[str], None]) -> None:
        """`tell_why_silent` hears why there is no sound with the volume on, or an empty string."""
        self.speaker: Speaker | None = None
        self._app = app
        self._tell_why_silent = tell_why_silent
        self._volume = 0
        self._session: Session | None = None
        self._countdown = 0

    def start_soon(self, volume: int) -> None:
        """Begin with the volume that the player had set, once the App has started."""
        self._volume = volume
        if volume:
            self._app.set_timer(_SECONDS_BEFORE_STARTING, self._use_volume)

    def set_volume(self, volume: int) -> None:
        """Change the volume, and play a sample by which the player can judge it."""
        self._volume = volume
        self._use_volume(plays_sample=True)

    def follow(self, session: "Session | None", countdown: int = 0) -> None:
        """Play the sounds for whatever has changed in the session, if there is one."""
        self._session = session
        self._countdown = countdown
        if self.speaker and session:
            self.speaker.follow(session, countdown)

    def _use_volume(self, *, plays_sample: bool = False) -> None:
        app = self._app
        if not self._volume:
            app.workers.cancel_group(app, _WORKER_GROUP)
            self.speaker = None
            self._tell_why_silent("")
        elif app.is_web or (app.transport and app.transport.share):
            self._tell_why_silent("Silent: a server plays no sound")
        elif self.speaker is None:
            from tetris_tui.sound.speaker import Speaker

            self.speaker = Speaker(self._volume)
            # The session's next move needs a game to be compared with.
            self.follow(self._session, self._countdown)
            app.run_worker(self._run(self.speaker, plays_sample), group=_WORKER_GROUP)
        elif self._volume != self.speaker.volume:
            self.speaker.volume = self._volume
            self.speaker.play_sample()

    async def _run(self, speaker: "Speaker", plays_sample: bool) -> None:
        self._tell_why_silent("")
        self._tell_why_silent(await speaker.run(plays_sample=plays_sample))
        self.speaker = None  # the next change of a setting tries again
