"""The rules of Liam McLennan's React and Redux Tetris: 20 by 15, and five shapes."""

from tetris_tui.engine.actions import Action
from tetris_tui.engine.board import Board
from tetris_tui.engine.clears import Clear
from tetris_tui.engine.lock_rules import OnContact
from tetris_tui.engine.piece import Piece, Shape
from tetris_tui.engine.rng import Rng
from tetris_tui.engine.ruleset import Dealing, Gravity, RuleSet, Scoring
from tetris_tui.engine.turning import Turning

_AWARDS = (0, 40, 100, 300, 1200)

# Each picture hangs from its top left corner.
_SHAPES = (
    Shape.drawn("O", "XX/XX"),
    Shape.drawn("I", "X/X/X/X ..../XXXX"),
    Shape.drawn("T", "XXX/.X. .X/XX/.X .X./XXX X./XX/X."),
    Shape.drawn("L", "XXX/X.. XX/.X/.X ..X/XXX X./X./XX"),
    Shape.drawn("Z", "XX./.XX .X/XX/X."),
)


def _deal(rng: Rng, kinds: str, last: str) -> tuple[str, Rng]:
    index, rng = rng.below(len(kinds))
    return kinds[index], rng


def _score(score: int, clear: Clear, level_before: int, level_after: int) -> int:
    return score + _AWARDS[clear.size]


def _reaches_the_top_row(before: Board, piece: Piece, after: Board) -> bool:
    return len(after.rows) == after.height


ORIGINAL = RuleSet(
    name="original",
    width=20,
    height=15,
    visible_height=15,
    lacks=frozenset({Action.HOLD, Action.ROTATE_CCW, Action.ROTATE_180}),
    dealing=Dealing(deal=_deal, spawn=(9, 14)),
    turning=Turning(_SHAPES),
    gravity=Gravity((500_000,)),
    locking=OnContact(),
    scoring=Scoring(_score),
    tops_out=_reaches_the_top_row,
)
