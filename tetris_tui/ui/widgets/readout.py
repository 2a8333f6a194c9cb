"""A few lines of words and figures beside the well."""

from textual.reactive import var

from tetris_tui.ui.drawing import big_type
from tetris_tui.ui.drawing.lines import Figure, Line, Paragraph, figure, figure_lines, paragraph
from tetris_tui.ui.text.wording import NOTHING
from tetris_tui.ui.widgets.canvas import Panel

_COLUMNS_FOR_DIGITS = 22


class Readout(Panel):
    """In a frame, figures spread out and grow to fill it."""

    entries: var[tuple[Figure | Paragraph, ...]] = var((), init=False)

    def __init__(self, *entries: Figure | Paragraph, id: str | None = None) -> None:
        super().__init__(id=id)
        self.set_reactive(Readout.entries, entries)

    watch_entries = Panel.show_changes

    def fill(self, columns: int, rows: int) -> list[Line]:
        is_spread = self.is_framed and all(isinstance(it, Figure) for it in self.entries)
        each = rows // max(1, len(self.entries)) if is_spread else 1
        is_large = each >= 3 and columns >= _COLUMNS_FOR_DIGITS and self.look.has_blocks
        lines: list[Line] = []
        for entry in self.entries:
            if isinstance(entry, Paragraph):
                lines += paragraph(entry.text, columns, entry.role) or [()]
                continue
            own = (
                _large(entry, columns)
                if is_large
                else figure_lines(*entry[:2], columns, entry.role)
            )
            spare = max(0, min(each, 5) - len(own))
            lines += [*[()] * (spare // 2), *own, *[()] * (spare - spare // 2)]
        return [*[()] * ((rows - len(lines)) // 2 * is_spread), *lines]


def _large(entry: Figure, columns: int) -> list[Line]:
    label, value, role = entry
    top, middle, foot = big_type.thin(f"{value}")
    if value == NOTHING or len(label) + len(middle) >= columns:
        return [(), figure(label, value, columns, role), ()]
    return [figure(*it, columns, role) for it in (("", top), (label, middle), ("", foot))]
