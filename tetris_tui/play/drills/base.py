"""What the drills have in common: dealing tries, saying how one stands, and keeping marks."""

import asyncio
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from tetris_tui.engine.rng import Rng
from tetris_tui.formats.diagram import Diagram
from tetris_tui.play.config import GameConfig
from tetris_tui.play.searcher import Seeker
from tetris_tui.play.session import Restarter
from tetris_tui.play.status import Lesson, Tone
from tetris_tui.rules.setup import Setup
from tetris_tui.search.progress import Search
from tetris_tui.storage.drills import DrillKey, DrillStats

T = TypeVar("T")

LOOK = 1.2
"""Seconds for which a try that has ended stays in sight."""
DEALING = "Dealing…"
_NO_BOT = "That needs a bot, and none is free."


class Drill(Seeker, Restarter):
    """Tries are counted, and never kept as games."""

    def __init__(self, config: GameConfig, marks: dict[DrillKey, DrillStats], item: str) -> None:
        self._config, self._marks = config, marks
        self._rules = config.setup.start().rules
        self._subject = DrillKey(config.setup.mode, config.setup.option("rules"), item)
        self._rng = Rng.stream(config.setup.seed, "lesson")

    @property
    def warning(self) -> str:
        return ""

    @abstractmethod
    def next(self) -> None:
        """Go on to something new."""

    @abstractmethod
    def help(self) -> None:
        """Answer the hint key."""

    def undo(self) -> None:
        """Take back a piece, if the drill allows that."""

    @property
    def can_discard(self) -> bool:
        return False

    def discard(self) -> None:
        """Never deal this one again, if the drill allows that."""

    async def aim_at(self, fumen: str) -> None:
        """Raises `ValueError`."""
        raise ValueError("A fumen can be pasted into practice, the editor or the opener drill.")

    def opened(self) -> None:
        self.session.begin(self.session.player.new_run(self._config))
        self._freeze(DEALING, Tone.PLAIN)
        self.next()

    def _seed(self) -> int:
        seed, self._rng = self._rng.below(2**48)
        return seed

    async def _dealt(self, start: Callable[[], Search[T]], after: float) -> T:
        """No sooner than `after` so many seconds."""
        if not after:
            self._freeze(DEALING, Tone.PLAIN)
        found, _ = await asyncio.gather(self._find(start), asyncio.sleep(after))
        return found

    def _begin(self, diagram: Diagram, seed: int) -> None:
        session, old = self.session, self._config.setup
        setup = Setup.of(
            old.mode, seed, dict(old.options), diagram.queue, diagram.board, diagram.hold
        )
        session.show(is_frozen=False, hint=None, outline=frozenset(), target=frozenset())
        run = session.player.new_run(replace(self._config, setup=setup))
        session.begin(run, paused=session.status.is_paused)

    def _say(
        self, verdict: str, tone: Tone = Tone.PLAIN, remark: str = "", *, is_banner: bool = False
    ) -> None:
        marks = self._marks.get(self._subject, DrillStats())
        self.session.show(lesson=Lesson(self._subject, marks, verdict, tone, remark, is_banner))

    def _freeze(self, verdict: str, tone: Tone, remark: str = "") -> None:
        self.session.show(is_frozen=True, hint=None, outline=frozenset())
        self._say(verdict, tone, remark, is_banner=True)

    def _mark(self, merit: int | None) -> None:
        self._marks[self._subject] = self._marks.get(self._subject, DrillStats()).after(merit)
        self.session.player.archive.note_try(self._subject, merit)

    def _had_no_bot(self) -> None:
        is_frozen = self.session.status.is_frozen
        self._say("Not dealt" if is_frozen else "Unknown", remark=_NO_BOT, is_banner=is_frozen)
