"""Reviewing a season's latest matches, and the positions in them that show a weakness."""

from collections.abc import Callable
from contextlib import aclosing
from itertools import groupby
from typing import NamedTuple

from tetris_tui.bot.process import BotPool
from tetris_tui.coach.insights.examples import Example, SkillName, read_examples
from tetris_tui.coach.insights.season import Season, SeasonRound
from tetris_tui.coach.review import JUDGE_VERSION
from tetris_tui.storage.insights import GameReview
from tetris_tui.storage.player_storage import PlayerStorage

LATEST_MATCHES = 50
POSITIONS_SHOWN = 5

_RoundKey = tuple[str, int, int]
"""A stored game's id, a round's place in it, and a side."""


class PlacedExample(NamedTuple):
    """An example, and the round that it is from."""

    played: SeasonRound
    example: Example


class SeasonReviews:
    """What is known about the pieces of the latest matches."""

    def __init__(self, storage: PlayerStorage, season: Season) -> None:
        self._storage = storage
        latest = Season(season.matches[-LATEST_MATCHES:]).all.rounds
        self._rounds = {_key_of(played): played for played in reversed(latest)}
        self._examples: list[PlacedExample] = []
        self._accuracies: dict[_RoundKey, float | None] = {}
        """The accuracy in each round that has been reviewed."""

    @property
    def share_done(self) -> float:
        """The share of the rounds that have been reviewed, from 0 to 1."""
        return len(self._accuracies) / len(self._rounds) if self._rounds else 1

    @property
    def accuracy(self) -> float | None:
        """The mean accuracy of the pieces that have been reviewed."""
        total = 0.0
        pieces = 0
        for key, accuracy in self._accuracies.items():
            if accuracy is not None:
                total += accuracy * self._rounds[key].mine.counts.pieces
                pieces += self._rounds[key].mine.counts.pieces
        return total / pieces if pieces else None

    async def load(self) -> None:
        """Read what is stored."""
        games = list(dict.fromkeys(game for game, _, _ in self._rounds))
        for game, data in (await self._storage.insights.examples(games)).items():
            self._add_examples(game, read_examples(data))
        for review in await self._storage.insights.reviews(games, JUDGE_VERSION):
            self._add_review(review)

    async def review_the_rest(self, pool: BotPool, on_round: Callable[[], object]) -> None:
        """Review the rounds that have no review yet, newest first. Raises `BotError`.

        Each is kept with its game as soon as it is done, and adds nothing to the player's deck.
        """
        from tetris_tui.play.game_reviews import review_rounds  # the figures do not need it

        waiting = [played for key, played in self._rounds.items() if key not in self._accuracies]
        for _, rounds in groupby(waiting, lambda played: played.game.id):
            async with aclosing(review_rounds(list(rounds), self._storage, pool)) as reviews:
                async for review in reviews:
                    self._add_review(review)
                    on_round()

    def clearest(self, skill: SkillName) -> list[PlacedExample]:
        """Return the clearest positions that show a weakness. Those of reviews come first."""
        found = [placed for placed in self._examples if placed.example.skill is skill]
        found.sort(key=lambda placed: (not placed.example.is_reviewed, -placed.example.clarity))
        by_piece: dict[tuple[_RoundKey, int], PlacedExample] = {}
        for placed in found:
            by_piece.setdefault((_key_of(placed.played), placed.example.piece_number), placed)
        return list(by_piece.values())[:POSITIONS_SHOWN]

    def _add_review(self, review: GameReview) -> None:
        key = (review.game, review.round, review.side)
        if key in self._rounds:
            self._accuracies[key] = review.accuracy
            self._add_examples(review.game, read_examples(review.examples))

    def _add_examples(self, game: str, examples: list[Example]) -> None:
        for example in examples:
            played = self._rounds.get((game, example.round_index, example.side))
            if played and example.is_steered:
                self._examples.append(PlacedExample(played, example))


def _key_of(played: SeasonRound) -> _RoundKey:
    return played.game.id, played.number, played.side
