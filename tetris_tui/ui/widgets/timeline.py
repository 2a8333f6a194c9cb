"""A reviewed game from left to right: the stack's height, the grades, and the spikes."""

from dataclasses import dataclass

from textual import events
from textual.message import Message
from textual.reactive import var

from tetris_tui.coach.review.report import Review
from tetris_tui.coach.review.verdicts import Grade
from tetris_tui.ui.drawing.lines import Line, Span, merge_spans
from tetris_tui.ui.widgets.canvas import Canvas

_ROLES = {
    Grade.BEST: "dim",
    Grade.GOOD: "dim",
    Grade.INACCURACY: "accent",
    Grade.MISTAKE: "bad",
    Grade.BLUNDER: "bad",
}
_SIGNS: dict[Grade | None, str] = {Grade.MISTAKE: "?", Grade.BLUNDER: "!"}
_BY_HALVES_FILLED = " ▄█"


class Timeline(Canvas):
    """A chart with a bar for each piece or, in a long game, for the worst of several."""

    review: var[Review | None] = var(None, init=False, always_update=True)
    at: var[int | None] = var(None, init=False)
    """The index of the piece that the pointer is under."""

    watch_review = watch_at = Canvas.show_changes

    @dataclass
    class Chosen(Message):
        """The player has clicked the piece with this index."""

        at: int

    def draw(self) -> list[Line]:
        review = self.review
        if not review or not review.turns:
            return []
        columns = [self._draw_column(review, x) for x in range(self.columns)]
        rows = [list(row) for row in zip(*columns, strict=True)]
        self._mark_spikes(review, rows[0])
        return [merge_spans(row) for row in rows]

    def _mark_spikes(self, review: Review, top_row: list[Span]) -> None:
        """Write the rows of each of the opponent's spikes over the piece at which it came."""
        free_from = 0
        for spike in review.spikes:
            mark = f"▼{spike.rows}"
            x = max(free_from, spike.first * self.columns // len(review.turns))
            x = min(x, self.columns - len(mark))
            if x >= free_from:
                top_row[x : x + len(mark)] = [(character, "strong") for character in mark]
                free_from = x + len(mark)

    def _draw_column(self, review: Review, x: int) -> list[Span]:
        """Draw one bar from the top down, and the sign below it."""
        index = self._worst_piece(review, x)
        turn = review.turns[index]
        grade = review.verdicts[index].grade if index < len(review.verdicts) else None
        role = "wall" if grade is None else _ROLES[grade]
        halves = 2 * (self.rows - 1)
        height = 1 + min(halves - 1, turn.height * halves // turn.game.rules.visible_height)
        column = []
        for y in reversed(range(0, halves, 2)):
            column.append((_BY_HALVES_FILLED[max(0, min(2, height - y))], role))
        pieces = self._pieces_in_column(review, x)
        if x and index in self._pieces_in_column(review, x - 1):
            return [*column, (" ", role)]  # a piece that has several columns has one sign
        if self.at is not None and self.at in pieces:
            return [*column, ("▲", "strong")]
        return [*column, (_SIGNS.get(grade, " "), role)]

    def _pieces_in_column(self, review: Review, x: int) -> range:
        start = x * len(review.turns) // self.columns
        end = (x + 1) * len(review.turns) // self.columns
        return range(start, max(end, start + 1))

    def _worst_piece(self, review: Review, x: int) -> int:
        """Return the index of a column's worst piece, or of its first if none is judged yet."""
        pieces = self._pieces_in_column(review, x)
        judged = [index for index in pieces if index < len(review.verdicts)]
        return max(judged, key=lambda index: review.verdicts[index].grade, default=pieces[0])

    def on_click(self, event: events.Click) -> None:
        if self.review and self.review.turns:
            self.post_message(self.Chosen(self._worst_piece(self.review, event.x)))
