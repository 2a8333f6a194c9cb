"""Practice: free play with undo, hints, a chosen queue and boards from fumens."""

from collections import deque
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tetris_tui.engine.actions import Attack
from tetris_tui.engine.game import Game
from tetris_tui.formats.diagram import Diagram, FumenPosition
from tetris_tui.formats.queue_pattern import Pattern
from tetris_tui.play.config import GameConfig
from tetris_tui.play.player import Player
from tetris_tui.play.searcher import SearchingSession
from tetris_tui.play.status import PracticeState, ShownHint
from tetris_tui.play.undo import UndoHistory
from tetris_tui.rules.modern import MODERN
from tetris_tui.rules.modes import RULES
from tetris_tui.rules.setup import Setup
from tetris_tui.rules.starts import RULE_SETS
from tetris_tui.storage.records import GameEntry
from tetris_tui.training.advice import advise_move

# Limits on the boards that undo can go back to.
_BOARDS_KEPT = 50
_CHARACTERS_KEPT = 1_000_000


class _PracticeBoard(NamedTuple):
    """One starting position, with all that has been played on it."""

    history: UndoHistory
    fumen: FumenPosition | None
    pattern: str
    """The pattern of queues from which a restart deals another."""

    @property
    def characters(self) -> int:
        """The size of the board's texts. Each position in its history has a copy of the queue."""
        queues = len(self.history.run.config.setup.queue) * len(self.history)
        return queues + (len(self.fumen.fumen) if self.fumen else 0)


def practice_from(game: Game, queue: str) -> Setup:
    """Return a set-up with that game's stack, hold and rules. Raises `ValueError`."""
    if game.board.width != MODERN.width:
        raise ValueError(
            f"practice needs a well {MODERN.width} wide, and this one is {game.board.width}"
        )
    board = game.board.rows[::-1]
    return Diagram(board, game.hold or "", queue).setup(game.rules.name)


class PracticeSession(SearchingSession):
    """A session in which anything that replaces the board can be undone, and so can a top-out."""

    state: PracticeState

    def __init__(
        self, player: Player, history: UndoHistory, fumen: FumenPosition | None, *, paused: bool
    ) -> None:
        config = history.run.config
        super().__init__(player, PracticeState(drawing=config.drawing))
        self.is_paused = paused
        pattern = config.topic or (fumen.diagram.queue if fumen else "")
        self._board = _PracticeBoard(history, fumen, pattern)
        self._earlier_boards: deque[_PracticeBoard] = deque(maxlen=_BOARDS_KEPT)
        self._nearby_pages: dict[int, FumenPosition] = {}

    def open(self) -> None:
        self.begin(self._board.history.run, paused=self.is_paused)

    def on_begin(self) -> None:
        self._clear_hint()
        fumen = self._board.fumen
        page = (fumen.page + 1, fumen.pages) if fumen else None
        self.set_state(replace(self.state, page=page, comment=fumen.comment if fumen else ""))

    def on_move(self, before: Game, after: Game) -> None:
        if after.tally.pieces > before.tally.pieces:
            self._receive_recorded_attacks()
            self._board.history.note_lock()
            self._clear_hint()
        elif self.state.hint is not None and after.piece != before.piece and not after.rules.pad:
            self.start_job(self._find_hint)  # the old keys are from where the piece was

    @property
    def _pieces_placed(self) -> int:
        """How many pieces have locked on this board. One from a review begins in mid-game."""
        return self.game.tally.pieces - self.run.first_game.tally.pieces

    def _receive_recorded_attacks(self) -> None:
        """Take the attacks that came after as many pieces in the round that is being practised."""
        attacks = self.run.config.attacks
        if self._pieces_placed <= len(attacks):
            for rows in attacks[self._pieces_placed - 1]:
                self.apply(Attack(rows))

    def on_close(self) -> None:
        """Keep the top-outs, which are final now, and save the last board that was played."""
        unfinished: list[_PracticeBoard] = []
        for board in (*self._earlier_boards, self._board):
            run = board.history.run
            if not run.is_replayable:
                continue
            if run.game.is_over and run.game.last_lock:
                self.player.storage.games.keep(self.entry_of(run))
            elif run.has_key_presses and not run.game.is_over:
                unfinished.append(board)
        for board in unfinished:
            if board is unfinished[-1] or board.history.run.save_id is not None:
                self.player.storage.saves.save(self._entry_with_fumen(board))

    def _entry_with_fumen(self, board: _PracticeBoard) -> GameEntry:
        entry = self.entry_of(board.history.run)
        if board.fumen is None:
            return entry
        return replace(entry, fumen=board.fumen.fumen, page=board.fumen.page)

    # Hints

    def ask_for_hint(self) -> None:
        if self.game.piece:
            self.set_state(replace(self.state, hint=ShownHint()))
            self.start_job(self._find_hint)

    def show_progress(self, fraction: float | None) -> None:
        self.set_state(replace(self.state, search_progress=fraction))

    def on_no_bot(self) -> None:
        self._clear_hint()

    async def _find_hint(self) -> None:
        config = self.run.config
        placed = self._pieces_placed
        better = frozenset() if placed else config.better
        if found := await self.find(
            partial(advise_move, self.game, better, config.solution[placed:])
        ):
            (piece, keys), pieces_to_clear = found
            self.set_state(replace(self.state, hint=ShownHint(keys, piece.cells, pieces_to_clear)))
        else:
            self._clear_hint()

    def _clear_hint(self) -> None:
        self.cancel_job()
        self.set_state(replace(self.state, hint=None))

    # Undo and redo

    def undo(self) -> None:
        if self._board.history.step(0 if self.game.hold_used else -1):
            self.begin(self._board.history.run)
        elif self._earlier_boards:
            self._board = self._earlier_boards.pop()
            self._board.history.step(0)
            self.begin(self._board.history.run)

    def redo(self) -> None:
        if self._board.history.step(1):
            self.begin(self._board.history.run)

    # Other boards

    @property
    def editor_rules(self) -> str:
        """The name of the rules that the editor is opened with. It has no classic ones."""
        name = self.game.rules.name
        return name if name in RULE_SETS else RULES.default

    @property
    def diagram(self) -> Diagram:
        """The present position, with the queue as it was chosen if none of that has been used."""
        diagram = Diagram.of_game(self.game)
        _, fumen, pattern = self._board
        if not pattern or self.game.tally.pieces or self.game.hold_used:
            return diagram
        source = self.run.config.drawing or (fumen.diagram if fumen else diagram)
        if source.queue == pattern:
            diagram = replace(diagram, options=source.options)
        return replace(diagram, queue=pattern)

    def restart(self) -> None:
        config = self.run.config.again()
        pattern = Pattern.read(self._board.pattern)
        if pattern.total > 1:
            setup = replace(config.setup, queue=pattern.sample(config.setup.seed))
            config = replace(config, setup=setup)
        self._change_board(config, self._board.fumen, self._board.pattern)

    def choose_queue(self, queue: str) -> None:
        """Go on from the present stack with other pieces. Raises `ValueError`."""
        config = GameConfig.of(self._with_own_options(practice_from(self.game, queue)))
        self._change_board(config, self._board.fumen, str(Pattern.read(queue)))

    def play_drawing(self, config: GameConfig) -> None:
        """Go on from the position with which the editor has closed. Raises `ValueError`."""
        config = replace(config, setup=self._with_own_options(config.setup))
        config = replace(config, category=config.setup.category)
        if config.drawing != self.diagram:
            self.set_state(replace(self.state, drawing=config.drawing))
        self._change_board(config, None, config.topic)

    async def open_fumen(self, text: str) -> None:
        """Play from a fumen's first page. Raises `ValueError`."""
        self._play_page(await self.player.background.run(partial(FumenPosition.at, text)))

    async def turn_page(self, step: int) -> None:
        """Go to another page of the fumen. Raises `ValueError`."""
        current = self._board.fumen
        if current is None:
            return
        page = current.page + step
        if not 0 <= page < current.pages:
            return
        known = self._nearby_pages.get(page)
        if known is None or known.fumen != current.fumen:
            read_pages = partial(FumenPosition.around, current.fumen, page)
            self._nearby_pages = await self.player.background.run(read_pages)
        self._play_page(self._nearby_pages[page])

    def _play_page(self, fumen: FumenPosition) -> None:
        setup = self._with_own_options(fumen.diagram.setup(self.game.rules.name))
        self._change_board(GameConfig.of(setup), fumen, fumen.diagram.queue)

    def _with_own_options(self, setup: Setup) -> Setup:
        """Give a new board the rules, level and garbage that are in use. Raises `ValueError`."""
        return setup.with_options(dict(self.run.config.setup.options))

    def _change_board(self, config: GameConfig, fumen: FumenPosition | None, pattern: str) -> None:
        earlier = self._earlier_boards
        if self.run.is_begun or self.run.config.setup != config.setup:
            earlier.append(self._board)
        while len(earlier) > 1 and sum(board.characters for board in earlier) > _CHARACTERS_KEPT:
            earlier.popleft()
        self._board = _PracticeBoard(UndoHistory(self.player.new_run(config)), fumen, pattern)
        self.begin(self._board.history.run)
