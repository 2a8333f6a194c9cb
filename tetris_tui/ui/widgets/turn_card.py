"""All that the player could see of one reviewed piece, besides the well."""

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widgets import Label

from tetris_tui.engine.game import Game
from tetris_tui.ui.drawing.marks import OPEN
from tetris_tui.ui.theme.look import look_of
from tetris_tui.ui.widgets.blocks import Blocks
from tetris_tui.ui.widgets.labels import styled
from tetris_tui.ui.widgets.previews import marks_of

_COLUMNS_FOR_BLOCKS = 50
_COLUMNS_A_CELL = 2


class TurnCard(VerticalGroup):
    """The piece in play, the hold, the queue and any garbage, under the piece's number and time."""

    def __init__(self) -> None:
        super().__init__()
        self._in_play = PieceRow("NOW")
        self._hold = PieceRow("HOLD")
        self._queue = PieceRow("NEXT")
        self._garbage = Label()
        self._moment = Label()

    def compose(self) -> ComposeResult:
        yield self._moment
        yield HorizontalGroup(self._in_play, self._hold)
        yield self._queue
        yield self._garbage

    def on_resize(self) -> None:
        self.set_class(self.size.width >= _COLUMNS_FOR_BLOCKS, "wide")

    def show(self, game: Game, moment: str) -> None:
        self._in_play.show(game.piece.kind if game.piece else "", game)
        self._hold.show(game.hold or "", game)
        self._queue.show(game.previews, game)
        self._garbage.update(styled(("GARBAGE ", "dim"), (str(game.incoming_rows), "bad")))
        self._garbage.display = game.incoming_rows > 0
        self._moment.update(styled((moment, "strong")))


class PieceRow(HorizontalGroup):
    """A label and some pieces. The stylesheet shows either their blocks or their letters."""

    def __init__(self, label: str) -> None:
        super().__init__()
        self._label = Label(label, classes="label")
        self._letters = Label(classes="letters")
        self._blocks = Blocks()

    def compose(self) -> ComposeResult:
        yield from (self._label, self._letters, self._blocks)

    def show(self, kinds: str, game: Game) -> None:
        self.display = bool(kinds)
        if not kinds:
            return
        look = look_of(self.app)
        letters = (Content.styled(kind, look.letter_style(kind)) for kind in kinds)
        self._letters.update(Content(" ").join(letters))
        pieces = [marks_of(game.rules.new_piece(kind).offsets, kind, OPEN) for kind in kinds]
        rows = tuple(OPEN.join(parts) for parts in zip(*pieces, strict=True))
        self._blocks.marks = rows
        self._blocks.level = game.level
        self._blocks.styles.width = _COLUMNS_A_CELL * len(rows[0])
