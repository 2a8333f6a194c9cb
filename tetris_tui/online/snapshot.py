"""A game as its spectators get it."""

from dataclasses import dataclass
from functools import lru_cache

from tetris_tui.engine.game import Game
from tetris_tui.engine.referee import are_allies
from tetris_tui.play.match.frame import VisibleGame
from tetris_tui.play.status import MatchScore, MatchState, Opponent, Status
from tetris_tui.rules.options import from_text
from tetris_tui.rules.setup import Setup


@dataclass(frozen=True, slots=True)
class MatchSnapshot:
    """The score of a match and the other wells. The watched player's name and wins come first."""

    names: tuple[str, ...]
    wins: tuple[int, ...]
    rounds: int
    opponents: tuple[VisibleGame, ...]
    winner: str
    """The name of the round's winner, which is empty while the round goes on."""
    is_over: bool
    teams: tuple[str, ...] = ()
    winning_side: str = ""
    """The name of the winner's team, or else of the winner."""
    final_wins: tuple[int, ...] = ()
    """The wins of each team or player once a round is over, with the winner's first."""

    @classmethod
    def of(cls, status: Status) -> "MatchSnapshot | None":
        """Return the snapshot of a session's match, or None if the game is not a match."""
        if not isinstance(status.state, MatchState):
            return None
        final_score = status.result.match if status.result else None
        score = final_score or status.state.score
        other_seats = [seat for seat in range(len(score.names)) if seat != score.seat]
        seats = [score.seat, *other_seats]
        return cls(
            names=tuple(score.title_of(seat) for seat in seats),
            wins=tuple(score.wins[seat] for seat in seats),
            rounds=score.rounds,
            opponents=tuple(VisibleGame.of(opponent.game) for opponent in status.state.opponents),
            winner="" if score.winner is None else score.title_of(score.winner),
            is_over=status.result is not None,
            teams=tuple(score.teams[seat] for seat in seats) if score.teams else (),
            winning_side="" if score.winner is None else score.side_name(score.winner),
            final_wins=_winners_first(score),
        )

    def team_of(self, index: int) -> str:
        return self.teams[index] if self.teams else ""


def _winners_first(score: MatchScore) -> tuple[int, ...]:
    if score.winner is None:
        return ()
    losers = [side for side in score.sides if not are_allies(score.teams, side, score.winner)]
    return score.wins[score.winner], *sorted((score.wins[side] for side in losers), reverse=True)


@dataclass(frozen=True, slots=True)
class Snapshot:
    """One frame of a game, with only as much as its player can see."""

    mode: str
    options: str
    """The mode's options that are not at their defaults, as text."""
    visible: VisibleGame
    match: MatchSnapshot | None = None

    @classmethod
    def of(cls, setup: Setup, game: Game, match: MatchSnapshot | None = None) -> "Snapshot":
        return cls(setup.mode, setup.changed_options, VisibleGame.of(game), match)

    @property
    def game(self) -> Game:
        return self.visible.put_on(_new_game(self.mode, self.options))

    @property
    def opponents(self) -> tuple[Opponent, ...]:
        match = self.match
        if match is None:
            return ()
        start = _new_game(self.mode, self.options)
        return tuple(
            Opponent(
                match.names[index],
                match.wins[index],
                visible.put_on(start),
                match.team_of(index),
                are_allies(match.teams, 0, index),
            )
            for index, visible in enumerate(match.opponents, 1)
        )


@lru_cache(maxsize=32)
def _new_game(mode: str, options: str) -> Game:
    return Setup.of(mode, 0, from_text(options)).start()
