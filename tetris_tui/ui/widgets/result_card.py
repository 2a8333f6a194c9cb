"""A game's result: the one number, large, with its figures and its pace or its rounds."""

from textual.reactive import var

from tetris_tui.play.status import GameResult
from tetris_tui.storage.records import Standing
from tetris_tui.ui.drawing import big_type, graphs
from tetris_tui.ui.drawing.lines import (
    Line,
    Paragraph,
    centred,
    figure,
    framed,
    line,
    paragraph,
    side_by_side,
    width_of,
)
from tetris_tui.ui.drawing.plot import plot
from tetris_tui.ui.text import results
from tetris_tui.ui.text.figure_sets import FigureSet, figure_set_of, final
from tetris_tui.ui.text.wording import table_name
from tetris_tui.ui.widgets.canvas import Canvas

_COLUMNS_FOR_TWO = 50
_LOWEST_PLOT = 6


class ResultCard(Canvas):
    standing: var[Standing | None] = var(None, init=False)
    is_lost = var(False, init=False)
    """The game could not be kept."""

    news: var[tuple[Paragraph, ...]] = var((), init=False)
    """From the room in which the match was played."""

    def __init__(self, ending: GameResult, *, is_online: bool = False) -> None:
        super().__init__()
        self._ending, self._is_online = ending, is_online
        self._figure_set = figure_set_of(ending.config.setup.mode, ending.game)

    watch_standing = watch_is_lost = watch_news = Canvas.show_changes

    def draw(self) -> list[Line]:
        lines = self._head()
        room = self.rows - len(lines)
        if self._ending.match:
            rounds = results.rounds(self._ending.match, self.columns - 4, max(3, room - 8))
            lines += framed(line("ROUNDS", "dim"), rounds, self.columns, min(room, len(rounds) + 2))
            return lines + self._figures(self.rows - len(lines))
        wanted = max(len(self._ending.game.tally.clears) + 2, 8) + 2
        tall = min(wanted, room - _LOWEST_PLOT) if room >= 6 + _LOWEST_PLOT else min(wanted, room)
        return lines + self._figures(tall) + self._pace(room - tall)

    def _head(self) -> list[Line]:
        ending, inside = self._ending, self.columns - 4
        value, name = results.number(ending, self._figure_set)
        tallest = 3 if self.rows < 30 else 5 if self.rows < 40 else 8
        digits = big_type.solid(value, inside, tallest) if self.look.has_blocks else ()
        role = "accent" if results.is_best(ending, self.standing) else "strong"
        verdict = results.ranking(ending, self._figure_set, self.standing)
        if self.is_lost:
            verdict = ("Not kept: ", "bad"), ("the records are unusable", "dim")
        said: list[Line] = []
        if match := ending.match:
            said += [
                results.winner(match),
                *paragraph(match.remark * (not self.news), inside, "accent"),
            ]
        said += [it for text, role in self.news for it in paragraph(text, inside, role)]
        if not ending.is_in_room:
            said += [verdict] if width_of(verdict) <= inside else [(it,) for it in verdict]
        why_off_boards = (ending.best_round or ending.entry).why_off_boards
        if self._is_online and ending.merit is not None and why_off_boards:
            said += paragraph(f"Not on the leaderboards: {why_off_boards}.", inside, "dim")
        gap: list[Line] = [()] * (self.rows >= 30)
        body = [*gap, *(line(it, role) for it in digits or [value]), *gap, *said, *gap]
        words, tone = results.headline(ending)
        heading: Line = ((words, tone), (f"  {name} ", "dim"), (value, "strong"))
        heading = heading if width_of(heading) <= inside else heading[:1]
        foot = line(table_name(*ending.config.table), "dim")
        return framed(
            heading, [centred(it, inside) for it in body], self.columns, len(body) + 2, foot
        )

    def _figures(self, rows: int) -> list[Line]:
        """In two columns where one is too short; a third panel has what the mode counts."""
        if rows < 3:
            return []
        ending = self._ending
        figures = final(self._figure_set, ending.game, ending.figures)
        title = line("TOTALS", "dim") if ending.match else ()
        if self.columns < _COLUMNS_FOR_TWO:
            return framed(
                title, [figure(*it[:2], self.columns - 4) for it in figures], self.columns, rows
            )
        left = self.columns // 2
        right = self.columns - left
        listed = [figure(*it[:2], left - 4) for it in figures[: rows - 2]]
        if rest := figures[rows - 2 :]:
            other = graphs.Drawn((), [figure(*it[:2], right - 4) for it in rest])
        else:
            other = self._table(right - 4, rows - 2)
        panels = framed(title, listed, left, rows), framed(*other, right, rows)
        return side_by_side(zip(panels, (left, right), strict=True))

    def _table(self, columns: int, rows: int) -> graphs.Drawn:
        game, counts = self._ending.game, self._ending.figures.counts
        if counts.splits:
            return graphs.splits(counts.splits, 10 * len(counts.splits), columns, rows)
        if self._figure_set is FigureSet.CONSOLE:
            return graphs.piece_counts(game.rules.kinds, counts.kinds, columns)
        return graphs.clears(self._ending.clears, columns, rows)

    def _pace(self, rows: int) -> list[Line]:
        if rows < _LOWEST_PLOT:
            return []
        caption, series = results.pace(self._ending, self._figure_set, self.standing)
        lines = plot(series, self.columns - 4, rows - 2)
        lines = lines or paragraph(
            "Your pace shows here once you clear a line.", self.columns - 4, "dim"
        )
        return framed(line(caption, "dim"), lines, self.columns, rows)
