"""The person who is playing: their name, settings and records, and what they may do."""

import getpass
import os
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING

from tetris_tui.background import Background
from tetris_tui.bot.process import BotPool
from tetris_tui.formats.replay.values import Replay, Track
from tetris_tui.formats.text import label
from tetris_tui.play.clock import TimeSource
from tetris_tui.play.config import GameConfig
from tetris_tui.play.stopwatch import Stopwatch
from tetris_tui.settings import file as settings_file
from tetris_tui.settings.values import Settings
from tetris_tui.storage import places
from tetris_tui.storage.client import new_worker
from tetris_tui.storage.measures import Measured
from tetris_tui.storage.player_storage import PlayerStorage

if TYPE_CHECKING:
    from tetris_tui.play.run import GameRun
    from tetris_tui.storage.notes import Note


def measure(replay: Replay) -> Measured:
    """Work out the figures of a game that is being kept."""
    from tetris_tui.training import meter  # the menu does not need it

    return meter.measure(replay)


class Player(ABC):
    """A person at this machine, or on a connection to a server."""

    storage: PlayerStorage
    bot_pool: BotPool
    is_online = False
    """Whether the player is in a server's lobby."""
    is_remote = False
    """Whether this process is the server's, so that its files and keys are not the player's."""

    def __init__(self) -> None:
        self.settings = Settings()
        self.background = Background()
        self.stopwatch = Stopwatch()
        self.time_source: TimeSource = self.stopwatch
        """The source of real time for the player's games. A test sets its own."""
        self.tips_due: set[Note] | None = None
        """The tips for a first game that the player has not seen. None until that is read."""
        self.unheard: list[str] = []
        self._listener: Callable[[str], object] | None = None

    @property
    @abstractmethod
    def name(self) -> str: ...

    @abstractmethod
    async def change_settings(self, settings: Settings) -> None:
        """Use these settings from now on, and keep them for next time."""

    async def rename(self, name: str) -> None:
        """Go by this name from now on. A server may give another, or refuse it."""
        await self.change_settings(self.settings.with_value("name", name))

    def new_run(self, config: GameConfig, so_far: Track | None = None) -> "GameRun":
        from tetris_tui.play.run import GameRun  # the menu does not need it

        half_turns = self.settings.finesse_180
        return GameRun(config, so_far, half_turns=half_turns, time_source=self.time_source)

    async def leave(self) -> None:
        """Finish all that must not be lost when the App ends."""
        await self.storage.flush()

    def listen(self, listener: Callable[[str], object] | None) -> None:
        """Pass the player's messages to this function, starting with those that are waiting."""
        self._listener = listener
        while listener and self.unheard:
            listener(self.unheard.pop(0))

    def tell(self, message: str) -> None:
        """Show a message, from any thread. While no App listens, it waits in `unheard`."""
        if listener := self._listener:
            listener(message)
        else:
            self.unheard.append(message)


class LocalPlayer(Player):
    """The person at this machine, with the files in their own folders."""

    def __init__(self) -> None:
        super().__init__()
        self._worker = new_worker()
        self._config = places.config_file()
        self._saving_failed = False
        self.storage = PlayerStorage(
            places.database_file(), self.tell, measure, worker=self._worker
        )
        self.bot_pool = BotPool()
        if os.path.lexists(self._config):
            self.settings, mistakes = settings_file.load(self._config)
            if mistakes:
                self.tell(_describe_mistakes(mistakes))

    @property
    def name(self) -> str:
        try:
            return self.settings.name or label(getpass.getuser()) or "player"
        except (KeyError, OSError):  # a user with no entry in the password file
            return "player"

    async def change_settings(self, settings: Settings) -> None:
        self._worker.submit(self._save, self.settings, settings)
        self.settings = settings

    def _save(self, old: Settings, new: Settings) -> None:
        try:
            settings_file.save(self._config, old, new)
        except ValueError as error:
            if not self._saving_failed:
                self._saving_failed = True
                self.tell(f"{error}\nChanges last until you quit.")


def _describe_mistakes(mistakes: tuple[str, ...]) -> str:
    if len(mistakes) == 1:
        return f"{mistakes[0]}\nPlaying without that."
    return f"{mistakes[0]}\nPlaying without that, and more: `tetris-tui config` lists them."
