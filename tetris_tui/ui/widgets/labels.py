"""Paragraphs and figures in Textual's own widgets. Their text is never read as markup."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Static

from tetris_tui.ui.drawing.lines import Figure, Paragraph, Span

_STYLES = {
    "text": "$foreground",
    "dim": "$dim",
    "strong": "bold $strong",
    "accent": "bold $accent",
    "good": "bold $success",
    "bad": "bold $error",
}


def styled(*spans: Span) -> Content:
    """Join pieces of text into one, each in the style of its role."""
    return Content.assemble(*((text, _STYLES[role]) for text, role in spans))


def styled_lines(spans: Iterable[Span]) -> Content:
    """Put each piece of text on a line of its own, in the style of its role."""
    return Content("\n").join(styled(span) for span in spans)


class FigureTable(HorizontalGroup):
    """A column of labels beside a column of values. A `Paragraph` is a heading among them."""

    def __init__(
        self, entries: Iterable[Figure | Paragraph] = (), *, id: str | None = None
    ) -> None:
        super().__init__(id=id)
        self._labels = Static(classes="labels")
        self._values = Static(classes="values")
        self.show(entries)

    def compose(self) -> ComposeResult:
        yield self._labels
        yield self._values

    def show(self, entries: Iterable[Figure | Paragraph]) -> None:
        labels: list[Span] = []
        values: list[Span] = []
        for entry in entries:
            if isinstance(entry, Figure):
                labels.append((entry.label, "dim"))
                values.append((str(entry.value), entry.role))
            else:
                labels.append(entry)
                values.append(Paragraph())
        self._labels.update(styled_lines(labels))
        self._values.update(styled_lines(values))
