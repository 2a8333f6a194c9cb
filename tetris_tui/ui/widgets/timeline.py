"""A reviewed game from left to right: the stack's height, coloured by the grades."""

from dataclasses import dataclass

from textual import events
from textual.message import Message
from textual.reactive import var

from tetris_tui.coach.review.report import Review
from tetris_tui.coach.review.verdicts import Grade
from tetris_tui.ui.drawing.lines import Line, merged
from tetris_tui.ui.widgets.canvas import Canvas

_ROLES = dict(zip(Grade, ("dim", "dim", "accent", "bad", "bad"), strict=True))
_SIGNS = dict(zip(Grade, "   ?!", strict=True))


class Timeline(Canvas):
    review: var[Review | None] = var(None, init=False, always_update=True)
    at: var[int | None] = var(None, init=False)

    watch_review = watch_at = Canvas.show_changes

    @dataclass
    class Chosen(Message):
        at: int

    def _pieces(self, review: Review, x: int) -> range:
        start, end = (it * len(review.turns) // self.columns for it in (x, x + 1))
        return range(start, max(end, start + 1))

    def _worst(self, review: Review, x: int) -> int:
        judged = [at for at in self._pieces(review, x) if at < len(review.verdicts)]
        return max(
            judged, key=lambda at: review.verdicts[at].grade, default=self._pieces(review, x)[0]
        )

    def draw(self) -> list[Line]:
        if not (review := self.review) or not review.turns:
            return []
        halves, columns = 2 * (self.rows - 1), []
        for x in range(self.columns):
            turn = review.turns[at := self._worst(review, x)]
            grade = review.verdicts[at].grade if at < len(review.verdicts) else None
            role = "wall" if grade is None else _ROLES[grade]
            height = 1 + min(halves - 1, turn.height * halves // turn.game.rules.visible_height)
            bar = [(" ▄█"[max(0, min(2, height - y))], role) for y in reversed(range(0, halves, 2))]
            is_here = self.at is not None and self.at in self._pieces(review, x)
            columns.append(
                [*bar, ("▲", "strong") if is_here else (_SIGNS[grade or Grade.BEST], role)]
            )
        return [merged(row) for row in zip(*columns, strict=True)]

    def on_click(self, event: events.Click) -> None:
        if self.review and self.review.turns:
            self.post_message(self.Chosen(self._worst(self.review, event.x)))
