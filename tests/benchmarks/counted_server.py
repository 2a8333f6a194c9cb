"""The real command, which on SIGUSR1 also prints what it still holds. It collects nothing."""

import asyncio
import gc
import signal

from tetris_tui.cli import main
from tetris_tui.online.lobby_player import LobbyPlayer
from tetris_tui.play.match.match import HumanSeat
from tetris_tui.ui.app import TetrisApp

_STANDING_TASKS = 2  # the command's own, and the one that watches the connections


def _print_counts(*_):
    types = [type(instance) for instance in gc.get_objects()]
    apps = len([kind for kind in types if issubclass(kind, TetrisApp)])
    seats = len([kind for kind in types if issubclass(kind, (LobbyPlayer, HumanSeat))])
    print(len(asyncio.all_tasks()) - _STANDING_TASKS, seats, apps, flush=True)


if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, _print_counts)
    main()
