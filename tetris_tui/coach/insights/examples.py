"""Positions from a player's games that show a weakness."""

import zlib
from collections.abc import Iterable
from enum import StrEnum

import msgspec
from msgspec import Struct

from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Cell, Piece
from tetris_tui.rules.league import LEAGUE


class SkillName(StrEnum):
    """The skills in which a player is compared with their opponents. The words are stored."""

    T_SPINS = "t_spins"
    DIGGING = "digging"
    MISDROPS = "misdrops"
    SPEED = "speed"
    OPENER = "opener"
    BACK_TO_BACK = "back_to_back"
    CANCELLING = "cancelling"


class Example(Struct, array_like=True, gc=False):
    """One placement that shows a weakness."""

    skill: SkillName
    clarity: float
    """How plainly it shows it, for comparing examples of one skill."""
    words: str
    piece_number: int
    """The piece's place in the round, from 1."""
    board: tuple[str, ...]
    """The stack before the piece, floor first."""
    kind: str
    cells: tuple[Cell, ...]
    better: tuple[Cell, ...] = ()
    """The cells of a better placement, if one is known."""
    is_reviewed: bool = False
    """Whether a review found it. The others are found without a search."""
    round_index: int = 0
    side: int = 0

    @property
    def is_steered(self) -> bool:
        """Whether the piece lies anywhere but straight below where it spawned.

        The pieces of a player who is away, or who is giving up, all fall straight down.
        """
        spawned = LEAGUE.new_piece(self.kind)
        bottom = min(y for _, y in self.cells)
        return spawned.moved(0, bottom - spawned.bottom).cells != frozenset(self.cells)


def make_example(
    skill: SkillName,
    clarity: float,
    words: str,
    before: Game,
    played: Piece,
    better: Piece | None = None,
) -> Example:
    """Make an example from the game just before a piece locked."""
    return Example(
        skill,
        clarity,
        words,
        piece_number=before.tally.pieces + 1,
        board=before.board.rows,
        kind=played.kind,
        cells=tuple(sorted(played.cells)),
        better=tuple(sorted(better.cells)) if better else (),
    )


def pick_clearest(examples: Iterable[Example], count: int) -> list[Example]:
    """Return that many of the clearest examples of each skill."""
    ranked = sorted(examples, key=lambda example: -example.clarity)
    picked = []
    for skill in SkillName:
        picked += [example for example in ranked if example.skill is skill][:count]
    return picked


def write_examples(examples: list[Example]) -> bytes:
    return zlib.compress(msgspec.json.encode(examples))


def read_examples(data: bytes) -> list[Example]:
    """Read stored examples. Damaged ones give an empty list."""
    try:
        return msgspec.json.decode(zlib.decompress(data), type=list[Example])
    except (zlib.error, msgspec.DecodeError):
        return []
