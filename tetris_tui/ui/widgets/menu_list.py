"""The menu's rows: a name, a line about it, and for a mode its first option."""

from dataclasses import dataclass
from typing import NamedTuple

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.css.styles import RulesMap
from textual.message import Message
from textual.reactive import reactive, var
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets.option_list import Option

from tetris_tui.ui.drawing.lines import fitted
from tetris_tui.ui.widgets.choice_list import ChoiceList

_NAME, _OPTION, _WIDTH = 10, 17, 76


class MenuRow(NamedTuple):
    id: str
    about: str
    option: str = ""
    starts_group: bool = False
    brief: str = ""
    """In place of `about`, in a narrow window."""


class MenuList(ChoiceList):
    BINDINGS = [Binding("left", "step(-1)"), Binding("right", "step(1)")]

    auto_links = reactive(False)
    rows: var[tuple[MenuRow, ...]] = var((), init=False)

    @dataclass
    class Stepped(Message):
        """The highlighted row's option is to go down (-1) or up (1). 0 asks for all its options."""

        direction: int

    @property
    def row_id(self) -> str:
        return (self.highlighted_option and self.highlighted_option.id) or ""

    def point_at(self, row_id: str) -> None:
        ids = [row.id for row in self.rows]
        self.highlighted = ids.index(row_id) if row_id in ids else 0

    def watch_rows(self, old: tuple[MenuRow, ...], rows: tuple[MenuRow, ...]) -> None:
        if [row.id for row in old] == [row.id for row in rows]:  # which needs no layout
            for row in set(rows) - set(old):
                self.replace_option_prompt(row.id, _CachedPrompt(row))
            return
        current, options = self.row_id, list[Option | None]()
        for row in rows:
            options += [None] * (row.starts_group and bool(options))
            options.append(Option(_CachedPrompt(row), row.id))
        self.set_options(options)
        self.point_at(current)

    def on_click(self, event: events.Click) -> None:
        if (direction := event.style.meta.get("step")) is not None:
            event.prevent_default()
            self.highlighted = event.style.meta["option"]
            self.action_step(direction)

    def action_step(self, direction: int) -> None:
        self.post_message(self.Stepped(direction))


class _CachedPrompt(Visual):
    """A row that is rendered once for each style. When one changes, Textual asks for them all."""

    def __init__(self, row: MenuRow) -> None:
        self._row = row
        self._strips: dict[tuple[int, Style], list[Strip]] = {}

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        if (width, style) not in self._strips:
            self._strips[width, style] = _content(self._row, width).render_strips(
                width, 1, style, options
            )
        return self._strips[width, style]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return _WIDTH

    def get_height(self, rules: RulesMap, width: int) -> int:
        return 1


def _content(row: MenuRow, width: int) -> Content:
    about = row.about if width >= _WIDTH - 1 else row.brief
    name = (f" {row.id.capitalize():<{_NAME}}", "bold")
    if not row.option:
        return Content.assemble(name, fitted(about, width - _NAME - 1))
    parts = ((" ◂ ", -1), (row.option.center(_OPTION - 5), 0), (" ▸ ", 1))
    option = (Content(text).stylize(Style.from_meta({"step": step})) for text, step in parts)
    return Content.assemble(name, fitted(about, width - _NAME - _OPTION - 2), *option)
