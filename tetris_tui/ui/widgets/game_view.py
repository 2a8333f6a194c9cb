"""A game as every screen lays it out: a well with its panels, and any opponents."""

import math
from dataclasses import replace

from textual import getters
from textual.app import ComposeResult
from textual.geometry import Region
from textual.reactive import var
from textual.widget import Widget

from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.game import Game, Outcome
from tetris_tui.play.status import Opponent
from tetris_tui.terminal.app import TerminalApp
from tetris_tui.ui import sizes
from tetris_tui.ui.drawing import effects, layout
from tetris_tui.ui.drawing.lines import line
from tetris_tui.ui.text.figure_sets import LiveStats, figure_set_of, format_seconds
from tetris_tui.ui.theme.look import look_of
from tetris_tui.ui.widgets.callouts import Caption
from tetris_tui.ui.widgets.live_graphs import LiveGraphs, StackGraph
from tetris_tui.ui.widgets.opponents import AttackLane, OpponentsWidget, flying_attack
from tetris_tui.ui.widgets.player_panels import PlayerPanels
from tetris_tui.ui.widgets.score import ScoreWidget


class GameView(Widget):
    """Passes a `game` on to its well and panels, and places them to suit the window."""

    BLANK = True  # Textual then keeps no copy of its empty rows, of which a server has many

    app = getters.app(TerminalApp)

    is_hidden = var(False, init=False)
    stats = var(LiveStats(), init=False)
    opponents: var[tuple[Opponent, ...]] = var((), init=False)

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
        """Make the view of a game against this many `opponents`.

        `aside` is a widget of the screen's own, and the number of rows that it would like.
        """
        super().__init__()
        self._game = game
        figure_set = figure_set_of(mode, game)
        self._own = PlayerPanels(game, figure_set, caption)
        self.board = self._own.board
        self.callouts = self._own.callouts
        self.caption = caption
        self._own_widgets = self._own.widgets
        self._opponent_widgets: dict[str, Widget] = {}
        self._aside_rows = 0
        if aside:
            self._own_widgets["aside"], self._aside_rows = aside

        # A game alone has a score and graphs.
        self._score: ScoreWidget | None = None
        self._graphs: list[LiveGraphs | StackGraph] = []
        # A match has a lane, and either one opponent's panels or several small wells.
        self._lane: AttackLane | None = None
        self._opponent: PlayerPanels | None = None
        self._small_wells: OpponentsWidget | None = None
        self._next_match_frame: float = 0

        if opponents:
            self._own_widgets["lane"] = self._lane = AttackLane()
            self._lane.clock = format_seconds(game)
        else:
            if has_score:
                self._own_widgets["score"] = self._score = ScoreWidget(game, figure_set)
            self._graphs = [LiveGraphs(figure_set, game), StackGraph(game)]
            self._own_widgets["graphs"], self._own_widgets["left-graphs"] = self._graphs
        if opponents == 1:
            self._opponent = PlayerPanels(game, figure_set, Caption())
            self._opponent_widgets = self._opponent.widgets
        elif opponents > 1:
            self._opponent_widgets["all"] = self._small_wells = OpponentsWidget(game.rules)

    @property
    def _sides(self) -> list[PlayerPanels]:
        return [self._own, self._opponent] if self._opponent else [self._own]

    def compose(self) -> ComposeResult:
        self._fit()
        yield from self._own_widgets.values()
        yield from self._opponent_widgets.values()

    @property
    def game(self) -> Game:
        """The game that is shown. It is only handed on, so a key need not wait for a reactive."""
        return self._game

    @game.setter
    def game(self, new: Game) -> None:
        old = self._game
        if new is old:
            return
        self._game = new
        self.board.game = new
        if self.is_mounted:
            self.app.send_frame()  # the player sees the move before the panels are drawn
        if self._score:
            self._score.game = new
        self._own.catch_up(old)
        if self._lane:
            is_frame_due = new.now >= self._next_match_frame or new.now < old.now
            if is_frame_due or new.last_feat is not old.last_feat:
                self._show_opponents()
            if old.now // SECOND != new.now // SECOND:
                self._lane.clock = format_seconds(new)
        if old.rules is not new.rules and self.is_mounted:
            self._fit()

    def watch_stats(self, stats: LiveStats) -> None:
        count = len(self._own.figures.entries)
        self._own.show_stats(stats)
        for graph in self._graphs:
            graph.stats = stats
        if count != len(self._own.figures.entries) and self.is_mounted:
            self._fit()

    def watch_opponents(self) -> None:
        self._show_opponents()

    def _show_opponents(self) -> None:
        """Show the opponents and the attacks in flight.

        An opponent's game comes only when it changes, so its effects run on this game's time.
        """
        now, opponents = self.game.now, self.opponents
        if self._small_wells:
            self._small_wells.opponents = opponents
        if self._opponent and opponents:
            _show_opponent(self._opponent, opponents[0], now)
        if self._lane:
            attacks = (
                flying_attack(opponent.game, now) for opponent in opponents if not opponent.is_ally
            )
            self._lane.outgoing = flying_attack(self.game, now)
            self._lane.incoming = next(filter(None, attacks), None)
        games = [self.game, *(opponent.game for opponent in opponents)]
        frames = (effects.next_frame(game, now, motion=True, travels=True) for game in games)
        self._next_match_frame = min(filter(None, frames), default=math.inf)

    def watch_is_hidden(self, is_hidden: bool) -> None:
        for side in self._sides:
            side.set_hidden(is_hidden)
        if self._small_wells:
            self._small_wells.is_hidden = is_hidden

    def on_resize(self) -> None:
        self._fit()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self.call_later(self._fit)  # another look may draw other sizes of cell

    def _fit(self) -> None:
        """Make the cells as large as the window allows."""
        rules = self.game.rules
        step = look_of(self.app).block_style().step
        window = sizes.at_least(self.app.size, sizes.WHOLE if self._lane else sizes.SOLO)
        room = Region(0, 0, window.width, window.height - 1)  # less the footer's row
        figures, aside = len(self._own.figures.entries), self._aside_rows
        if self._lane:
            own, opposite = layout.lay_out_match(rules, room, step, figures=figures, aside=aside)
            _place(self._opponent_widgets, opposite)
        else:
            own = layout.lay_out_solo(
                rules, room, step, figures=figures, aside=aside, has_score=self._score is not None
            )
        _place(self._own_widgets, own.places)
        if self._score:
            self._score.is_framed = own.is_framed
        for side in self._sides:
            side.hold.cell = side.queue.cell = own.preview
            for panel in (side.hold, side.queue, side.figures):
                panel.is_framed = own.is_framed


def _show_opponent(panels: PlayerPanels, opponent: Opponent, now: int) -> None:
    old, game = panels.board.game, opponent.game
    panels.board.game = replace(game, now=max(game.now, now))
    panels.board.banner = (line("OUT", "bad"),) if game.outcome is Outcome.TOPPED_OUT else ()
    panels.caption.title = opponent.name
    panels.caption.mark = f"★{opponent.wins}"
    panels.catch_up(old)


def _place(widgets: dict[str, Widget], places: layout.Places) -> None:
    """Move each widget to its place, and hide those that have none."""
    for name, widget in widgets.items():
        widget.display = name in places
        if place := places.get(name):
            widget.styles.offset = place.offset
            widget.styles.width, widget.styles.height = place.size
