"""Words in big type: a game's name, and the name of a clear."""

from collections.abc import Sequence

from textual.reactive import var

from tetris_tui.engine.clears import Spin
from tetris_tui.engine.game import NotableClear
from tetris_tui.formats.text import is_mark
from tetris_tui.ui.drawing import big_type
from tetris_tui.ui.drawing.lines import Line, Paragraph, fitted, line, paragraph, width_of
from tetris_tui.ui.widgets.canvas import Canvas

_SMALLEST_SPIKE = 8
_WIDEST_WORD = 25
"""In pixels. All words are set in the size at which this one fits."""
_PLAIN_ROLES = {"piece-T": "accent", "piece-I": "accent"}


def words_for(feat: NotableClear) -> list[Paragraph]:
    clear, words = feat.clear, []
    if clear.perfect:
        words += [Paragraph("ALL", "good"), Paragraph("CLEAR", "good")]
    if clear.spin is not Spin.NONE:
        kind = f"MINI {clear.kind}" if clear.spin is Spin.MINI else f"{clear.kind}-SPIN"
        words += [
            Paragraph(it, "piece-T") for it in (kind, *clear.name.partition("SPIN")[2].split())
        ]
    elif clear.size == 4:
        words.append(Paragraph(clear.name, "piece-I"))
    if clear.back_to_back:
        words.append(Paragraph(f"B2B x{clear.back_to_back}", "accent"))
    if feat.spike >= _SMALLEST_SPIKE:
        words.append(Paragraph(f"SPIKE {feat.spike}", "bad"))
    if clear.combo:
        words.append(Paragraph(f"COMBO {clear.combo}", "good"))
    return words


class Callouts(Canvas):
    """As many of the words are large as there is room for, and the rest follow in a line."""

    feat: var[NotableClear | None] = var(None, init=False)

    watch_feat = Canvas.show_changes

    def draw(self) -> list[Line]:
        words = words_for(self.feat) if self.feat else []
        is_big = self.look.has_blocks and self.look.settings.motion
        scale = max(1, min(2, self.columns // _WIDEST_WORD)) if is_big else 0
        height, large = 3 * scale, list[Line]()
        while words and scale:
            drawn = big_type.solid(words[0].text, self.columns - 1, -(-5 * scale // 2))
            if not drawn or len(large) + height - (scale > 1) > self.rows:
                break
            large += [line(it.rjust(self.columns - 1), words[0].role) for it in drawn]
            large += [()] * (height - len(drawn))
            words = words[1:]
        lines = large + self._small(words, is_one_line=bool(large))
        return [*[()] * ((self.rows - len(lines)) // 2), *lines]

    def _small(self, words: Sequence[Paragraph], *, is_one_line: bool) -> list[Line]:
        if is_one_line and words:
            spans = tuple((f"  {it.text}", _PLAIN_ROLES.get(it.role, it.role)) for it in words)
            return [((" " * (self.columns - 1 - sum(len(it) for it, _ in spans)), "text"), *spans)]
        return [
            line(spans[0][0].center(self.columns), _PLAIN_ROLES.get(it.role, it.role))
            for it in words
            for spans in paragraph(it.text, self.columns)
        ]


class Caption(Canvas):
    title = var("", init=False)
    about = var("", init=False)
    mark = var("", init=False)
    """Follows the title, which is cut to leave room for it."""

    def __init__(self, title: str = "", about: str = "") -> None:
        super().__init__()
        self.set_reactive(Caption.title, title)
        self.set_reactive(Caption.about, about)

    watch_title = watch_about = watch_mark = Canvas.show_changes

    def draw(self) -> list[Line]:
        if self.mark:
            name, room = self.title, max(3, self.columns - len(self.mark) - 1)
            if width_of(line(name)) > room:  # names often differ only at the end
                last = next(letter for letter in reversed(name) if not is_mark(letter))
                name = f"{fitted(name, room - 2)}…{fitted(last, 1)}"
            return [*[()] * (self.rows - 1), ((name, "strong"), (f" {self.mark}", "accent"))]
        large = (
            big_type.solid(self.title, self.columns - 1, 3)
            if self.look.has_blocks and self.rows > 4
            else ()
        )
        lines = [line(it, "accent") for it in large] or [line(self.title, "accent")]
        for words in (self.about, self.about.partition(": ")[0]):
            if len(lines) + len(about := paragraph(words, self.columns - 1, "dim")) <= self.rows:
                return lines + about
        return lines
