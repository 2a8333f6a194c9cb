"""A game as every screen lays it out: a well with its panels, and any opponents."""

from dataclasses import replace

from textual import getters
from textual.app import ComposeResult
from textual.geometry import Region
from textual.reactive import var
from textual.widget import Widget

from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.game import Game, Outcome
from tetris_tui.formats.text import clock_text
from tetris_tui.play.status import Opponent
from tetris_tui.rules.setup import new_game
from tetris_tui.terminal.app import TerminalApp
from tetris_tui.ui import sizes
from tetris_tui.ui.drawing import effects, layout
from tetris_tui.ui.drawing.lines import line
from tetris_tui.ui.text.figure_sets import LiveStats, figure_set_of
from tetris_tui.ui.theme.look import look_of
from tetris_tui.ui.widgets.attack_lane import AttackLane, bolt_of
from tetris_tui.ui.widgets.callouts import Caption
from tetris_tui.ui.widgets.live_graphs import LiveGraphs
from tetris_tui.ui.widgets.opponents import OpponentsWidget
from tetris_tui.ui.widgets.player_panels import PlayerPanels
from tetris_tui.ui.widgets.score import ScoreWidget


class GameView(Widget):
    BLANK = True  # Textual then keeps no copy of its empty rows, of which a server has many

    app = getters.app(TerminalApp)

    game: var[Game] = var(new_game, init=False)
    is_hidden = var(False, init=False)
    measures = var(LiveStats(), init=False)
    rivals: var[tuple[Opponent, ...]] = var((), init=False)

    def __init__(
        self,
        game: Game,
        mode: str,
        caption: Caption,
        *,
        opponents: int = 0,
        aside: tuple[Widget, int] | None = None,
        has_score: bool = True,
    ) -> None:
        """`aside` is a widget of the screen's own, and the rows that it would like."""
        super().__init__()
        self.set_reactive(GameView.game, game)
        figure_set = figure_set_of(mode, game)
        self._own = PlayerPanels(game, figure_set, caption)
        self.board, self.caption = self._own.board, caption
        self._panels, self._rival_panels = self._own.widgets, dict[str, Widget]()
        self._aside_rows, self._rival_due = aside[1] if aside else 0, 0
        self._score: ScoreWidget | None = None
        self._lane: AttackLane | None = None
        self._rival: PlayerPanels | None = None
        self._crowd: OpponentsWidget | None = None
        self._graphs: list[LiveGraphs] = []
        if aside:
            self._panels["aside"] = aside[0]
        if not opponents:
            if has_score:
                self._panels["score"] = self._score = ScoreWidget(game, figure_set)
            self._graphs = [LiveGraphs(figure_set, game, is_second=it) for it in (False, True)]
            self._panels["graphs"], self._panels["left-graphs"] = self._graphs
            return
        self._panels["lane"] = self._lane = AttackLane()
        self._lane.clock = clock_text(game.now)
        if opponents == 1:
            self._rival = PlayerPanels(game, figure_set, Caption())
            self._rival_panels = self._rival.widgets
        else:
            self._rival_panels["all"] = self._crowd = OpponentsWidget(game.rules)

    def compose(self) -> ComposeResult:
        self._fit()
        yield from self._panels.values()
        yield from self._rival_panels.values()

    def watch_game(self, old: Game, new: Game) -> None:
        self.board.game = new
        if self.is_mounted:
            self.app.send_frame()  # the player sees the move before the panels are drawn
        if self._score:
            self._score.game = new
        self._own.show(old)
        if self._lane and (
            new.now >= self._rival_due or new.last_feat is not old.last_feat or new.now < old.now
        ):
            self.watch_rivals()
        if self._lane and old.now // SECOND != new.now // SECOND:
            self._lane.clock = clock_text(new.now)
        if old.rules is not new.rules and self.is_mounted:
            self._fit()

    def watch_measures(self, old: LiveStats, new: LiveStats) -> None:
        count = len(self._own.figures.entries)
        self._own.show_measures(new)
        for graphs in self._graphs:
            graphs.measures = new
        if count != len(self._own.figures.entries) and self.is_mounted:
            self._fit()

    def watch_rivals(self) -> None:
        """An opponent's game comes only when it changes, so its effects run on this one's time."""
        now, rivals = self.game.now, self.rivals
        if self._crowd:
            self._crowd.rivals = rivals
        if self._rival and rivals:
            (name, wins, game), old = rivals[0], self._rival.board.game
            self._rival.board.game = replace(game, now=max(game.now, now))
            self._rival.board.banner = (line("OUT", "bad"),) * (game.outcome is Outcome.TOPPED_OUT)
            self._rival.caption.title, self._rival.caption.mark = name, f"★{wins}"
            self._rival.show(old)
        if self._lane:
            coming = (bolt_of(it.game, now) for it in rivals)
            self._lane.bolts = bolt_of(self.game, now), next(filter(None, coming), None)
        games = self.game, *(it.game for it in rivals)
        frames = (effects.next_frame(it, now, motion=True, travels=True) for it in games)
        self._rival_due = min(filter(None, frames), default=2**63)

    def watch_is_hidden(self, is_hidden: bool) -> None:
        for side in filter(None, (self._own, self._rival)):
            side.hide(is_hidden)
        if self._crowd:
            self._crowd.is_hidden = is_hidden

    def on_resize(self) -> None:
        self._fit()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self.call_later(self._fit)  # another look may draw other sizes of cell

    def _fit(self) -> None:
        """Make the cells as large as the window allows."""
        rules, step = self.game.rules, look_of(self.app).cells().step
        window = sizes.at_least(self.app.size, sizes.WHOLE if self._lane else sizes.SOLO)
        room = Region(0, 0, window.width, window.height - 1)  # less the footer's row
        figures, places = len(self._own.figures.entries), layout.Places()
        if self._lane:
            plan, places = layout.match(rules, room, step, figures=figures, aside=self._aside_rows)
        else:
            aside, has_score = self._aside_rows, self._score is not None
            plan = layout.solo(rules, room, step, figures=figures, aside=aside, has_score=has_score)
        _place(self._panels, plan.places)
        _place(self._rival_panels, places)
        for side in filter(None, (self._own, self._rival)):
            side.hold.cell = side.queue.cell = plan.preview
            for panel in filter(None, (side.hold, side.queue, side.figures, self._score)):
                panel.is_framed = plan.is_framed


def _place(widgets: dict[str, Widget], places: layout.Places) -> None:
    for name, widget in widgets.items():
        widget.display = name in places
        if place := places.get(name):
            widget.styles.offset = place.offset
            widget.styles.width, widget.styles.height = place.size
