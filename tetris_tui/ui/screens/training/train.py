"""The training room: every drill, with the player's marks in it, and the way to the editor."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup
from textual.widgets import Label, OptionList, Select
from textual.widgets.option_list import Option

from tetris_tui.bot.process import BotError
from tetris_tui.formats.diagram import Diagram
from tetris_tui.play.config import GameConfig
from tetris_tui.play.drills import combo, perfect_clear, puzzles
from tetris_tui.play.drills.midgame import latest_length
from tetris_tui.play.player import Player
from tetris_tui.play.searcher import Searcher
from tetris_tui.rules.modes import MODES, RULES
from tetris_tui.rules.options import Value, Values
from tetris_tui.rules.setup import MAX_SEED, Setup
from tetris_tui.rules.starts import RULE_SETS
from tetris_tui.storage.drills import LOOP_ITEM, DrillKey, DrillStats
from tetris_tui.storage.puzzles import Deck
from tetris_tui.training.midgame.making import LENGTHS
from tetris_tui.training.opener_library import OPENERS, Opener
from tetris_tui.training.openers import (
    BAG,
    OWN,
    count_building_bags,
    make_opener_goal,
    read_opener_goal,
)
from tetris_tui.ui.destinations import ToEditor, ToMenu
from tetris_tui.ui.dialogs.prompt import Prompt
from tetris_tui.ui.drawing.lines import Figure, Paragraph
from tetris_tui.ui.keymap import FOCUS, pair
from tetris_tui.ui.messages import Play
from tetris_tui.ui.screens.base import BACK, HELP, BaseScreen
from tetris_tui.ui.text import drill_figures
from tetris_tui.ui.text.wording import NOTHING
from tetris_tui.ui.widgets.choice_list import ChoiceList
from tetris_tui.ui.widgets.drill_preview import DrillPreview
from tetris_tui.ui.widgets.fields import ChoiceField


class _TrainRow(NamedTuple):
    """A row of the list, with the text and the picture that are shown beside it."""

    title: str
    mode: str
    about: str
    picture: str
    opener: Opener | None = None
    is_loop: bool = False

    @property
    def has_own_field(self) -> bool:
        """Whether the row has an option besides the rules."""
        return self.mode in _OWN_OPTIONS and not self.is_loop and self.title != OWN


_EDITOR = _TrainRow(
    "Board editor",
    "practice",
    "Paint a position, give it a hold and a queue, and play from it. Positions are saved by name, "
    "and go in and out as fumens.",
    "JJ........ J...ZZ...I JJ...ZZSSI XXX.XXSSXI XXXX.XXXXX XXXX.XXXXX",
)
_FUMEN = _TrainRow(
    OWN,
    "opener",
    "Drill any shape: a fumen's colours, or the pieces that its pages place. Paste one here.",
    "....tt.... ...t..t... ......t... .....t.... .......... .....t....",
)
_LOOP = _TrainRow(
    "Perfect-clear loop",
    "pc",
    "One perfect clear after another, with the hold and the bag carried over. Your longest run is "
    "kept.",
    "LLLIJJSSSS LOOIJSSSST JOOIJtZZTT JJJItttZZT",
    is_loop=True,
)
_DRILLS = (
    _TrainRow(
        "Puzzles",
        "puzzles",
        "The mistakes from your reviewed games, dealt again as they fall due. Until you have any, "
        "a bot's.",
        "XX........ XXX....XX. XXXtttXXX. XXXXtXXXXX XXXXXXXX.X",
    ),
    _TrainRow(
        "T-spins",
        "tspin",
        "A board from the middle of a game, a few pieces, and a spin to find: a double, a triple, "
        "a donation or two in a row.",
        "JJ..Z..... J..ZZ....L JOOZtttLLL IOOSStIIII XXXXXXX.XX",
    ),
    _TrainRow(
        "Downstacking",
        "downstack",
        "A messy board over garbage: dig down to it, keep a combo going, or cancel the rows that "
        "are waiting.",
        "...J...... ...JJJ.... .SSTZZ..OO SSTTTZZ.OO XXXXXXXX.X XXXXX.XXXX",
    ),
    _TrainRow(
        "Perfect clears",
        "pc",
        "Positions that can be solved. After each piece you are told whether it still can be.",
        "XXXIJJSSXX XXXIJSSXXX XXXIJtXXXX XXXItttXXX",
    ),
    _LOOP,
    _TrainRow(
        "Combos",
        "combo",
        "An endless four-wide well: clear a row with every piece.",
        "XXX....XXX XXX....XXX XXX....XXX XXX...tXXX XXX..ttXXX XXXXXXtXXX",
    ),
    _TrainRow(
        "Openers, weak ones first",
        "opener",
        "The whole library, with mirrors. Those that you miss come back most often.",
        OPENERS[0].stages[0],
    ),
)
_LIBRARY = tuple(
    _TrainRow(opener.name, "opener", opener.about, opener.stages[0], opener) for opener in OPENERS
)
_ROWS_BY_TITLE = {row.title: row for row in (*_DRILLS, _FUMEN, _EDITOR, *_LIBRARY)}
_DRILL_ITEMS = {"combo": combo.ITEM, "puzzles": puzzles.OWN}
_OWN_OPTIONS = {"pc": "pieces", "opener": "later_bags", "tspin": "pieces", "downstack": "pieces"}
"""The option that the list's arrow keys change, for the modes that have one besides the rules."""
_MODES_WITH_SEEDS = ("tspin", "downstack")
_LONGEST_FUMEN = 20_000


class TrainScreen(BaseScreen):
    """Lists the drills and the openers, with a preview of the one under the cursor."""

    AUTO_FOCUS = "ChoiceList"
    BINDINGS = [
        *pair("left right", "step", "option", priority=True),
        Binding("s", "ask_for_seed", "seed"),
        *FOCUS,
        HELP,
        BACK,
    ]

    topic = "train"

    def __init__(self, player: Player, drill: str = "puzzles", topic: str = "") -> None:
        """Start with the cursor on the opener or loop that `topic` names, or else on the drill."""
        super().__init__(player)
        self._first_row = _ROWS_BY_TITLE.get(topic) or next(
            row for row in _DRILLS if row.mode == drill and row.is_loop == (topic == LOOP_ITEM)
        )
        drills = [Option(row.title, row.title) for row in (*_DRILLS, _FUMEN, _EDITOR)]
        openers = [Option(row.title, row.title) for row in _LIBRARY]
        self._list = ChoiceList(*drills, None, *openers)  # None is a separator
        self._list.border_title = "TRAIN"
        self._preview = DrillPreview()
        self._searcher = Searcher(player.bot_pool)
        self._rules_field: ChoiceField[Value] = ChoiceField(
            [(name.capitalize(), name) for name in RULES.choices], RULES.default
        )
        lengths = [("As I improve", 0), *((f"{count} pieces", count) for count in LENGTHS)]
        self._own_label = Label("Length")
        self._own_fields: dict[str, ChoiceField[Value]] = {
            "pc": ChoiceField([(f"{count} pieces out", count) for count in range(3, 11)], 4),
            "opener": ChoiceField([("First bag", False), ("All bags", True)], False),
            "tspin": ChoiceField(lengths, 0),
            "downstack": ChoiceField(lengths, 0),
        }
        """A field for each mode. Only that of the row under the cursor is shown."""
        self._marks: dict[DrillKey, DrillStats] = {}
        self._deck = Deck()
        self._build_counts: dict[tuple[str, Opener], tuple[int, int]] = {}

    def content(self) -> ComposeResult:
        with HorizontalGroup(id="choices"):
            yield from (Label("Rules"), self._rules_field, self._own_label)
            yield from self._own_fields.values()
        yield Horizontal(self._list, self._preview, id="drills")

    async def on_mount(self) -> None:
        self._list.highlighted = self._list.get_option_index(self._first_row.title)
        self._show_own_field()
        storage = self.player.storage
        self._marks, self._deck, chosen = await asyncio.gather(
            storage.drills.stats(), storage.puzzles.deck(), storage.options.load()
        )
        with self.prevent(Select.Changed):
            self._rules_field.value = chosen["opener"][RULES.name]
            for mode, field in self._own_fields.items():
                field.value = chosen[mode][_OWN_OPTIONS[mode]]
        self._show()

    def on_unmount(self) -> None:
        self._searcher.close()

    @property
    def _chosen_row(self) -> _TrainRow:
        return list(_ROWS_BY_TITLE.values())[self._list.highlighted or 0]

    @property
    def _rules_name(self) -> str:
        return str(self._rules_field.value)

    def _options_for(self, mode: str) -> dict[str, Value]:
        chosen: dict[str, object] = {RULES.name: self._rules_name}
        if mode in self._own_fields:
            chosen[_OWN_OPTIONS[mode]] = self._own_fields[mode].value
        return {
            option.name: option.validate(chosen[option.name])
            for option in MODES[mode].options
            if option.name in chosen
        }

    def on_select_changed(self) -> None:
        for mode in self._own_fields:
            self.player.storage.options.save(mode, self._options_for(mode))
        self._show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "ask_for_seed":
            return self._chosen_row.mode in _MODES_WITH_SEEDS
        return action != "step" or self._list.has_focus

    def action_step(self, step: int) -> None:
        row = self._chosen_row
        field = self._own_fields[row.mode] if row.has_own_field else self._rules_field
        field.action_step(step)

    def action_ask_for_seed(self) -> None:
        row = self._chosen_row
        about = (
            f"Type the seed of a puzzle that a friend played under {self._rules_name} rules. "
            "It is shown beside their well."
        )
        self.app.push_screen(Prompt(row.title, about, partial(self._deal_seed, row.mode)))

    def _deal_seed(self, mode: str, text: str) -> None:
        """Deal a seed's puzzle at its own length, whichever is chosen here."""
        digits = text.lower().removeprefix("seed").strip(" ,.")
        if not digits.isdecimal() or int(digits) > MAX_SEED:
            raise ValueError("A seed is a whole number, such as 4217.")
        setup = Setup.of(mode, int(digits), {RULES.name: self._rules_name})
        self.navigate(Play(GameConfig.of(setup, chosen_seed=True)))

    def _show_own_field(self) -> None:
        row = self._chosen_row
        self._own_label.display = row.has_own_field
        for mode, field in self._own_fields.items():
            field.display = row.has_own_field and mode == row.mode

    def _show(self) -> None:
        self._show_own_field()
        self.refresh_bindings()
        row = self._chosen_row
        lines: list[Paragraph | Figure] = []
        if row.opener and not row.opener.hold:
            lines += [*self._build_rates(row.opener), Paragraph()]
        if row.mode == "puzzles":
            lines += [
                Figure("IN YOUR DECK", self._deck.size),
                Figure("DUE", self._deck.due),
                Paragraph(),
            ]
        if key := self._drill_key(row):
            lines += drill_figures.list_figures(key, self._marks.get(key, DrillStats()))
        shapes = row.opener.stages if row.opener else [row.picture]
        self._preview.show(row.title, shapes, row.about, lines)

    on_option_list_option_highlighted = _show

    def _build_rates(self, opener: Opener) -> list[Figure]:
        """Return how often an opener can be built. The first call only starts the count."""
        counts = self._build_counts.get((self._rules_name, opener))
        if counts is None:
            self._count_builds(self._rules_name, opener)
            rate = rate_with_mirror = NOTHING
        else:
            rate, rate_with_mirror = (f"{count / BAG.total:.1%}" for count in counts)
        return [Figure("BAGS THAT BUILD IT", rate), Figure("OR ITS MIRROR", rate_with_mirror)]

    def _drill_key(self, row: _TrainRow) -> DrillKey | None:
        """Return the key under which a row's results are stored, if it has any."""
        options = self._options_for(row.mode)
        if row.opener:
            item = make_opener_goal(row.opener, with_later_bags=bool(options["later_bags"])).name
        elif row.is_loop:
            item = LOOP_ITEM
        elif "pieces" in options:
            length = int(options["pieces"])
            item = perfect_clear.item_of(
                length or latest_length(self._marks, row.mode, self._rules_name)
            )
        else:
            item = OWN if row is _FUMEN else _DRILL_ITEMS.get(row.mode, "")
        return DrillKey(row.mode, self._rules_name, item) if item else None

    @work(exclusive=True)
    async def _count_builds(self, rules: str, opener: Opener) -> None:
        try:
            start = partial(count_building_bags, RULE_SETS[rules], opener)
            self._build_counts[rules, opener] = await self._searcher.find(start, lambda _: None)
        except BotError as error:
            self._preview.show_problem(str(error))
        else:
            self._show()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_list is not self._list:
            return
        row = self._chosen_row
        if row is _EDITOR:
            self.open(ToEditor(Diagram(), self._rules_name))
        elif row is _FUMEN:
            about = "Paste a fumen, or a link to one."
            self.app.push_screen(Prompt(OWN, about, self._drill_fumen, _LONGEST_FUMEN))
        else:
            options = self._options_for(row.mode)
            if row.is_loop:
                options["loop"] = True
            self._start_drill(row.mode, row.opener.name if row.opener else "", options)

    async def on_paste(self, event: events.Paste) -> None:
        try:
            await self._drill_fumen(event.text)
        except ValueError as error:
            self.player.tell(str(error))

    async def _drill_fumen(self, text: str) -> None:
        await self.player.background.run(partial(read_opener_goal, text, with_later_bags=False))
        self._start_drill("opener", text, {RULES.name: self._rules_name})

    def _start_drill(self, mode: str, topic: str, options: Values) -> None:
        config = GameConfig.of(Setup.of(mode, options=options))
        self.navigate(Play(replace(config, topic=topic)))

    async def action_back(self) -> None:
        self.go(ToMenu(row="train"))
