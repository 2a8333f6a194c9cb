"""A low well in which to try one's handling. Nothing that is played there is kept."""

from dataclasses import replace

from tetris_tui.engine import dealing
from tetris_tui.engine.board import Board
from tetris_tui.engine.game import Game
from tetris_tui.play.config import GameConfig
from tetris_tui.play.player import Player
from tetris_tui.play.session import Session
from tetris_tui.play.status import SoloState
from tetris_tui.rules.setup import Setup

_ROWS = 6


def trial_game(setup: Setup) -> Game:
    """Return the first game of a set-up, in a low well."""
    game = setup.start()
    low_spawn = replace(game.rules.dealing, spawn=(4, _ROWS - 2), drops_on_spawn=False)
    rules = replace(game.rules, height=_ROWS, visible_height=_ROWS, dealing=low_spawn)
    low_game = replace(game, rules=rules, board=Board(rules.width, _ROWS), queue=setup.queue)
    return dealing.next_piece(low_game)


def sample_game() -> Game:
    """Return a low game with every kind of block, to show a look by."""
    game = trial_game(Setup.of("practice", queue="T"))
    rows = ("IS......OO", "ISS....ZOO", "IJS...ZZ.L", "IJJJ.XZLLL")
    return replace(game, board=game.board.with_rows(reversed(rows)))


class TrialSession(Session):
    """A session in the low well, which is emptied as soon as it is full."""

    def __init__(self, player: Player) -> None:
        super().__init__(player, SoloState())

    def open(self) -> None:
        setup = Setup.of("practice", queue="T")
        run = self.player.new_run(GameConfig.of(setup))
        run.rewind(trial_game(setup))
        self.begin(run)

    def on_game_over(self) -> None:
        self.open()
