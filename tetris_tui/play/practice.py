"""The part that makes a session practice: undo, a chosen queue, and boards from fumens."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from tetris_tui.engine.game import Game
from tetris_tui.formats import fumen_games
from tetris_tui.formats.fumen_page import Page
from tetris_tui.play.loop import GameLoop
from tetris_tui.play.session import Restarter
from tetris_tui.play.terms import Terms
from tetris_tui.play.undo import UndoHistory
from tetris_tui.rules.setup import Setup

_BOARDS_KEPT = 50


class _Board(NamedTuple):
    history: UndoHistory
    pages: Sequence[Page]
    page: int


def practice_from(game: Game, queue: str) -> Setup:
    """That game's rubble, hold and rules, with these pieces. Raises `ValueError`."""
    options, board = {"rules": game.rules.name}, game.board.rows[::-1]
    return Setup.of("practice", None, options, queue, board, game.hold or "")


class Practice(Restarter):
    """Whatever replaces the board can be undone, and so can a top-out."""

    def __init__(self, first: GameLoop, pages: Sequence[Page], *, paused: bool) -> None:
        self._board = _Board(UndoHistory(first), pages, 0)
        self._earlier: deque[_Board] = deque(maxlen=_BOARDS_KEPT)
        self._starts_paused = paused

    def opened(self) -> None:
        self.session.begin(self._board.history.loop, paused=self._starts_paused)

    def begun(self) -> None:
        _, pages, page = self._board
        comment = pages[page].comment if pages else ""
        if comment.startswith("#Q="):  # a quiz, which shows as the queue; words may follow it
            comment = comment.partition(";")[2]
        self.session.show(page=(page + 1, len(pages)) if pages else None, comment=comment)

    def moved(self, before: Game, after: Game) -> None:
        if after.tally.pieces > before.tally.pieces:
            self._board.history.placed()

    def closed(self) -> None:
        """Top-outs are final now. Of the other boards, the last one that was played is saved."""
        player = self.session.player
        loops = [board.history.loop for board in (*self._earlier, self._board)]
        loops = [loop for loop in loops if loop.is_replayable]
        for loop in loops:
            if loop.game.is_over and loop.game.last_lock:
                player.archive.keep(self.session.entry(loop))
        played = [it for it in loops if it.is_touched and not it.game.is_over]
        for loop in played:
            if loop is played[-1] or loop.save_id is not None:
                player.archive.save(self.session.entry(loop))

    @property
    def warning(self) -> str:
        return ""

    def restart(self) -> None:
        self._replace(self.session.loop.terms.again(), self._board.pages, self._board.page)

    def undo(self) -> None:
        if self._board.history.step(0 if self.session.game.hold_used else -1):
            self.session.begin(self._board.history.loop)
        elif self._earlier:
            self._board = self._earlier.pop()
            self._board.history.step(0)
            self.session.begin(self._board.history.loop)

    def redo(self) -> None:
        if self._board.history.step(1):
            self.session.begin(self._board.history.loop)

    def choose_queue(self, queue: str) -> None:
        """Raises `ValueError`."""
        terms = Terms.of(practice_from(self.session.game, queue))
        self._replace(terms, self._board.pages, self._board.page)

    def open_page(self, pages: Sequence[Page], page: int) -> None:
        """Raises `ValueError`."""
        setup = fumen_games.setup_of(pages[page], rules=self.session.game.rules.name)
        self._replace(Terms.of(setup), pages, page)

    def turn_page(self, step: int) -> None:
        if 0 <= (page := self._board.page + step) < len(self._board.pages):
            self.open_page(self._board.pages, page)

    def _replace(self, terms: Terms, pages: Sequence[Page], page: int) -> None:
        loop = self.session.loop
        if loop.is_begun or loop.terms.setup != terms.setup:
            self._earlier.append(self._board)
        self._board = _Board(UndoHistory(self.session.player.new_loop(terms)), pages, page)
        self.session.begin(self._board.history.loop)
