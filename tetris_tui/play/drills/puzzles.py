"""Puzzles: the player's own mistakes as they fall due, and else a bot's."""

import asyncio
from dataclasses import replace
from functools import partial

from tetris_tui.coach.puzzles import Puzzle, from_a_bots_game, is_solved
from tetris_tui.coach.review.report import Review
from tetris_tui.coach.review.turns import ReviewedTurn
from tetris_tui.coach.reviewable import is_reviewable
from tetris_tui.engine.actions import Action
from tetris_tui.engine.clears import Lock
from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Piece
from tetris_tui.engine.reducer import reduce
from tetris_tui.play.config import GameConfig
from tetris_tui.play.drills.base import DEALING, LOOK, Drill
from tetris_tui.play.reviewer import reviewed
from tetris_tui.play.status import Tone
from tetris_tui.search.solver.guidance import GuidedMove, outline_of
from tetris_tui.storage.drills import DrillKey, DrillStats

OWN, BOTS = "Your own mistakes", "A bot's mistakes"

_LATEST_GAMES = 5
_BEAT = 0.8
"""Seconds for each piece of a line."""


class PuzzleDrill(Drill):
    """Only the first answer counts."""

    def __init__(self, config: GameConfig, marks: dict[DrillKey, DrillStats]) -> None:
        super().__init__(config, marks, OWN)
        self._puzzle: Puzzle | None = None
        self._text = ""
        """Under which the deck has it, if it does."""
        self._about = ""
        self._is_answered = False
        self._is_judging = False
        """The keys then wait, or the answer would be lost."""
        self._unreviewed: list[int] | None = None

    def next(self) -> None:
        if self._is_judging:
            return
        if self._puzzle and self._text:
            self._answer(None)
        self._puzzle = None
        self._freeze(DEALING, Tone.PLAIN)
        self._seek(self._deal)

    def restart(self) -> None:
        if self._puzzle is None or self._is_judging:
            self.next()
            return
        self._stop_seeking()
        self._put(self._puzzle.game, is_frozen=False)
        self._say("Find the best move", remark=self._about)

    def help(self) -> None:
        if self._puzzle and not self._is_judging:
            self._answer(None)
            self._seek(partial(self._show_the_line, "The best move", Tone.PLAIN))

    def undo(self) -> None:
        self.restart()

    @property
    def can_discard(self) -> bool:
        return bool(self._puzzle and self._text) and not self._is_judging

    def discard(self) -> None:
        if self.can_discard:
            self.session.player.archive.remove_puzzle(self._text)
            self._text = ""
            self.next()

    def moved(self, before: Game, after: Game) -> None:
        if after.last_lock and after.last_lock is not before.last_lock:
            self.session.show(is_frozen=True)
            self._say("Looking…")
            self._is_judging = True
            self._seek(partial(self._judge, after.last_lock))

    async def _deal(self) -> None:
        self._text, self._about, item = "", "", OWN
        if self._config.topic:
            self._puzzle = Puzzle.read(self._config.topic)
        elif not await self._draw():
            self._say(DEALING, is_banner=True)
            start = partial(from_a_bots_game, self._config.setup.option("rules"), self._seed())
            self._puzzle, item = await self._find(start), BOTS
            self._about = "None of your own is due."
        self._subject, self._is_answered = (
            self._subject._replace(item=item),
            bool(self._config.topic),
        )
        self.restart()

    async def _draw(self) -> bool:
        """From the deck. If nothing is due, the latest games may have more to give."""
        archive = self.session.player.archive
        while (deck := await archive.puzzles()).top or await self._review_another():
            try:
                self._puzzle, self._text = Puzzle.read(deck.top), deck.top
            except ValueError:
                archive.answer_puzzle(deck.top, True)  # a later release may be able to read it
            else:
                self._about = f"{deck.due} due, of {deck.size} in your deck."
                return True
        return False

    async def _review_another(self) -> bool:
        player = self.session.player
        if self._unreviewed is None:
            games = (await player.archive.sheet(None)).games
            self._unreviewed = [it.id for it in games[:_LATEST_GAMES]]
        if not self._unreviewed:
            return False
        if (replay := await player.archive.replay(self._unreviewed.pop(0))) and is_reviewable(
            replay
        ):
            await reviewed(
                replay,
                player.archive,
                player.bot_pool,
                self._show_progress,
                background=player.background,
            )
            self.session.show(progress=None)
        return True

    def _show_progress(self, review: Review) -> None:
        self._say("Reviewing…", remark="Looking for mistakes in a game of yours.", is_banner=True)
        self.session.show(progress=len(review.verdicts) / len(review.turns))

    async def _judge(self, lock: Lock) -> None:
        assert self._puzzle
        played = ReviewedTurn(self._puzzle.game, lock).played
        try:
            is_right = await self._find(partial(is_solved, self._puzzle, played))
        finally:
            self._is_judging = False
        self._answer(-lock.at if is_right else None)
        verdict, tone = ("Right", Tone.GOOD) if is_right else ("There is better", Tone.BAD)
        self._say(verdict, tone)
        await asyncio.sleep(LOOK)
        await self._show_the_line(verdict, tone)

    async def _show_the_line(self, verdict: str, tone: Tone) -> None:
        """Piece by piece, and then all of it as an outline."""
        assert self._puzzle
        first = game = self._puzzle.game
        self._say(
            verdict,
            tone,
            f"The move in the game {self._puzzle.reason}." * bool(self._puzzle.reason),
        )
        for piece in self._puzzle.pieces:
            self._put(game, is_frozen=True)
            self.session.show(outline=piece.cells)
            await asyncio.sleep(_BEAT)
            game = _after(game, piece)
        self._put(game, is_frozen=True)
        await asyncio.sleep(_BEAT)
        self._put(first, is_frozen=True)
        line = outline_of(first, [GuidedMove(it, ()) for it in self._puzzle.pieces])
        self.session.show(target=line, outline=self._puzzle.pieces[0].cells)

    def _put(self, game: Game, *, is_frozen: bool) -> None:
        session = self.session
        run = session.player.new_run(self._config)
        run.rewind(game)
        session.show(is_frozen=is_frozen, outline=frozenset(), target=frozenset())
        session.begin(run, paused=session.status.is_paused)

    def _answer(self, merit: int | None) -> None:
        if not self._is_answered:
            self._is_answered = True
            self._mark(merit)
            self.session.player.archive.answer_puzzle(self._text, merit is not None)


def _after(game: Game, piece: Piece) -> Game:
    if game.piece and game.piece.kind != piece.kind:
        game = reduce(game, Action.HOLD)
    return reduce(replace(game, piece=piece), Action.HARD_DROP)
