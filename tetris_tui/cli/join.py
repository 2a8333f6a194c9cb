"""`tetris-tui join`: play on a server, with the game running on this machine."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tetris_tui.cli.common import refusing, run_app
from tetris_tui.rules.setup import Setup

if TYPE_CHECKING:
    from tetris_tui.ui.messages import Navigate


@click.command("join")
@click.argument("server", metavar="[NAME@]HOST[:PORT]")
@click.argument("mode", required=False)
@click.option(
    "--identity",
    "-i",
    type=click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path),
    metavar="FILE",
    help="Use this SSH key, and no other.",
)
@click.option("--accept-new", is_flag=True, help="Trust a server that is new without asking.")
def command(server: str, mode: str | None, identity: Path | None, accept_new: bool) -> None:
    """Play on a server with no input lag.

    It opens the server's lobby, or else starts MODE. The port is 2222 unless another is given.
    """
    from tetris_tui.online.joining.servers import ServerAddress

    with refusing():
        address = ServerAddress.parse(server, identity)
        setup = None if mode is None else Setup.of(mode)

    def opening() -> "Navigate":
        from tetris_tui.ui.destinations import JoinRequest, ToOnline
        from tetris_tui.ui.messages import Go

        return Go(ToOnline(JoinRequest(address, setup, accept_new)))

    run_app(opening)
