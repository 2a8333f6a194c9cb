"""The board editor: paint a position, give it a hold and a queue, and play from it."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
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
from tetris_tui.formats.diagram import Diagram, FumenPosition
from tetris_tui.formats.text import label, printable
from tetris_tui.play.config import GameConfig
from tetris_tui.play.player import Player
from tetris_tui.play.searcher import Searcher
from tetris_tui.rules.starts import RULE_SETS
from tetris_tui.storage.positions import MAX_POSITIONS
from tetris_tui.training import sketch
from tetris_tui.training.clear_count import Solution, count_clears, make_queries
from tetris_tui.ui.dialogs.confirm import Confirm
from tetris_tui.ui.dialogs.link import LinkDialog
from tetris_tui.ui.dialogs.positions import PositionsDialog
from tetris_tui.ui.dialogs.prompt import Prompt
from tetris_tui.ui.drawing.layout import cell_beside
from tetris_tui.ui.drawing.lines import Figure, Paragraph
from tetris_tui.ui.drawing.well import well_size
from tetris_tui.ui.messages import Play
from tetris_tui.ui.screens.base import BACK, HELP, BaseScreen
from tetris_tui.ui.text.wording import NOTHING
from tetris_tui.ui.theme.look import look_of
from tetris_tui.ui.widgets.board_editor import BoardEditor
from tetris_tui.ui.widgets.labels import FigureTable, styled_lines
from tetris_tui.ui.widgets.swatches import COLOURS, Swatches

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
"""The editor's tools, in groups. Each is a key, an action and a label."""

_PANEL_COLUMNS = 54
_MAX_UNDO_STEPS = 200
_LONGEST_QUEUE = 200
_LONGEST_NAME = 40
_HOLDS = ("", *COLOURS[:-1])


class EditorScreen(BaseScreen):
    """Edits a position, with undo. It asks before a drawing is lost, or saves it on a quit."""

    AUTO_FOCUS = "BoardEditor"
    BINDINGS = [
        Binding("enter", "play", "play from here"),
        *(Binding(key, action) for group in _TOOLS for key, action, _ in group),
        Binding("equals_sign", "garbage"),
        *(Binding(colour.lower(), f"colour('{colour}')") for colour in COLOURS),
        HELP,
        BACK,
    ]

    topic = "editor"

    diagram = var(Diagram(), init=False)

    def __init__(
        self,
        player: Player,
        diagram: Diagram,
        rules: str,
        play: Callable[[GameConfig], None] | None = None,
        *,
        is_only_copy: bool = False,
    ) -> None:
        """`play` is given by a practice game under the editor, and is called once that closes."""
        super().__init__(player)
        self._rule_set = RULE_SETS[rules]
        self._play = play
        self._undo_stack: deque[Diagram] = deque(maxlen=_MAX_UNDO_STEPS)
        self._redo_stack: list[Diagram] = []
        self._board_editor = BoardEditor()
        self._swatches = Swatches()
        self._hold = FigureTable(id="hold")
        self._queue = Static(id="queue")
        self._state = Static(id="state", markup=False)
        self._searcher = Searcher(player.bot_pool)
        self._solution: Solution | None = None
        self._before_stroke = diagram
        would_be_lost = is_only_copy and diagram != Diagram()
        self._original = None if would_be_lost else diagram
        """The position as it came from a game or a fumen, where it can be had again."""
        self.set_reactive(EditorScreen.diagram, diagram)

    def content(self) -> ComposeResult:
        with Horizontal(id="studio"):
            with Vertical(classes="panel"):
                yield Static("EDITOR", classes="title")
                yield from (self._swatches, self._hold, self._queue, self._state)
            yield self._board_editor
            with Vertical(classes="panel"):
                for group in _TOOLS:
                    for tool in group:
                        yield _button(*tool).set_class(tool is group[0], "first")

    def on_mount(self) -> None:
        self.watch_diagram(self.diagram)

    def on_unmount(self) -> None:
        self._searcher.close()
        is_app_ending = self.app.return_code is not None
        if is_app_ending and self.diagram not in (self._original, Diagram()):
            with suppress(ValueError):  # a pasted queue can be too long for one page
                self.player.storage.positions.keep_unnamed(fumen.encode([self.diagram.page]))

    def on_resize(self) -> None:
        room = Size(self.app.size.width, self.app.size.height - 1)
        step = look_of(self.app).block_style().step
        cell = cell_beside(self._rule_set, room, step, wanted=_PANEL_COLUMNS, needed=_PANEL_COLUMNS)
        width, height = well_size(self._rule_set, cell)
        self._board_editor.styles.width = width
        self.query_one("#studio").styles.height = min(height, room.height)

    def watch_diagram(self, diagram: Diagram) -> None:
        self._board_editor.diagram = diagram
        text = printable(sketch.queue_text(diagram)[:_LONGEST_QUEUE])
        queue = Paragraph(text, "strong") if text else Paragraph("Random bags", "dim")
        self._hold.show([Figure("HOLD", diagram.hold or NOTHING)])
        self._queue.update(styled_lines([Paragraph("QUEUE", "dim"), queue]))
        self.workers.cancel_node(self)
        self._show_solution(None)
        self._show_message("")

    def _show_solution(self, solution: Solution | None) -> None:
        self._solution = solution
        self._board_editor.solution = frozenset(solution.colours.items() if solution else ())

    def _show_message(self, words: str, *, is_problem: bool = False) -> None:
        if words != self._state.content:
            self._state.update(words)
            self._state.set_class(is_problem, "problem")

    def _change(self, diagram: Diagram) -> None:
        if diagram != self.diagram:
            self._undo_stack.append(self.diagram)
            self._redo_stack.clear()
            self.diagram = diagram

    def _overwrite(self, diagram: Diagram, done: str) -> None:
        """Make a change that takes something away, and say how to get it back."""
        if diagram != self.diagram:
            if self.diagram != self._original:
                self._original = None  # a drawing that only undo has is still worth a question
            self._change(diagram)
            self._show_message(f"{done}\nU undoes that.")

    # Changes

    def on_board_editor_painted(self, stroke: BoardEditor.Painted) -> None:
        painted = sketch.painted(self.diagram, stroke.cells, stroke.mark)
        if not stroke.goes_on:
            self._before_stroke = self.diagram
        # A whole drag is one step to undo.
        if self._undo_stack and self._undo_stack[-1] is self._before_stroke:
            self.diagram = painted
        else:
            self._change(painted)

    def on_swatches_chosen(self, event: Swatches.Chosen) -> None:
        self.action_colour(event.colour)

    def action_colour(self, colour: str) -> None:
        self._board_editor.colour = self._swatches.colour = colour

    def action_hold(self) -> None:
        hold = _HOLDS[(_HOLDS.index(self.diagram.hold) + 1) % len(_HOLDS)]
        self._change(replace(self.diagram, hold=hold))

    def action_queue(self) -> None:
        queue = printable(sketch.queue_text(self.diagram))

        def accept(text: str) -> None:
            if text != queue:
                change = sketch.with_queue(self.diagram, text)
                self._overwrite(change, "Changed the queue." if text else "Removed the queue.")

        about = "Pieces, such as TSZ, or a pattern: *p7, I,*p4, [SZ]p2, [^T]p3, *!"
        self.app.push_screen(Prompt("Queue", about, accept, _LONGEST_QUEUE, value=queue))

    def action_mirror(self) -> None:
        self._change(sketch.mirrored(self.diagram))

    def action_garbage(self) -> None:
        try:
            self._change(sketch.with_garbage(self.diagram, hole=self._board_editor.cursor[0]))
        except ValueError as error:
            self._show_message(str(error), is_problem=True)

    def action_sink(self) -> None:
        self._overwrite(sketch.without_its_lowest_row(self.diagram), "Removed the lowest row.")

    def action_clear(self) -> None:
        self._overwrite(replace(self.diagram, board=()), "Cleared the board.")

    def action_undo(self) -> None:
        if self._undo_stack:
            self._redo_stack.append(self.diagram)
            self.diagram = self._undo_stack.pop()

    def action_redo(self) -> None:
        if self._redo_stack:
            self._undo_stack.append(self.diagram)
            self.diagram = self._redo_stack.pop()
            self._show_message("Redid a change.\nU undoes that.")

    # In and out

    async def on_paste(self, event: events.Paste) -> None:
        await self._open(event.text, is_pasted=True)

    async def _open(self, text: str, *, is_pasted: bool = False) -> None:
        try:
            diagram = (await self.player.background.run(partial(FumenPosition.at, text))).diagram
        except ValueError as error:
            self._show_message(str(error), is_problem=True)
            return

        def replace_drawing() -> None:
            self._overwrite(diagram, "Opened the position.")
            self._original = diagram if is_pasted else None  # a saved one can be deleted

        await self._ask_if_unsaved("Open another position?", "open it", replace_drawing)

    async def _ask_if_unsaved(
        self, question: str, verb: str, proceed: Callable[[], object]
    ) -> None:
        def on_answer(is_sure: bool | None) -> None:
            if is_sure:
                proceed()

        if self.diagram == self._original or await self._is_saved():
            proceed()
        else:
            self.app.push_screen(Confirm(question, "Your changes are not saved.", verb), on_answer)

    async def _is_saved(self) -> bool:
        try:
            text = fumen.encode([self.diagram.page])
        except ValueError:  # a pasted queue can be too long for one page
            return False
        return text in (await self.player.storage.positions.all()).values()

    def action_copy(self) -> None:
        try:
            self.app.push_screen(LinkDialog(fumen.link([self.diagram.page])))
        except ValueError as error:  # a pasted queue can be too long for one page
            self._show_message(f"Not copied: {error}", is_problem=True)

    def action_save(self) -> None:
        taken: list[str] = []

        async def accept(text: str) -> None:
            name = label(text, _LONGEST_NAME)
            if not name:
                raise ValueError("It needs a name.")
            if name in await self.player.storage.positions.all():
                taken.append(name)
            else:
                await self._save(name)

        prompt = Prompt("Save as", "A name for this position.", accept, _LONGEST_NAME)
        self.app.push_screen(prompt, lambda _: self._ask_to_replace(taken[-1]) if taken else None)

    def _ask_to_replace(self, name: str) -> None:
        async def replace_position(is_sure: bool | None) -> None:
            try:
                if is_sure:
                    await self._save(name)
            except ValueError as error:
                self._show_message(str(error), is_problem=True)

        confirm = Confirm(
            "Replace the saved position?", f"The name {name} is in use.", "replace it"
        )
        self.app.push_screen(confirm, replace_position)

    async def _save(self, name: str) -> None:
        is_saved = await self.player.storage.positions.save(name, fumen.encode([self.diagram.page]))
        if is_saved is None:
            raise ValueError("It was not saved.")
        if not is_saved:
            raise ValueError(f"Only {MAX_POSITIONS} can be saved.")
        self._show_message(f"Saved as {name}.")

    async def action_browse(self) -> None:
        async def open_position(name: str | None) -> None:
            if name:
                await self._open(saved[name])

        if saved := await self.player.storage.positions.all():
            self.app.push_screen(PositionsDialog(list(saved), self.player.storage), open_position)
        else:
            self._show_message("No position is saved yet.")

    @work(exclusive=True)
    async def action_count(self) -> None:
        try:
            questions = make_queries(self._rule_set, self.diagram)
            self._show_message("Counting…")
            summary, solution = await self._searcher.find(
                partial(count_clears, questions, self.diagram.hold),
                lambda share: self._show_message(f"Counting… {share:.0%}\nEsc stops it."),
            )
        except (ValueError, BotError) as error:
            self._show_message(f"Not counted: {error}", is_problem=True)
            return
        self._show_solution(solution)
        if solution:
            order = "".join(placed.kind for placed in solution.placements)
            if solution.queue != self.diagram.queue:
                summary += f"\nShown for {solution.queue}"
            summary += f"\nPlaced as {order}\nEnter, then H for hints"
        self._show_message(summary)

    def action_play(self) -> None:
        """Practise the position. After a count, the first queue is the one that was solved."""
        drawing = self.diagram
        solution = self._solution
        dealt = replace(drawing, queue=solution.queue) if solution else drawing
        config = replace(
            GameConfig.of(dealt.setup(self._rule_set.name)),
            topic=drawing.queue,
            drawing=drawing,
            solution=solution.placements if solution else (),
        )
        if self._play:
            self.app.pop_screen()
            self._play(config)
        else:
            self.navigate(Play(config))

    async def action_back(self) -> None:
        if self.workers.cancel_node(self):
            self._show_message("Stopped.")
        else:
            leave = partial(self.call_next, super().action_back)
            await self._ask_if_unsaved("Leave the editor?", "leave", leave)


def _button(key: str, action: str, words: str) -> Button:
    text = Content.assemble((key.upper(), "bold $accent"), f"  {words}")
    button = Button(text, action=f"screen.{action}", compact=True)
    button.can_focus = False
    button.active_effect_duration = 0
    return button
