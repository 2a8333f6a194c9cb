"""A low well in which to try one's handling. Nothing of it is kept."""

from dataclasses import replace

from tetris_tui.engine import dealing
from tetris_tui.engine.board import Board
from tetris_tui.engine.game import Game
from tetris_tui.play.config import GameConfig
from tetris_tui.play.session import Part
from tetris_tui.rules.setup import Setup

_ROWS = 6


def trial_game(setup: Setup) -> Game:
    game = setup.start()
    entry = replace(game.rules.dealing, spawn=(4, _ROWS - 2), drops_on_spawn=False)
    rules = replace(game.rules, height=_ROWS, visible_height=_ROWS, dealing=entry)
    low = replace(game, rules=rules, board=Board(rules.width, _ROWS), queue=setup.queue)
    return dealing.next_piece(low)


def sample_game() -> Game:
    """Every kind of block, to show a look by."""
    game = trial_game(Setup.of("practice", queue="T"))
    rows = ("IS......OO", "ISS....ZOO", "IJS...ZZ.L", "IJJJ.XZLLL")
    return replace(game, board=game.board.with_rows(reversed(rows)))


class Trial(Part):
    """A full well is emptied at once."""

    def opened(self) -> None:
        setup = Setup.of("practice", queue="T")
        run = self.session.player.new_run(GameConfig.of(setup))
        run.rewind(trial_game(setup))
        self.session.begin(run)

    ended = opened
