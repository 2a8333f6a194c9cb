"""The finesse drill: one target placement after another, with missed ones coming back."""

from dataclasses import dataclass, field, replace

from tetris_tui.engine.board import Board
from tetris_tui.engine.piece import Facing, Piece
from tetris_tui.engine.rng import Rng
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.training.finesse import Footprint, footprint

_REVISION_ODDS = 3
"""One target in this many is a missed one, while there are any."""
_REVISIONS = 2
"""How often a missed target must be hit at the first try to be learnt."""


@dataclass(frozen=True, slots=True, kw_only=True)
class FinesseDeck:
    target: Piece
    """Resting on the floor of an empty board."""
    hits: int = 0
    misses: int = 0
    streak: int = 0
    is_retry: bool = False
    owed: tuple[Piece, ...] = ()
    """The missed targets, each once for every revision that is still to come."""
    placements: tuple[Piece, ...] = field(repr=False)
    rng: Rng

    @classmethod
    def of(cls, rules: RuleSet, seed: int) -> "FinesseDeck":
        placements = _placements(rules)
        index, rng = Rng.stream(seed, "drill").below(len(placements))
        return cls(target=placements[index], placements=placements, rng=rng)

    def answered(self, correct: bool) -> "FinesseDeck":
        """The drill after a try: the same target after a miss, and another after a hit."""
        owed = list(self.owed)
        if not correct:
            owed += [self.target] * (_REVISIONS - owed.count(self.target))
            return replace(self, misses=self.misses + 1, streak=0, is_retry=True, owed=tuple(owed))
        if self.target in owed and not self.is_retry:
            owed.remove(self.target)

        roll, rng = self.rng.below(_REVISION_ODDS)
        choices = [it for it in owed if it != self.target] if roll == 0 else []
        choices = choices or [it for it in self.placements if it != self.target]
        index, rng = rng.below(len(choices))
        return replace(
            self,
            target=choices[index],
            hits=self.hits + 1,
            streak=self.streak + 1,
            is_retry=False,
            owed=tuple(owed),
            rng=rng,
        )


def _placements(rules: RuleSet) -> tuple[Piece, ...]:
    board = Board(rules.width, rules.height)
    found: dict[Footprint, Piece] = {}
    for shape in rules.turning.shapes:
        for facing in Facing:
            # A pivot need not be one of the piece's cells, so it may be outside the well.
            for x in range(-2, rules.width + 2):
                piece = Piece(shape, x, 0, facing)
                piece = piece.moved(0, -piece.bottom)
                if board.fits(piece):
                    found.setdefault(footprint(piece), piece)
    return tuple(found.values())
