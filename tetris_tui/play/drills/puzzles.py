"""The puzzle drill: the player's own mistakes as they fall due, and otherwise a bot's."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tetris_tui.coach.puzzles import Puzzle, find_bots_mistake, review_answer
from tetris_tui.coach.review.report import Review
from tetris_tui.coach.reviewable import is_reviewable
from tetris_tui.engine.actions import Action
from tetris_tui.engine.clears import Lock
from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Cell, Piece
from tetris_tui.engine.reducer import reduce
from tetris_tui.play.config import GameConfig
from tetris_tui.play.drills.base import DEALING, SECONDS_BETWEEN_TRIES, Drill
from tetris_tui.play.player import Player
from tetris_tui.play.reviewer import review_game
from tetris_tui.play.status import Tone
from tetris_tui.search.placements import GuidedMove, Placement, outline_of
from tetris_tui.storage.drills import DrillKey, DrillStats

OWN = "Your own mistakes"
BOTS_MISTAKES = "A bot's mistakes"

_LATEST_GAMES = 5
"""With no puzzle due, this many of the player's latest games are reviewed for more."""
_SECONDS_PER_PIECE = 0.8


class PuzzleDrill(Drill):
    """Asks for the best move in a position, and then shows the line. Only a first answer counts."""

    def __init__(
        self, player: Player, config: GameConfig, marks: dict[DrillKey, DrillStats]
    ) -> None:
        super().__init__(player, config, marks, OWN)
        self._puzzle: Puzzle | None = None
        self._deck_text = ""
        """The text under which the deck has the puzzle, if it came from the deck."""
        self._remark = ""
        self._is_answered = False
        self._is_judging = False
        """The drill's keys wait while an answer is judged, or the answer would be lost."""
        self._unreviewed_games: list[int] | None = None

    def deal_next(self) -> None:
        if self._is_judging:
            return
        if self._puzzle and self._deck_text:
            self._mark_answer(None)
        self._puzzle = None
        self.freeze(DEALING)
        self.start_job(self._find_and_begin)

    def restart(self) -> None:
        if self._puzzle is None or self._is_judging:
            self.deal_next()
            return
        self.cancel_job()
        self._show_position(self._puzzle.game, is_frozen=False)
        task = f"Find the best first move. From {self._puzzle.source or 'an earlier game'}."
        self.say(self._puzzle.goal, remark=f"{task} {self._remark}".strip())

    def ask_for_hint(self) -> None:
        if self._puzzle and not self._is_judging:
            self._mark_answer(None)
            self.say("The best move")
            self.start_job(partial(self._show_line, self._puzzle.pieces))

    def undo(self) -> None:
        self.restart()

    @property
    def can_discard(self) -> bool:
        return bool(self._puzzle and self._deck_text) and not self._is_judging

    def discard(self) -> None:
        if self.can_discard:
            self.player.storage.puzzles.remove(self._deck_text)
            self._deck_text = ""
            self.deal_next()

    def on_move(self, before: Game, after: Game) -> None:
        if after.last_lock and after.last_lock is not before.last_lock:
            self.set_state(replace(self.state, is_frozen=True))
            self.say("Looking…")
            self._is_judging = True
            self.start_job(partial(self._judge, after.last_lock))

    # Dealing

    async def _find_and_begin(self) -> None:
        self._deck_text = ""
        self._remark = ""
        item = OWN
        if not await self._draw_from_deck():
            self.say(DEALING, banner=True)
            rules = self.config.setup.option("rules")
            self._puzzle = await self.find(partial(find_bots_mistake, rules, self.next_seed()))
            self._remark = "None of your own is due."
            item = BOTS_MISTAKES
        self.subject = self.subject._replace(item=item)
        self._is_answered = False
        self.restart()

    async def _draw_from_deck(self) -> bool:
        """Take the next puzzle that is due, and return whether there was one."""
        storage = self.player.storage
        while (deck := await storage.puzzles.deck()).top or await self._review_another_game():
            try:
                self._puzzle = Puzzle.read(deck.top)
            except ValueError:
                storage.puzzles.answer(deck.top, True)  # a later release may be able to read it
            else:
                self._deck_text = deck.top
                self._remark = f"{deck.due} due, of {deck.size} in your deck."
                return True
        return False

    async def _review_another_game(self) -> bool:
        """Add a recent game's mistakes to the deck, and return whether a game was left."""
        player = self.player
        if self._unreviewed_games is None:
            games = (await player.storage.progress.page(None)).games
            self._unreviewed_games = [game.id for game in games[:_LATEST_GAMES]]
        if not self._unreviewed_games:
            return False
        replay = await player.storage.replays.load(self._unreviewed_games.pop(0))
        if replay and is_reviewable(replay):
            await review_game(
                replay,
                player.storage,
                player.bot_pool,
                self._show_review_progress,
                adds_puzzles=True,
                background=player.background,
            )
            self.show_progress(None)
        return True

    def _show_review_progress(self, review: Review) -> None:
        self.say("Reviewing…", remark="Looking for mistakes in a game of yours.", banner=True)
        self.show_progress(len(review.verdicts) / len(review.turns))

    # The answer

    async def _judge(self, lock: Lock) -> None:
        assert self._puzzle
        try:
            answer = await self.find(partial(review_answer, self._puzzle, Placement.of(lock)))
        finally:
            self._is_judging = False
        self._mark_answer(-lock.at if answer.is_right else None)
        if answer.is_right:
            self.say("Right", Tone.GOOD)
        else:
            self.say("There is a better move", Tone.BAD, answer.words)
        await asyncio.sleep(SECONDS_BETWEEN_TRIES)
        await self._show_line(answer.line)

    async def _show_line(self, pieces: Sequence[Piece]) -> None:
        """Play a line piece by piece, and then show all of it as an outline."""
        puzzle = self._puzzle
        assert puzzle
        game = puzzle.game
        for piece in pieces:
            self._show_position(game, outline=piece.cells)
            await asyncio.sleep(_SECONDS_PER_PIECE)
            game = _game_after(game, piece)
        self._show_position(game)
        await asyncio.sleep(_SECONDS_PER_PIECE)
        self._show_position(puzzle.game, outline=pieces[0].cells)
        line = outline_of(puzzle.game, [GuidedMove(piece, ()) for piece in pieces])
        self.set_state(replace(self.state, target=line))

    def _show_position(
        self, game: Game, *, is_frozen: bool = True, outline: frozenset[Cell] = frozenset()
    ) -> None:
        if is_frozen:  # a ghost would hide part of the line
            game = replace(game, rules=replace(game.rules, has_ghost=False))
        run = self.player.new_run(self.config)
        run.rewind(game)
        self.set_state(
            replace(self.state, is_frozen=is_frozen, outline=outline, target=frozenset())
        )
        self.begin(run, paused=self.is_paused)

    def _mark_answer(self, merit: int | None) -> None:
        if not self._is_answered:
            self._is_answered = True
            self.mark_try(merit)
            self.player.storage.puzzles.answer(self._deck_text, merit is not None)


def _game_after(game: Game, piece: Piece) -> Game:
    """Return the game after this piece locks, with a hold first if another is in play."""
    if game.piece and game.piece.kind != piece.kind:
        game = reduce(game, Action.HOLD)
    return reduce(replace(game, piece=piece), Action.HARD_DROP)
