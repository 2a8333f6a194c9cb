"""The bot's review of a game: its worth over time, and the costliest placements."""

import asyncio
from contextlib import closing

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList, ProgressBar, Static

from tetris_tui.bot.process import BotError
from tetris_tui.engine.game import Game
from tetris_tui.formats.imported import Watchable
from tetris_tui.formats.text import clock_text
from tetris_tui.play.player import Player
from tetris_tui.play.practice import practice_from
from tetris_tui.play.terms import Terms
from tetris_tui.rules.plural import plural
from tetris_tui.training.review import Verdict, costliest, judge
from tetris_tui.ui.lines import line
from tetris_tui.ui.messages import Play
from tetris_tui.ui.plot import Series
from tetris_tui.ui.screens.base import BACK, HELP, BaseScreen
from tetris_tui.ui.widgets.chart import Chart
from tetris_tui.ui.widgets.choice_list import ChoiceList
from tetris_tui.ui.widgets.comparison import Comparison


class Findings(ChoiceList):
    BINDINGS = [("enter", "select", "practise from here")]

    def on_click(self, event: events.Click) -> None:
        """The first click shows a placement, and a second practises it."""
        if (row := event.style.meta.get("option")) not in (None, self.highlighted):
            event.prevent_default()
            self.highlighted = row


class ReviewScreen(BaseScreen):
    AUTO_FOCUS = ""
    BINDINGS = [HELP, BACK]

    topic = "review"

    def __init__(self, player: Player, replay: Watchable) -> None:
        super().__init__(player)
        self._replay = replay
        self._turns: list[tuple[Game, Game]] = []
        self.worst: list[Verdict] = []
        self._chart, self._findings, self._wells = Chart(), Findings(), Comparison()
        self._state = Static("The bot is going through the game.", id="state", markup=False)
        self._progress = ProgressBar(1, show_eta=False)

    def content(self) -> ComposeResult:
        with Horizontal(id="review"):
            with Vertical(id="findings"):
                yield Static("REVIEW", classes="title")
                yield from (self._chart, self._state, self._progress, self._findings)
            yield self._wells

    def on_mount(self) -> None:
        self.run_worker(self._review())  # closing the screen cancels it

    async def _review(self) -> None:
        self._turns = await asyncio.to_thread(lambda: list(self._replay.turns()))
        verdicts: list[Verdict] = []
        try:
            with closing(self.player.bot_pool.hire()) as process:
                for before, after in self._turns:
                    verdicts.append(
                        await process.run(judge, before, after, self._replay.setup.mode)
                    )
                    caption = f"Worth over {plural(len(verdicts), 'piece')}"
                    self._chart.series = Series(
                        curve=tuple(it.worth for it in verdicts), first=verdicts[0].number
                    )
                    self._chart.caption = line(caption, "dim")
                    self._progress.progress = len(verdicts) / len(self._turns)
        except BotError as error:
            self._state.update(str(error))
        else:
            self._list(costliest(verdicts))
        self._progress.display = False

    def _list(self, worst: list[Verdict]) -> None:
        self.worst = worst
        self._state.update("Costliest placements" if worst else "Nothing to fault.")
        if worst:
            self._findings.set_options(
                Content(
                    f"Piece {it.number} at {clock_text(it.at)}, cost {it.cost:.1f}\n  {it.reason}"
                )
                for it in worst
            )
            self._findings.highlighted = 0
            self._findings.focus()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        verdict = self.worst[event.option_index]
        index = self._index_of(verdict)
        self._wells.turn = (self._turns[index][0], verdict.played, verdict.better)
        self._chart.series = self._chart.series._replace(marked=index)

    def _index_of(self, verdict: Verdict) -> int:
        """A game that was taken over does not begin with its first piece."""
        return verdict.number - self._turns[0][1].tally.pieces

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        game = self._turns[self._index_of(self.worst[event.option_index])][0]
        queue = (game.piece.kind if game.piece else "") + game.queue
        try:
            if (setup := practice_from(game, queue)).start().is_over:
                raise ValueError("that position does not fit into our well")
            self.navigate(Play(Terms.of(setup)))
        except ValueError as error:  # another game's well can be taller than ours
            self.player.tell(f"Not here: {error}.")
