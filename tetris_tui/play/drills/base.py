"""What the training room's drills share: dealing tries, giving verdicts and keeping marks.

A drill's *marks* are the player's `DrillStats` in it: their tries, passes and times.
"""

import asyncio
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from tetris_tui.engine.rng import Rng
from tetris_tui.formats.diagram import Diagram
from tetris_tui.play.config import GameConfig
from tetris_tui.play.player import Player
from tetris_tui.play.searcher import SearchingSession
from tetris_tui.play.status import DrillState, ShownHint, Tone
from tetris_tui.rules.setup import Setup
from tetris_tui.search.progress import Search
from tetris_tui.storage.drills import DrillKey, DrillStats

T = TypeVar("T")

SECONDS_BETWEEN_TRIES = 1.2
"""A try that has ended stays in sight for this long."""
DEALING = "Dealing…"


class Drill(SearchingSession):
    """A session of short tries, which are counted and never kept as games."""

    state: DrillState

    def __init__(
        self, player: Player, config: GameConfig, marks: dict[DrillKey, DrillStats], item: str
    ) -> None:
        """`item` names what is drilled, such as one opener. Marks are kept for each item."""
        self.subject = DrillKey(config.setup.mode, config.setup.option("rules"), item)
        super().__init__(player, DrillState(self.subject, DrillStats()))
        self.config = config
        self.rules = config.setup.start().rules
        self._marks = marks
        # Under another name for the stream, a seed would deal other tries.
        self._rng = Rng.stream(config.setup.seed, "lesson")

    def open(self) -> None:
        self.begin(self.player.new_run(self.config))
        self.freeze(DEALING)
        self.deal_next()

    @property
    def is_frozen(self) -> bool:
        return self.state.is_frozen

    # The drill's keys

    @abstractmethod
    def deal_next(self) -> None:
        """Go on to something new."""

    @abstractmethod
    def ask_for_hint(self) -> None:
        """Answer the hint key."""

    def undo(self) -> None:
        """Take back a piece, if the drill allows that."""

    @property
    def can_discard(self) -> bool:
        return False

    def discard(self) -> None:
        """Remove this position for good, if the drill allows that."""

    async def open_fumen(self, text: str) -> None:
        """Drill the shape in a pasted fumen. Raises `ValueError`."""
        raise ValueError("A fumen can be pasted into practice, the editor or the opener drill.")

    # Dealing

    def next_seed(self) -> int:
        seed, self._rng = self._rng.below(2**48)
        return seed

    async def find_deal(self, search: Callable[[], Search[T]], delay: float) -> T:
        """Search for the next position, and return it no sooner than `delay` seconds from now."""
        if not delay:
            self.freeze(DEALING)
        deal, _ = await asyncio.gather(self.find(search), asyncio.sleep(delay))
        return deal

    def begin_try(self, diagram: Diagram, seed: int) -> None:
        mode = self.config.setup.mode
        options = dict(self.config.setup.options)
        setup = Setup.of(mode, seed, options, diagram.queue, diagram.board, diagram.hold)
        self.set_state(replace(self.state, is_frozen=False, hint=None, target=frozenset()))
        self.begin(self.player.new_run(replace(self.config, setup=setup)), paused=self.is_paused)

    # Marks

    def marks_in(self, subject: DrillKey) -> DrillStats:
        return self._marks.get(subject, DrillStats())

    def mark_try(self, merit: int | None) -> None:
        """Count a try. A higher merit is better, and None is a miss."""
        self._marks[self.subject] = self.marks_in(self.subject).after(merit)
        self.player.storage.drills.add_try(self.subject, merit)

    # What the player is shown

    def say(
        self, verdict: str, tone: Tone = Tone.PLAIN, remark: str = "", *, banner: bool = False
    ) -> None:
        state = replace(
            self.state,
            subject=self.subject,
            marks=self.marks_in(self.subject),
            verdict=verdict,
            tone=tone,
            remark=remark,
            has_banner=banner,
        )
        self.set_state(state)

    def freeze(self, verdict: str, tone: Tone = Tone.PLAIN, remark: str = "") -> None:
        """Lock the keys, and write a verdict over the well."""
        self.set_state(replace(self.state, is_frozen=True, hint=None, outline=frozenset()))
        self.say(verdict, tone, remark, banner=True)

    def show_hint(self, hint: ShownHint | None) -> None:
        self.set_state(replace(self.state, hint=hint))

    def show_progress(self, fraction: float | None) -> None:
        self.set_state(replace(self.state, search_progress=fraction))

    def on_no_bot(self) -> None:
        verdict = "Not dealt" if self.is_frozen else "Unknown"
        self.say(verdict, remark="That needs a bot, and none is free.", banner=self.is_frozen)
