"""The figures by which players measure a game. docs/figures.md defines each."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.game import Game

SPLIT_LINES = 10


@dataclass(frozen=True, slots=True)
class Counts:
    """The things counted during a game that a `Game` does not keep itself."""

    keys: int = 0
    holds: int = 0
    judged: int = 0
    """The pieces whose finesse could be judged."""
    faults: int = 0
    best_back_to_back: int = 0
    drought: int = 0
    """The pieces since the last I."""
    longest_drought: int = 0
    burn: int = 0
    """The lines cleared since the last tetris."""
    kinds: tuple[int, ...] = ()
    """The pieces of each kind, in the rule set's order."""
    transition: int | None = None
    """The score when the level first rose."""
    splits: tuple[int, ...] = ()
    """The game time at each tenth line of a race."""


@dataclass(frozen=True, slots=True)
class Figures:
    """A game's totals, and the ratios made of them. A ratio is None if its divisor is 0."""

    time: int
    score: int
    lines: int
    pieces: int
    attack: int
    sent: int
    received: int
    dug: int
    tetrises: int
    best_combo: int
    counts: Counts

    @classmethod
    def of(cls, game: Game, counts: Counts) -> "Figures":
        """Measure a game. While it goes on, the time is that of its last lock."""
        tally = game.tally
        last_lock_time = game.last_lock.at if game.last_lock else 0
        received = tally.risen + tally.cancelled + game.incoming_rows
        return cls(
            time=game.now if game.is_over else last_lock_time,
            score=game.score,
            lines=game.lines,
            pieces=tally.pieces,
            attack=tally.attack,
            sent=tally.sent,
            received=0 if game.goal.garbage_shown else received,  # a dig's rows are no attack
            dug=tally.dug,
            tetrises=dict(tally.clears).get("TETRIS", 0),
            best_combo=tally.best_combo,
            counts=counts,
        )

    @classmethod
    def total(cls, rounds: Sequence["Figures"]) -> "Figures":
        """Add up the rounds of a match. The counts that only solo modes show are left out."""
        counts = [figures.counts for figures in rounds]
        return cls(
            time=sum(figures.time for figures in rounds),
            score=sum(figures.score for figures in rounds),
            lines=sum(figures.lines for figures in rounds),
            pieces=sum(figures.pieces for figures in rounds),
            attack=sum(figures.attack for figures in rounds),
            sent=sum(figures.sent for figures in rounds),
            received=sum(figures.received for figures in rounds),
            dug=sum(figures.dug for figures in rounds),
            tetrises=sum(figures.tetrises for figures in rounds),
            best_combo=max(figures.best_combo for figures in rounds),
            counts=Counts(
                keys=sum(count.keys for count in counts),
                holds=sum(count.holds for count in counts),
                judged=sum(count.judged for count in counts),
                faults=sum(count.faults for count in counts),
                best_back_to_back=max(count.best_back_to_back for count in counts),
            ),
        )

    @property
    def pieces_a_second(self) -> float | None:
        return _ratio(self.pieces * SECOND, self.time)

    @property
    def keys_a_piece(self) -> float | None:
        return _ratio(self.counts.keys, self.pieces)

    @property
    def finesse(self) -> float | None:
        return _ratio(100 * (self.counts.judged - self.counts.faults), self.counts.judged)

    @property
    def points_a_piece(self) -> float | None:
        return _ratio(self.score, self.pieces)

    @property
    def attack_a_minute(self) -> float | None:
        return _ratio(self.attack * 60 * SECOND, self.time)

    @property
    def attack_a_piece(self) -> float | None:
        return _ratio(self.attack, self.pieces)

    @property
    def vs_score(self) -> float | None:
        return _ratio((self.attack + self.dug) * 100 * SECOND, self.time)

    @property
    def tetris_rate(self) -> float | None:
        return _ratio(100 * 4 * self.tetrises, self.lines)

    @property
    def burned(self) -> int:
        return self.lines - 4 * self.tetrises


def _ratio(count: int, whole: int) -> float | None:
    return count / whole if whole else None


def write(figures: Figures) -> str:
    """Write figures as JSON, for storing."""
    return json.dumps(asdict(figures), separators=(",", ":"))


def read(text: object) -> Figures | None:
    """Read stored figures. Return None for anything that `write` did not make."""
    import msgspec  # late, since a game is measured long before any stored figures are read

    try:
        return msgspec.json.decode(str(text), type=Figures)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
