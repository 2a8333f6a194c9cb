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
"""How often a missed target must be hit at the first try before it is dropped."""


@dataclass(frozen=True, slots=True, kw_only=True)
class FinesseDeck:
    """The state of the finesse drill: its target, its score and the targets to revise."""

    target: Piece
    """The placement to make, resting on the floor of an empty board."""
    hits: int = 0
    misses: int = 0
    streak: int = 0
    is_retry: bool = False
    to_revise: tuple[Piece, ...] = ()
    """The missed targets, each once for every revision that is still to come."""
    placements: tuple[Piece, ...] = field(repr=False)
    rng: Rng

    @classmethod
    def of(cls, rules: RuleSet, seed: int) -> "FinesseDeck":
        placements = _list_placements(rules)
        index, rng = Rng.stream(seed, "drill").below(len(placements))
        return cls(target=placements[index], placements=placements, rng=rng)

    def after_try(self, correct: bool) -> "FinesseDeck":
        """Return the deck after a try: the same target after a miss, and another after a hit."""
        to_revise = list(self.to_revise)
        if not correct:
            to_revise += [self.target] * (_REVISIONS - to_revise.count(self.target))
            return replace(
                self, misses=self.misses + 1, streak=0, is_retry=True, to_revise=tuple(to_revise)
            )
        if self.target in to_revise and not self.is_retry:
            to_revise.remove(self.target)

        roll, rng = self.rng.below(_REVISION_ODDS)
        choices = [piece for piece in to_revise if piece != self.target] if roll == 0 else []
        if not choices:
            choices = [piece for piece in self.placements if piece != self.target]
        index, rng = rng.below(len(choices))
        return replace(
            self,
            target=choices[index],
            hits=self.hits + 1,
            streak=self.streak + 1,
            is_retry=False,
            to_revise=tuple(to_revise),
            rng=rng,
        )


def _list_placements(rules: RuleSet) -> tuple[Piece, ...]:
    """List every different placement on the floor of an empty board."""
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
