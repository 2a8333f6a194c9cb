"""A game as its spectators get it."""

from dataclasses import dataclass
from functools import lru_cache

from tetris_tui.engine.game import Game
from tetris_tui.play.match.frame import VisibleGame
from tetris_tui.play.status import MatchState, Opponent, Status
from tetris_tui.rules.options import as_text, from_text
from tetris_tui.rules.setup import Setup


@dataclass(frozen=True, slots=True)
class MatchSnapshot:
    """The rest of a match. The player who is watched comes first in each."""

    names: tuple[str, ...]
    wins: tuple[int, ...]
    rounds: int
    rivals: tuple[VisibleGame, ...]
    winner: str
    """Of the round, once it is over."""
    is_over: bool

    @classmethod
    def of(cls, status: Status) -> "MatchSnapshot | None":
        if not isinstance(status.state, MatchState):
            return None
        final_score = status.result.match if status.result else None
        match = final_score or status.state.score
        seats = sorted(range(len(match.names)), key=lambda it: it != match.seat)
        return cls(
            tuple(match.names[it] for it in seats),
            tuple(match.wins[it] for it in seats),
            match.rounds,
            tuple(VisibleGame.of(it.game) for it in status.state.opponents),
            "" if match.winner is None else match.names[match.winner],
            status.result is not None,
        )


@dataclass(frozen=True, slots=True)
class Snapshot:
    mode: str
    options: str
    """As text."""
    seen: VisibleGame
    contest: MatchSnapshot | None = None

    @classmethod
    def of(cls, setup: Setup, game: Game, contest: MatchSnapshot | None = None) -> "Snapshot":
        return cls(setup.mode, as_text(setup.options), VisibleGame.of(game), contest)

    @property
    def game(self) -> Game:
        return self.seen.put_on(_start(self.mode, self.options))

    @property
    def rivals(self) -> tuple[Opponent, ...]:
        if (contest := self.contest) is None:
            return ()
        games = (it.put_on(_start(self.mode, self.options)) for it in contest.rivals)
        return tuple(map(Opponent, contest.names[1:], contest.wins[1:], games))


@lru_cache(maxsize=32)
def _start(mode: str, options: str) -> Game:
    return Setup.of(mode, 0, from_text(options)).start()
