"""The part that makes a session practice: undo, a chosen queue, and boards from fumens."""

from collections import deque
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tetris_tui.engine.game import Game
from tetris_tui.formats.diagram import Diagram, FumenPosition
from tetris_tui.formats.queue_pattern import Pattern
from tetris_tui.play.config import GameConfig
from tetris_tui.play.session import Restarter
from tetris_tui.play.undo import UndoHistory
from tetris_tui.rules.setup import Setup
from tetris_tui.storage.records import GameEntry

_BOARDS_KEPT = 50
_CHARACTERS_KEPT = 1_000_000


class _PracticeBoard(NamedTuple):
    history: UndoHistory
    bookmark: FumenPosition | None
    pattern: str
    """From which a restart deals another queue."""

    @property
    def size(self) -> int:
        """In characters. Each position that undo can go back to has its own copy of the queue."""
        run = self.history.run
        queues = len(run.config.setup.queue) * len(self.history)
        return queues + (len(self.bookmark.fumen) if self.bookmark else 0)


def practice_from(game: Game, queue: str) -> Setup:
    """That game's rubble, hold and rules, with these pieces. Raises `ValueError`."""
    board = game.board.rows[::-1]
    return Diagram(board, game.hold or "", queue).setup(game.rules.name)


class Practice(Restarter):
    """Whatever replaces the board can be undone, and so can a top-out."""

    def __init__(self, first: UndoHistory, bookmark: FumenPosition | None, *, paused: bool) -> None:
        pattern = first.run.config.topic or (bookmark.diagram.queue if bookmark else "")
        self._board = _PracticeBoard(first, bookmark, pattern)
        self._earlier: deque[_PracticeBoard] = deque(maxlen=_BOARDS_KEPT)
        self._nearby_pages: dict[int, FumenPosition] = {}
        self._starts_paused = paused
        self.drawing = first.run.config.drawing
        """The last position that was drawn in the editor, to which leaving goes back."""

    def opened(self) -> None:
        self.session.begin(self._board.history.run, paused=self._starts_paused)

    def begun(self) -> None:
        if mark := self._board.bookmark:
            self.session.show(page=(mark.page + 1, mark.pages), comment=mark.comment)
        else:
            self.session.show(page=None, comment="")

    def moved(self, before: Game, after: Game) -> None:
        if after.tally.pieces > before.tally.pieces:
            self._board.history.placed()

    def closed(self) -> None:
        """Top-outs are final now. Of the other boards, the last one that was played is saved."""
        archive, played = self.session.player.archive, list[_PracticeBoard]()
        for board in (*self._earlier, self._board):
            run = board.history.run
            if run.is_replayable and run.game.is_over and run.game.last_lock:
                archive.keep(self.session.entry(run))
            elif run.is_replayable and run.is_touched and not run.game.is_over:
                played.append(board)
        for board in played:
            if board is played[-1] or board.history.run.save_id is not None:
                archive.save(self._entry(board))

    def _entry(self, board: _PracticeBoard) -> GameEntry:
        entry, mark = self.session.entry(board.history.run), board.bookmark
        return replace(entry, fumen=mark.fumen, page=mark.page) if mark else entry

    @property
    def warning(self) -> str:
        return ""

    @property
    def diagram(self) -> Diagram:
        """The present position, with the queue as it was chosen if none of that has been used."""
        game = self.session.game
        is_fresh = self._board.pattern and not (game.tally.pieces or game.hold_used)
        diagram = Diagram.of_game(game)
        if not is_fresh:
            return diagram
        mark = self._board.bookmark
        source = self.session.run.config.drawing or (mark.diagram if mark else diagram)
        if source.queue == self._board.pattern:
            diagram = replace(diagram, options=source.options)
        return replace(diagram, queue=self._board.pattern)

    def restart(self) -> None:
        config, pattern = self.session.run.config.again(), Pattern.read(self._board.pattern)
        if pattern.total > 1:
            setup = replace(config.setup, queue=pattern.sample(config.setup.seed))
            config = replace(config, setup=setup)
        self._replace(config, self._board.bookmark, self._board.pattern)

    def undo(self) -> None:
        if self._board.history.step(0 if self.session.game.hold_used else -1):
            self.session.begin(self._board.history.run)
        elif self._earlier:
            self._board = self._earlier.pop()
            self._board.history.step(0)
            self.session.begin(self._board.history.run)

    def redo(self) -> None:
        if self._board.history.step(1):
            self.session.begin(self._board.history.run)

    def choose_queue(self, queue: str) -> None:
        """Raises `ValueError`."""
        self._replace(
            GameConfig.of(practice_from(self.session.game, queue)),
            self._board.bookmark,
            str(Pattern.read(queue)),
        )

    def play(self, diagram: Diagram, bookmark: FumenPosition | None = None) -> None:
        """Raises `ValueError`."""
        setup = diagram.setup(self.session.game.rules.name)
        self._replace(GameConfig.of(setup), bookmark, diagram.queue)

    def play_drawing(self, config: GameConfig) -> None:
        """Go on from the position with which the editor has closed."""
        if config.drawing != self.diagram:
            self.drawing = config.drawing
        self._replace(config, None, config.topic)

    async def open(self, fumen: str) -> None:
        """Raises `ValueError`."""
        bookmark = await self.session.player.background.run(partial(FumenPosition.at, fumen))
        self.play(bookmark.diagram, bookmark)

    async def turn_page(self, step: int) -> None:
        """Go to another page of the fumen. Raises `ValueError`."""
        current = self._board.bookmark
        if current is None or not 0 <= (page := current.page + step) < current.pages:
            return
        known = self._nearby_pages.get(page)
        if known is None or known.fumen != current.fumen:
            read_pages = partial(FumenPosition.around, current.fumen, page)
            self._nearby_pages = await self.session.player.background.run(read_pages)
        bookmark = self._nearby_pages[page]
        self.play(bookmark.diagram, bookmark)

    def _replace(self, config: GameConfig, bookmark: FumenPosition | None, pattern: str) -> None:
        run = self.session.run
        if run.is_begun or run.config.setup != config.setup:
            self._earlier.append(self._board)
        while len(self._earlier) > 1 and sum(it.size for it in self._earlier) > _CHARACTERS_KEPT:
            self._earlier.popleft()
        self._board = _PracticeBoard(
            UndoHistory(self.session.player.new_run(config)), bookmark, pattern
        )
        self.session.begin(self._board.history.run)
