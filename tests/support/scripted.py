"""Games played by script, each in one style that the review must know."""

from tests.support.games import replay_of
from tetris_tui import Action, reduce
from tetris_tui.bot.planner import plan
from tetris_tui.coach.review.lines import find_lines, list_options
from tetris_tui.engine.actions import MILLISECOND, SECOND
from tetris_tui.engine.rng import Rng
from tetris_tui.rules.setup import Setup
from tetris_tui.search.analysis import Budget
from tetris_tui.search.placements import find_keys, guide_through, legal_placements
from tetris_tui.search.progress import finish
from tetris_tui.search.solver import Conditions, queue_to_solve, solve
from tetris_tui.search.stack import find_holes
from tetris_tui.search.weights import LINES
from tetris_tui.training.combos import continuations
from tetris_tui.training.openers import deal_opener, make_opener_goal

_PLANTED_HOLES = 3
_HIGHEST_STACK = 16


class Script:
    """A game that a test plays step by step, and the moves made in it so far."""

    def __init__(self, *setup, **more):
        self.setup = Setup.of(*setup, **more)
        self.game = self.setup.start()
        self.moves = []

    @property
    def replay(self):
        return replay_of(self.setup, self.moves)

    @property
    def holes(self):
        return len(find_holes(self.game.board))

    def goes_on(self, pieces):
        """Tell whether the game is still running and has fewer pieces than that."""
        return not self.game.is_over and self.game.tally.pieces < pieces

    def press(self, keys):
        """Press these keys all at one moment, before gravity can move the piece."""
        self._take((self.game.now + MILLISECOND, key) for key in keys)
        return self

    def wait(self, seconds):
        self._take([(self.game.now + seconds * SECOND, Action.TICK)])
        return self

    def place(self, choice):
        self.press(find_keys(self.game, choice))

    def bot(self, level):
        """Let the bot of that level place one piece."""
        self._take(plan(self.game, level))

    def _take(self, moves):
        for at, move in list(moves):
            self.moves.append((at, move))
            self.game = reduce(self.game, move, at)

    def holes_after(self, choice):
        return len(find_holes(self.game.board.with_piece(choice.piece).collapsed()))

    def stack(self, well):
        """Place a piece beside those columns with no new hole. Return whether that worked."""
        holes = self.holes
        options = [
            option for option in list_options(self.game, well) if self.holes_after(option) <= holes
        ]
        if options:
            self.place(find_lines(self.game, options, LINES, Budget(3, 150), well)[0].move)
        return bool(options)


def planted(seed, pieces=100, level=7):
    """Return a bot's game with three holes planted in it, and the numbers of their pieces.

    Both the turns and the placements are drawn at random, however harmless the hole. A turn that
    has no such placement passes its plant on to the next.
    """
    chance = Rng.stream(seed, "plants")
    due = set()
    numbers = []
    while len(due) < _PLANTED_HOLES:
        number, chance = chance.below(pieces - _PLANTED_HOLES)
        due.add(number + 1)
    script = Script("marathon", seed)
    while script.goes_on(pieces):
        number = script.game.tally.pieces + 1
        holes = script.holes
        options = [option for option in legal_placements(script.game) if not option.uses_hold]
        options = [option for option in options if script.holes_after(option) > holes]
        due_by_now = [turn for turn in due if turn <= number]
        if options and len(due_by_now) > len(numbers):
            index, chance = chance.below(len(options))
            script.place(options[index])
            numbers.append(number)
        else:
            script.bot(level)
    return script.replay, numbers


def opening(opener, seed, mode="marathon"):
    """Return a game that plays all the bags of an opener, from random ones that can build it."""
    rules = Setup.of(mode, seed).start().rules
    deal = finish(deal_opener(rules, make_opener_goal(opener, with_later_bags=True), seed))
    script = Script(mode, seed, queue=deal.queue, hold=deal.hold)
    for stage in deal.stages:
        conditions = Conditions(pieces=stage.pieces, wants_all=False, shuffle=seed)
        queues = [queue_to_solve(script.game, in_sight=False)]
        found = finish(solve(rules, stage.target, queues, conditions, 10**6))
        for step in guide_through(script.game, found.solution):
            script.press(step.keys)
    return script.replay


def one_well(seed, mode="sprint", column=9, pieces=110):
    """Return a game of Tetrises only. It stops where it would make a hole or stack too high."""
    script = Script(mode, seed)
    well = [column]
    while (
        script.goes_on(pieces)
        and len(script.game.board.rows) <= _HIGHEST_STACK
        and script.stack(well)
    ):
        pass
    return script.replay


def four_wide(seed, mode="marathon", column=6, height=15):
    """Return a game that stacks beside a four-wide well with three cells in it, then combos."""
    script = Script(mode, seed, board=[("." * column + "XXX").ljust(10, ".")])
    well = range(column, column + 4)
    while len(script.game.board.rows) < height and script.stack(well):
        pass
    while not script.game.is_over and (found := finish(continuations(script.game))):
        script.press(found[0].step.keys)
    return script.replay
