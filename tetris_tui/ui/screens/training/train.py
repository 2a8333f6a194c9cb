"""The training room: every drill, with the player's marks in it, and the way to the editor."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from textual import events, work
from textual.app import ComposeResult
from textual.containers import Horizontal, HorizontalGroup
from textual.widgets import Label, OptionList, Select
from textual.widgets.option_list import Option

from tetris_tui.bot.process import BotError
from tetris_tui.formats.diagram import Diagram
from tetris_tui.play.config import GameConfig
from tetris_tui.play.drills import combo, perfect_clear, puzzles
from tetris_tui.play.player import Player
from tetris_tui.play.searcher import Searcher
from tetris_tui.rules.modes import MODES, RULES
from tetris_tui.rules.options import Value
from tetris_tui.rules.setup import Setup
from tetris_tui.rules.starts import RULE_SETS
from tetris_tui.storage.drills import DrillKey, DrillStats
from tetris_tui.storage.puzzles import Deck
from tetris_tui.training.opener_library import OPENERS, Opener
from tetris_tui.training.openers import BAG, OWN, build_counts, goal_in, goal_of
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
    title: str
    mode: str
    about: str
    picture: str
    opener: Opener | None = None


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
_DRILLS = (
    _TrainRow(
        "Puzzles",
        "puzzles",
        "The mistakes from your reviewed games, dealt again as they fall due. Until you have any, "
        "a bot's.",
        "XX........ XXX....XX. XXXtttXXX. XXXXtXXXXX XXXXXXXX.X",
    ),
    _TrainRow(
        "Perfect clears",
        "pc",
        "Positions that can be solved. After each piece you are told whether it still can be.",
        "XXXIJJSSXX XXXIJSSXXX XXXIJtXXXX XXXItttXXX",
    ),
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
_LIBRARY = tuple(_TrainRow(it.name, "opener", it.about, it.stages[0], it) for it in OPENERS)
_ENTRIES = {it.title: it for it in (*_DRILLS, _FUMEN, _EDITOR, *_LIBRARY)}
_ITEMS = {"combo": combo.ITEM, "puzzles": puzzles.OWN}
_LONGEST_FUMEN = 20_000


class TrainScreen(BaseScreen):
    AUTO_FOCUS = "ChoiceList"
    BINDINGS = [*pair("left right", "step", "option", priority=True), *FOCUS, HELP, BACK]

    topic = "train"

    def __init__(self, player: Player, drill: str = "puzzles", topic: str = "") -> None:
        """The cursor starts on that mode's row, or on that opener's."""
        super().__init__(player)
        self._first = _ENTRIES.get(topic) or next(it for it in _DRILLS if it.mode == drill)
        rows = [Option(title, title) for title in _ENTRIES]
        self._list = ChoiceList(*rows[: -len(_LIBRARY)], None, *rows[-len(_LIBRARY) :])
        self._list.border_title = "TRAIN"
        self._preview, self._searcher = DrillPreview(), Searcher(player.bot_pool)
        self._fields: dict[str, ChoiceField[Value]] = {
            "rules": ChoiceField([(it.capitalize(), it) for it in RULES.choices], RULES.default),
            "pieces": ChoiceField([(f"{it} pieces out", it) for it in range(3, 11)], 4),
            "later_bags": ChoiceField([("First bag", False), ("All bags", True)], False),
        }
        self._marks: dict[DrillKey, DrillStats] = {}
        self._deck = Deck()
        self._counts: dict[tuple[str, Opener], tuple[int, int]] = {}

    def content(self) -> ComposeResult:
        with HorizontalGroup(id="choices"):
            for words, field in zip(
                ("Rules", "Clears", "Openers"), self._fields.values(), strict=True
            ):
                yield from (Label(words), field)
        yield Horizontal(self._list, self._preview, id="drills")

    async def on_mount(self) -> None:
        self._list.highlighted = self._list.get_option_index(self._first.title)
        storage = self.player.storage
        self._marks, self._deck, chosen = await asyncio.gather(
            storage.drills.stats(), storage.puzzles.deck(), storage.options.load()
        )
        with self.prevent(Select.Changed):
            for name, value in (chosen["pc"] | chosen["opener"]).items():
                self._fields[name].value = value
        self._show()

    def on_unmount(self) -> None:
        self._searcher.close()

    @property
    def _entry(self) -> _TrainRow:
        return list(_ENTRIES.values())[self._list.highlighted or 0]

    @property
    def _rules_name(self) -> str:
        return str(self._fields["rules"].value)

    def _options_for(self, mode: str) -> dict[str, Value]:
        return {it.name: it.checked(self._fields[it.name].value) for it in MODES[mode].options}

    def on_select_changed(self) -> None:
        for mode in ("pc", "opener"):
            self.player.storage.options.save(mode, self._options_for(mode))
        self._show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "step" or self._list.has_focus

    def action_step(self, step: int) -> None:
        self._fields[MODES[self._entry.mode].options[0].name].action_step(step)

    def _show(self) -> None:
        entry = self._entry
        lines: list[Paragraph | Figure] = []
        if (opener := entry.opener) and not opener.hold:
            if (counts := self._counts.get((self._rules_name, opener))) is None:
                self._count(self._rules_name, opener)
            rates = [f"{it / BAG.total:.1%}" for it in counts] if counts else [NOTHING] * 2
            lines += [*map(Figure, ("BAGS THAT BUILD IT", "OR ITS MIRROR"), rates), Paragraph()]
        if entry.mode == "puzzles":
            lines += [
                Figure("IN YOUR DECK", self._deck.size),
                Figure("DUE", self._deck.due),
                Paragraph(),
            ]
        if subject := self._subject(entry):
            lines += drill_figures.list_figures(subject, self._marks.get(subject, DrillStats()))
        self._preview.show(entry.title, entry.picture.split(), entry.about, lines)

    on_option_list_option_highlighted = _show

    def _subject(self, entry: _TrainRow) -> DrillKey | None:
        options = self._options_for(entry.mode)
        if entry.opener:
            item = goal_of(entry.opener, goes_on=bool(options["later_bags"])).name
        elif "pieces" in options:
            item = perfect_clear.item_of(int(options["pieces"]))
        else:
            item = OWN if entry is _FUMEN else _ITEMS.get(entry.mode, "")
        return DrillKey(entry.mode, self._rules_name, item) if item else None

    @work(exclusive=True)
    async def _count(self, rules: str, opener: Opener) -> None:
        try:
            start = partial(build_counts, RULE_SETS[rules], opener)
            self._counts[rules, opener] = await self._searcher.find(start, lambda _: None)
        except BotError as error:
            self._preview.show_problem(str(error))
        else:
            self._show()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_list is not self._list:
            return
        if (entry := self._entry) is _EDITOR:
            self.open(ToEditor(Diagram(), self._rules_name))
        elif entry is _FUMEN:
            about = "Paste a fumen, or a link to one."
            self.app.push_screen(Prompt(OWN, about, self._aim_at, _LONGEST_FUMEN))
        else:
            self._drill(entry.mode, entry.opener.name if entry.opener else "")

    async def on_paste(self, event: events.Paste) -> None:
        try:
            await self._aim_at(event.text)
        except ValueError as error:
            self.player.tell(str(error))

    async def _aim_at(self, text: str) -> None:
        await self.player.background.run(partial(goal_in, text, goes_on=False))
        self._drill("opener", text)

    def _drill(self, mode: str, topic: str) -> None:
        config = GameConfig.of(Setup.of(mode, options=self._options_for(mode)))
        self.navigate(Play(replace(config, topic=topic)))

    async def action_back(self) -> None:
        self.go(ToMenu(row="train"))
