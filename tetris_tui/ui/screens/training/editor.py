"""The board editor: paint a position, give it a hold and a queue, and play from it."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.reactive import var
from textual.widgets import Button, Static

from tetris_tui.bot.process import BotError
from tetris_tui.formats import fumen
from tetris_tui.formats.diagram import Bookmark, Diagram
from tetris_tui.formats.text import label
from tetris_tui.play.player import Player
from tetris_tui.play.searcher import Searcher
from tetris_tui.rules.starts import RULE_SETS
from tetris_tui.storage.positions import MAX_POSITIONS
from tetris_tui.training import sketch
from tetris_tui.training.perfect_clears import Question
from tetris_tui.ui.dialogs.confirm import Confirm
from tetris_tui.ui.dialogs.link import LinkDialog
from tetris_tui.ui.dialogs.positions import PositionsDialog
from tetris_tui.ui.dialogs.prompt import Prompt
from tetris_tui.ui.layout import cell_beside
from tetris_tui.ui.lines import Figure, Words
from tetris_tui.ui.look import look_of
from tetris_tui.ui.screens.base import BACK, HELP, BaseScreen
from tetris_tui.ui.well import well_size
from tetris_tui.ui.widgets.easel import Easel
from tetris_tui.ui.widgets.readout import Readout
from tetris_tui.ui.widgets.swatches import COLOURS, Swatches
from tetris_tui.ui.wording import NOTHING

_TOOLS = (
    (("h", "hold", "Hold"), ("n", "queue", "Queue…")),
    (
        ("m", "mirror", "Mirror"),
        ("+", "garbage", "Add garbage"),
        ("-", "sink", "Remove lowest row"),
        ("c", "clear", "Clear the board"),
    ),
    (("u", "undo", "Undo"), ("y", "redo", "Redo")),
    (
        ("w", "save", "Save as…"),
        ("b", "browse", "Saved positions…"),
        ("f", "copy", "Copy as a fumen"),
    ),
    (("p", "count", "Count perfect clears"),),
)
"""In groups, each with its key, its action and its words."""

_PANELS = 54
_MOST_UNDONE = 200
_LONGEST_QUEUE = 200
_LONGEST_NAME = 40
_HOLDS = ("", *COLOURS[:-1])


class EditorScreen(BaseScreen):
    AUTO_FOCUS = "Easel"
    BINDINGS = [
        Binding("enter", "play", "play from here"),
        *(Binding(key, action) for group in _TOOLS for key, action, _ in group),
        Binding("equals_sign", "garbage"),
        *(Binding(it.lower(), f"colour('{it}')") for it in COLOURS),
        HELP,
        BACK,
    ]

    topic = "editor"

    diagram = var(Diagram(), init=False)

    def __init__(
        self, player: Player, diagram: Diagram, rules: str, play: Callable[[Diagram], None]
    ) -> None:
        """`play` is called once this screen has closed."""
        super().__init__(player)
        self._rule_set, self._play = RULE_SETS[rules], play
        self._earlier: deque[Diagram] = deque(maxlen=_MOST_UNDONE)
        self._undone: list[Diagram] = []
        self._easel, self._swatches, self._pieces = Easel(), Swatches(), Readout(id="pieces")
        self._state = Static(id="state", markup=False)
        self._searcher = Searcher(player.bot_pool)
        self._before_stroke = self._kept = diagram
        """The last that would not be lost by leaving."""

    def content(self) -> ComposeResult:
        with Horizontal(id="studio"):
            with Vertical(classes="panel"):
                yield Static("EDITOR", classes="title")
                yield from (self._swatches, self._pieces, self._state)
            yield self._easel
            with Vertical(classes="panel"):
                for group in _TOOLS:
                    for tool in group:
                        yield _button(*tool).set_class(tool is group[0], "first")

    def on_mount(self) -> None:
        self.diagram = self._kept
        self.watch_diagram(self.diagram)

    def on_unmount(self) -> None:
        self._searcher.close()

    def on_resize(self) -> None:
        room, step = (
            Size(self.app.size.width, self.app.size.height - 1),
            look_of(self.app).cells().step,
        )
        cell = cell_beside(self._rule_set, room, step, wanted=_PANELS, needed=_PANELS)
        width, height = well_size(self._rule_set, cell)
        self._easel.styles.width = width
        self.query_one("#studio").styles.height = min(height, room.height)

    def watch_diagram(self, diagram: Diagram) -> None:
        self._easel.diagram = diagram
        queue = (
            Words(diagram.queue[:_LONGEST_QUEUE], "strong")
            if diagram.queue
            else Words("Random bags", "dim")
        )
        self._pieces.entries = (
            Figure("HOLD", diagram.hold or NOTHING),
            Words(),
            Words("QUEUE", "dim"),
            queue,
        )
        self.workers.cancel_node(self)
        self._say("")

    def _say(self, words: str, *, is_problem: bool = False) -> None:
        if words != self._state.content:
            self._state.update(words)
            self._state.set_class(is_problem, "problem")

    def _change(self, diagram: Diagram) -> None:
        if diagram != self.diagram:
            self._earlier.append(self.diagram)
            self._undone.clear()
            self.diagram = diagram

    # Changes

    def on_easel_painted(self, stroke: Easel.Painted) -> None:
        painted = sketch.painted(self.diagram, stroke.cells, stroke.mark)
        if not stroke.goes_on:
            self._before_stroke = self.diagram
        if self._earlier and self._earlier[-1] is self._before_stroke:
            self.diagram = painted
        else:
            self._change(painted)

    def on_swatches_chosen(self, event: Swatches.Chosen) -> None:
        self.action_colour(event.colour)

    def action_colour(self, colour: str) -> None:
        self._easel.colour = self._swatches.colour = colour

    def action_hold(self) -> None:
        hold = _HOLDS[(_HOLDS.index(self.diagram.hold) + 1) % len(_HOLDS)]
        self._change(replace(self.diagram, hold=hold))

    def action_queue(self) -> None:
        def accept(text: str) -> None:
            self._change(sketch.with_queue(self.diagram, text))

        about = "Pieces, such as TSZ, or a pattern: *p7, I,*p4, [SZ]p2, [^T]p3, *!"
        self.app.push_screen(Prompt("Queue", about, accept, _LONGEST_QUEUE))

    def action_mirror(self) -> None:
        self._change(sketch.mirrored(self.diagram))

    def action_garbage(self) -> None:
        try:
            self._change(sketch.with_garbage(self.diagram, hole=self._easel.cursor[0]))
        except ValueError as error:
            self._say(str(error), is_problem=True)

    def action_sink(self) -> None:
        self._change(sketch.without_its_lowest_row(self.diagram))

    def action_clear(self) -> None:
        self._change(replace(self.diagram, board=()))

    def action_undo(self) -> None:
        if self._earlier:
            self._undone.append(self.diagram)
            self.diagram = self._earlier.pop()

    def action_redo(self) -> None:
        if self._undone:
            self._earlier.append(self.diagram)
            self.diagram = self._undone.pop()

    # In and out

    async def on_paste(self, event: events.Paste) -> None:
        await self._open(event.text)

    async def _open(self, text: str) -> None:
        try:
            diagram = (await asyncio.to_thread(Bookmark.at, text)).diagram
        except ValueError as error:
            self._say(str(error), is_problem=True)
        else:
            self._change(diagram)
            self._kept = self.diagram

    def action_copy(self) -> None:
        try:
            self.app.push_screen(LinkDialog(fumen.link([self.diagram.page])))
        except ValueError as error:  # a pasted queue can be too long for one page
            self._say(f"Not copied: {error}", is_problem=True)

    def action_save(self) -> None:
        about = "A name for this position."
        self.app.push_screen(Prompt("Save as", about, partial(self._save, set()), _LONGEST_NAME))

    async def _save(self, warned: set[str], text: str) -> None:
        if not (name := label(text, _LONGEST_NAME)):
            raise ValueError("It needs a name.")
        if name not in warned and name in await self.player.archive.positions():
            warned.add(name)
            raise ValueError("That name is in use. Press Enter again to replace its position.")
        is_saved = await self.player.archive.save_position(name, fumen.encode([self.diagram.page]))
        if not is_saved:
            is_full = is_saved is False
            raise ValueError(
                f"Only {MAX_POSITIONS} can be saved." if is_full else "It was not saved."
            )
        self._kept = self.diagram
        self._say(f"Saved as {name}.")

    async def action_browse(self) -> None:
        async def open_it(name: str | None) -> None:
            if name:
                await self._open(saved[name])

        if saved := await self.player.archive.positions():
            self.app.push_screen(PositionsDialog(list(saved), self.player.archive), open_it)
        else:
            self._say("No position is saved yet.")

    @work(exclusive=True)
    async def action_count(self) -> None:
        try:
            question = Question.as_low_as_may_be(self._rule_set, self.diagram)
            self._say("Counting…")
            found = await self._searcher.find(
                question.counted, lambda share: self._say(f"Counting… {share:.0%}\nEsc stops it.")
            )
        except (ValueError, BotError) as error:
            self._say(f"Not counted: {error}", is_problem=True)
        else:
            self._say(f"In {question.lines} lines:\n{question.summary(found)}")

    def action_play(self) -> None:
        self.app.pop_screen()
        self._play(self.diagram)

    async def action_back(self) -> None:
        if self.workers.cancel_node(self):
            self._say("Stopped.")
        elif self.diagram == self._kept:
            self.app.pop_screen()
        else:
            question = Confirm("Leave the editor?", "Your changes are not saved.", "leave")
            self.app.push_screen(question, self._leave)

    def _leave(self, is_sure: bool | None) -> None:
        if is_sure:
            self.app.pop_screen()


def _button(key: str, action: str, words: str) -> Button:
    text = Content.assemble((key.upper(), "bold $accent"), f"  {words}")
    button = Button(text, action=f"screen.{action}", compact=True)
    button.can_focus, button.active_effect_duration = False, 0
    return button
