"""What is remembered of a game, so that it need not be played through again."""

from collections.abc import Sequence
from enum import StrEnum
from operator import attrgetter
from typing import Literal

import msgspec
from msgspec import Struct


class RoundCounts(Struct, array_like=True, gc=False):
    """The things counted for one player in one round, or in several. Times are game time."""

    rounds: int = 0
    time: int = 0
    pieces: int = 0
    attack: int = 0
    """The rows of attack made, including those that cancelled garbage."""
    dug: int = 0
    """The rows of garbage cleared."""

    opener_time: int = 0
    opener_pieces: int = 0
    opener_attack: int = 0
    early_pieces: int = 0
    """The pieces placed out of the first two bags."""
    early_attack: int = 0

    clears: int = 0
    difficult_clears: int = 0
    digging_attack: int = 0
    """The attack of the clears that took garbage."""
    stacking_lines: int = 0
    """The rows of the clears that took none."""
    pieces_over_garbage: int = 0
    """The pieces that were placed while there was garbage in the well."""

    t_pieces: int = 0
    t_spins: int = 0
    i_pieces: int = 0
    tetrises: int = 0
    surges: int = 0
    surge_lengths: int = 0
    misdrops: int = 0

    # The rows received, by the size of their attack.
    clean_rows: int = 0
    clean_cancelled: int = 0
    clean_risen: int = 0
    cheese_rows: int = 0
    cheese_cancelled: int = 0
    cheese_risen: int = 0


def add_up(counts: Sequence[RoundCounts]) -> RoundCounts:
    """Return the sums of several rounds' counts."""
    fields = RoundCounts.__struct_fields__
    return RoundCounts(*(sum(map(attrgetter(field), counts)) for field in fields))


class Death(StrEnum):
    """Why a round was lost. docs/insights.md defines each."""

    SURGE_CONFLICT = "surge conflict"
    SURGE_SPIKE = "surge spike"
    CHEESE_SPIKE = "cheese spike"
    SPIKE = "spike"
    CHEESE_PRESSURE = "cheese pressure"
    PRESSURE = "pressure"
    GAVE_UP = "gave up"


class SideSummary(Struct, array_like=True, gc=False):
    """One player's side of one round."""

    name: str
    counts: RoundCounts
    death: Death | None
    """None for the winner."""
    opener: str
    """The opener's name in the library, or "" if it was none of those."""
    wells: tuple[int, ...]
    """How many pieces left the well in each column."""


class GameSummary(Struct):
    """A match, a round of one of our own matches, or a solo game."""

    version: Literal[1]
    """Raise it with any change to what is counted. Stored games are then counted again."""
    title: str
    """The kind of game, such as "TETR.IO versus"."""
    names: list[str]
    """The players whom the game names."""
    rounds: list[tuple[SideSummary, SideSummary]]
    """The rounds, with the sides in the file's order. Only a game between two players has any."""
    continues_match: bool = False
    """Whether someone had already won a round when the game began."""
    sprint_time: int | None = None
    """The time of a finished sprint of 40 lines."""


_decoder = msgspec.json.Decoder(GameSummary)


def write_summary(summary: GameSummary) -> str:
    return msgspec.json.encode(summary).decode()


def read_summary(text: str) -> GameSummary | None:
    """Read a stored summary. Return None if it is damaged or of another version."""
    try:
        return _decoder.decode(text)
    except msgspec.DecodeError:
        return None
