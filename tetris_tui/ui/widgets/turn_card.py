"""One reviewed piece: its verdict, and all that the player could see besides the well."""

from textual.reactive import var

from tetris_tui.engine.game import Game
from tetris_tui.ui.drawing.lines import Line, Paragraph, line, paragraph, side_by_side
from tetris_tui.ui.drawing.marks import OPEN
from tetris_tui.ui.drawing.well import drawing
from tetris_tui.ui.widgets.canvas import Canvas
from tetris_tui.ui.widgets.previews import marks_of

_COLUMNS_FOR_BLOCKS = 50


class TurnCard(Canvas):
    shown: var[tuple[Game, tuple[Paragraph, ...]] | None] = var(None, init=False)

    watch_shown = Canvas.show_changes

    def draw(self) -> list[Line]:
        if self.shown is None:
            return []
        game, words = self.shown
        in_play, rows = game.piece.kind if game.piece else "", game.incoming_rows
        garbage = (("GARBAGE ", "dim"), (str(rows), "bad")) if rows else ()
        first = [self._pieces("NOW", in_play, game), self._pieces("HOLD", game.hold or "", game)]
        return [
            *side_by_side([*filter(lambda it: it[0], first), ([garbage], 0)]),
            *self._pieces("NEXT", game.previews, game)[0],
            (),
            *(it for each in words for it in paragraph(each.text, self.columns, each.role)),
        ]

    def _pieces(self, label: str, kinds: str, game: Game) -> tuple[list[Line], int]:
        """With their width. In a narrow card they are letters."""
        if not kinds:
            return [], 0
        blocks: list[tuple[list[Line], int]] = [([line(label, "dim")], 5)]
        for kind in kinds:
            if self.columns < _COLUMNS_FOR_BLOCKS:
                blocks.append(([line(kind, f"piece-{kind}")], 2))
            else:
                marks = marks_of(game.rules.new_piece(kind).offsets, kind, OPEN)
                blocks.append(([*drawing(self.look.cells(game.level), marks, 2), ()], 9))
        return side_by_side(blocks), sum(width for _, width in blocks) + 2
