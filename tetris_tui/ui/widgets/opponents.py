"""What a match adds to the screen: several opponents' wells, and the lane for attacks."""

import math
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from textual.reactive import var

from tetris_tui.engine.game import Game, Outcome
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.play.status import Opponent
from tetris_tui.ui.drawing import effects
from tetris_tui.ui.drawing.lines import Line, Span, line, merge_spans, shorten_name, width_of
from tetris_tui.ui.drawing.picture import PieceFit, fit_piece, pad_rows, with_piece
from tetris_tui.ui.drawing.well import Well, join_wells, lines_for
from tetris_tui.ui.text.figure_sets import goal_figure
from tetris_tui.ui.widgets.canvas import Canvas

_LARGEST_CELL = 4
_SHORTEST_NAME = 3


class OpponentsWidget(Canvas):
    """Several opponents' wells, as large as they fit, or else a bar for each one's stack."""

    opponents: var[tuple[Opponent, ...]] = var((), init=False)
    is_hidden = var(False, init=False)

    def __init__(self, rules: RuleSet) -> None:
        super().__init__()
        self._rule_set = rules

    watch_opponents = watch_is_hidden = Canvas.show_changes

    def draw(self) -> list[Line]:
        rules, opponents = self._rule_set, self.opponents
        step = self.look.block_style().step
        for cell in (*range(_LARGEST_CELL, 1, -step), 1):
            width = cell * rules.width + 3  # with two walls and a gap
            height = lines_for(rules.visible_height, cell) + 1
            across = (self.columns + 1) // width
            if across:
                down = math.ceil(len(opponents) / across)
                if down * height <= self.rows:
                    is_tight = down * (height + 1) > self.rows
                    return self._draw_wells(cell, across, is_tight=is_tight)
        return [spans for opponent in opponents for spans in self._draw_bar(opponent)]

    def _draw_wells(self, cell: int, across: int, *, is_tight: bool) -> list[Line]:
        wells = [self._draw_well(opponent, cell, is_tight=is_tight) for opponent in self.opponents]
        lines = []
        for start in range(0, len(wells), across):
            lines += join_wells(wells[start : start + across])
        return lines

    def _draw_well(self, opponent: Opponent, cell: int, *, is_tight: bool) -> list[Line]:
        """Draw a well under its player's name. In a tight place, the name is set into its floor."""
        game, rules = opponent.game, self._rule_set
        if self.is_hidden:
            fit = PieceFit()
            rows = pad_rows((), rules)
        else:
            fit = fit_piece(game, rules.visible_height)
            rows = pad_rows(game.board.rows, rules, fit.scrolled)
            rows = with_piece(rows, game, ghost=False, outline=(), lowered=fit.lowered)
        well = Well(self.look.block_style(game.level), rules, cell, has_blocks=self.look.has_blocks)
        *lines, floor = well.draw(rows, incoming=game.incoming_rows, scrolled=fit.scrolled)
        lines = lines[-lines_for(rules.visible_height, cell) :]
        if is_tight:
            return [*lines, _put_title_in_floor(opponent, floor)]
        return [_draw_title(opponent, width_of(floor)), *lines, floor]

    def _draw_bar(self, opponent: Opponent) -> list[Line]:
        game, length = opponent.game, self._rule_set.visible_height
        stack = min(length, len(game.board.rows))
        incoming = min(length - stack, game.incoming_rows)
        free = length - stack - incoming
        bar = ("█" * stack, "accent"), ("!" * incoming, "bad"), ("·" * free, "dim")
        return [(), _draw_title(opponent, length), line("OUT", "bad") if _is_out(opponent) else bar]


def _is_out(opponent: Opponent) -> bool:
    """Tell whether a player lost short of any goal. One who was beaten on time keeps a figure."""
    game = opponent.game
    return game.outcome is Outcome.TOPPED_OUT and not game.goal.is_met_by(game.lines, game.now)


def _name_role(opponent: Opponent) -> str:
    if not opponent.team:
        return "strong"
    return "good" if opponent.is_ally else "bad"


def _draw_title(opponent: Opponent, width: int) -> Line:
    if _is_out(opponent):
        role, mark = "dim", "OUT"
    else:
        role = _name_role(opponent)
        mark = f"★{opponent.wins}" if opponent.wins else ""
        if deciding := goal_figure(opponent.game):
            count = str(deciding.value)
            both = f"{count} {mark}".strip()
            mark = both if len(both) < width - _SHORTEST_NAME else count
    room = width - len(mark) - 1
    name = shorten_name(opponent.name, room) if room >= _SHORTEST_NAME else opponent.name
    return (set_cell_size(name, room), role), (f" {mark}", "accent")


def _put_title_in_floor(opponent: Opponent, floor: Line) -> Line:
    """Write a title between a floor's corners. The floor shows where the title has a gap."""
    ((tiles, floor_role),) = floor
    (name, name_role), (mark, mark_role) = _draw_title(opponent, len(tiles) - 2)
    name, mark = name.rstrip(), mark.strip()
    gap = tiles[1 + cell_len(name) : -1 - len(mark)]
    return (
        (tiles[0], floor_role),
        (name, name_role),
        (gap, floor_role),
        (mark, mark_role),
        (tiles[-1], floor_role),
    )


class FlyingAttack(NamedTuple):
    """An attack on its way from one well to another."""

    rows: int
    frame: int


def flying_attack(game: Game, now: int) -> FlyingAttack | None:
    """Return the attack that this game has just sent, until it arrives."""
    notable = game.last_feat
    if notable is None or not notable.sent or game.is_over:
        return None
    frame = max(0, now - notable.at) // effects.FRAME
    return FlyingAttack(notable.sent, frame) if frame < effects.TRAVEL_FRAMES else None


class AttackLane(Canvas):
    """The line between two wells. It shows the clock, and attacks as arrows that cross it."""

    outgoing: var[FlyingAttack | None] = var(None, init=False)
    incoming: var[FlyingAttack | None] = var(None, init=False)
    clock = var("", init=False)

    watch_outgoing = watch_incoming = watch_clock = Canvas.show_changes

    def draw(self) -> list[Line]:
        cells = [(character, "dim") for character in self.clock.center(self.columns)]
        if self.look.settings.motion:
            if self.outgoing:
                self._put_arrow(cells, self.outgoing, goes_right=True)
            if self.incoming:
                self._put_arrow(cells, self.incoming, goes_right=False)
        return [merge_spans(cells)]

    def _put_arrow(self, cells: list[Span], attack: FlyingAttack, *, goes_right: bool) -> None:
        tail = "━" * min(2 + attack.rows, self.columns // 3)
        arrow = f"{tail}{attack.rows}▶" if goes_right else f"◀{attack.rows}{tail}"
        distance = self.columns - len(arrow)
        travelled = distance * attack.frame // (effects.TRAVEL_FRAMES - 1)
        start = travelled if goes_right else distance - travelled
        for x, character in enumerate(arrow, start):
            cells[x] = character, "good" if goes_right else "bad"
