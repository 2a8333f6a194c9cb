"""The positions that show a player's weaknesses, from the latest matches of a season."""

from typing import NamedTuple

from tetris_tui.coach.insights.examples import Example, SkillName, read_examples
from tetris_tui.coach.insights.season import Season, SeasonRound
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

    async def load(self) -> None:
        """Read what is stored."""
        games = list(dict.fromkeys(game for game, _, _ in self._rounds))
        for game, data in (await self._storage.insights.examples(games)).items():
            self._add_examples(game, read_examples(data))

    def clearest(self, skill: SkillName) -> list[PlacedExample]:
        """Return the clearest positions that show a weakness. Those of reviews come first."""
        found = [placed for placed in self._examples if placed.example.skill is skill]
        found.sort(key=lambda placed: (not placed.example.is_reviewed, -placed.example.clarity))
        by_piece: dict[tuple[_RoundKey, int], PlacedExample] = {}
        for placed in found:
            by_piece.setdefault((_key_of(placed.played), placed.example.piece_number), placed)
        return list(by_piece.values())[:POSITIONS_SHOWN]

    def _add_examples(self, game: str, examples: list[Example]) -> None:
        for example in examples:
            if played := self._rounds.get((game, example.round_index, example.side)):
                self._examples.append(PlacedExample(played, example))


def _key_of(played: SeasonRound) -> _RoundKey:
    return played.game.id, played.number, played.side
