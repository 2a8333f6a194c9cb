"""Starting the App in this process's own terminal, as quickly as can be."""

import gc
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, NoReturn

from tetris_tui.cli.output import complain
from tetris_tui.terminal import quick_imports

if TYPE_CHECKING:
    from tetris_tui.ui.messages import Navigate

_SECONDS_OF_START_UP = 1.0


def launch(
    opening: "Callable[[], Navigate] | None" = None, *, only_ascii: bool = False
) -> NoReturn:
    """Run the App, and exit with its status.

    `opening` makes the message that opens the first screen. It is a function so that Textual is
    loaded only here.
    """
    gc.disable()  # all that start-up makes is kept, so looking for garbage in it is wasted time
    quick_imports.import_asyncio_without_tls()
    quick_imports.import_textual_without_palette()
    from tetris_tui.cli.logs import log_to_file
    from tetris_tui.play.player import LocalPlayer
    from tetris_tui.storage import places
    from tetris_tui.ui.app import TetrisApp

    log_to_file(places.data_dir() / "errors.log")
    player = LocalPlayer()
    app = TetrisApp(player, opening() if opening else None, only_ascii=only_ascii)
    app.call_later(app.set_timer, _SECONDS_OF_START_UP, _start_collecting_garbage)
    sys.setswitchinterval(0.0005)  # the longest that the database's thread can hold up a key
    app.run()
    with suppress(OSError):  # the terminal may be gone
        for message in player.unheard:
            complain(message)
    sys.exit(app.return_code)


def _start_collecting_garbage() -> None:
    gc.freeze()
    gc.enable()
