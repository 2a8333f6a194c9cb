"""Several opponents' wells, as large as they fit, or else a bar for each."""

from textual.reactive import var

from tetris_tui.engine.game import Outcome
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.play.status import Opponent
from tetris_tui.ui.drawing.lines import Line, figure, fitted, line, side_by_side
from tetris_tui.ui.drawing.picture import PieceFit, fit_piece, padded, with_piece
from tetris_tui.ui.drawing.well import Well, lines_for
from tetris_tui.ui.widgets.canvas import Canvas

_LARGEST_CELL = 4


class OpponentsWidget(Canvas):
    rivals: var[tuple[Opponent, ...]] = var((), init=False)
    is_hidden = var(False, init=False)

    def __init__(self, rules: RuleSet) -> None:
        super().__init__()
        self._rule_set = rules

    watch_rivals = watch_is_hidden = Canvas.show_changes

    def draw(self) -> list[Line]:
        rules, rivals, step = self._rule_set, self.rivals, self.look.cells().step
        for cell in (*range(_LARGEST_CELL, 1, -step), 1):
            width, height = cell * rules.width + 3, lines_for(rules.visible_height, cell) + 1
            across = (self.columns + 1) // width
            if across and -(-len(rivals) // across) * height <= self.rows:
                rows = (rivals[start : start + across] for start in range(0, len(rivals), across))
                return [
                    it
                    for row in rows
                    for it in side_by_side((self._well(one, cell), width) for one in row)
                ]
        return [row for rival in rivals for row in self._bar(rival)]

    def _well(self, rival: Opponent, cell: int) -> list[Line]:
        """Its name stands in place of the rows above it, and the next name is its floor."""
        game, rules = rival.game, self._rule_set
        if self.is_hidden:
            fit, rows = PieceFit(), padded((), rules)
        else:
            fit = fit_piece(game, rules.visible_height)
            rows = padded(game.board.rows, rules, fit.scrolled)
            rows = with_piece(rows, game, ghost=False, outline=(), lowered=fit.lowered)
        well = Well(self.look.cells(game.level), rules, cell, has_blocks=self.look.has_blocks)
        lines = well.lines(rows, incoming=game.incoming_rows, scrolled=fit.scrolled)
        return [
            _title(rival, cell * rules.width + 2),
            *lines[-1 - lines_for(rules.visible_height, cell) : -1],
        ]

    def _bar(self, rival: Opponent) -> list[Line]:
        game, length = rival.game, self._rule_set.visible_height
        rubble = min(length, len(game.board.rows))
        coming = min(length - rubble, game.incoming_rows)
        bar = (
            ("█" * rubble, "accent"),
            ("!" * coming, "bad"),
            ("·" * (length - rubble - coming), "dim"),
        )
        return [(), _title(rival, length), line("OUT", "bad") if _is_out(rival) else bar]


def _is_out(rival: Opponent) -> bool:
    return rival.game.outcome is Outcome.TOPPED_OUT


def _title(rival: Opponent, width: int) -> Line:
    mark = "OUT" if _is_out(rival) else f"★{rival.wins}" if rival.wins else ""
    (name, _), wins = figure(fitted(rival.name, width - len(mark) - 1), mark, width, "accent")
    return ((name, "dim" if _is_out(rival) else "strong"), wins)
