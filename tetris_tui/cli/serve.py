"""`tetris-tui serve`: host the game over SSH."""

import gc
import ipaddress
import os
import signal
import socket
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from tetris_tui.cli.common import data_dir_option, only_ascii, refusing
from tetris_tui.server.limits import Limits

if TYPE_CHECKING:
    from tetris_tui.server.host import GameServer

F = TypeVar("F", bound=Callable[..., None])

_DEFAULT_LIMITS = Limits()


def _limit_option(flag: str, name: str, least: int, about: str) -> Callable[[F], F]:
    """Make the option that sets the field of `Limits` with this name."""
    default = getattr(_DEFAULT_LIMITS, name)
    kind = click.FloatRange(0, min_open=True) if "seconds" in name else click.IntRange(least)
    return click.option(
        flag, name, type=kind, default=default, show_default=True, metavar="N", help=about
    )


@click.command("serve")
@click.option("--host", "address", default="127.0.0.1", show_default=True, help="Listen here.")
@click.option(
    "--port", default=2222, type=click.IntRange(0, 65535), show_default=True, metavar="PORT"
)
@data_dir_option
@click.option(
    "--authorized-keys",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Let in only these keys, and no guests.",
)
@_limit_option("--max-players", "players", 1, "Players at once.")
@_limit_option("--max-per-address", "per_address", 1, "Connections from one address.")
@_limit_option("--login-timeout", "login_seconds", 0, "Seconds to log in.")
@_limit_option(
    "--idle-timeout", "idle_seconds", 0, "Seconds with no key before a player is let go."
)
@_limit_option("--max-input-rate", "keys_a_second", 1, "Keys a second, over five seconds.")
@_limit_option("--max-columns", "columns", 80, "The widest window drawn.")
@_limit_option("--max-rows", "rows", 24, "The tallest window drawn.")
@_limit_option("--max-bots", "bots", 0, "Bots, hints and reviews at once.")
@_limit_option("--max-bots-each", "bots_each", 1, "Of those, for one player.  [default: half]")
@click.option("--chat/--no-chat", "has_chat", default=True, help="Whether players can talk.")
@_limit_option("--max-replays", "replays", 0, "Replays kept a player, besides their bests.")
def command(
    address: str, port: int, data_dir: Path, authorized_keys: Path | None, **limits: Any
) -> None:
    """Host the game over SSH."""
    import asyncio

    # asyncssh imports ciphers that `cryptography` has deprecated; a host can do nothing about it.
    warnings.filterwarnings("ignore", module="asyncssh")
    from tetris_tui.cli.logs import log_to_stderr
    from tetris_tui.server.host import GameServer

    log_to_stderr()
    with refusing(click.ClickException):
        host = GameServer(
            data_dir,
            Limits(**limits),
            authorized_keys,
            only_ascii=only_ascii(),
        )
    asyncio.run(_serve(host, address, port))


async def _serve(host: "GameServer", address: str, port: int) -> None:
    import asyncio

    stop = asyncio.Event()
    _call_on_shutdown(stop.set)
    try:
        port = await host.listen(address, port)
    except (OSError, ValueError) as error:
        code = getattr(error, "errno", None) or 0
        cause = os.strerror(code) if code > 0 else "there is no such address"
        raise click.ClickException(f"cannot listen on {address} port {port}: {cause}") from None

    gc.freeze()
    gc.set_threshold(5000, 10, 50)  # a full collection stops every player, so they are made rare
    sys.setswitchinterval(0.0005)
    click.echo(_greeting(host, address, port))
    await stop.wait()
    await host.close()


def _call_on_shutdown(callback: Callable[[], None]) -> None:
    """Have the event loop call a function when the server is told to stop."""
    import asyncio

    loop = asyncio.get_running_loop()
    if sys.platform == "win32":
        from tetris_tui.terminal.win32 import on_ending

        def call_in_the_loop(_: object) -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(callback)

        on_ending(call_in_the_loop)
    else:
        loop.add_signal_handler(signal.SIGTERM, callback)
        loop.add_signal_handler(signal.SIGINT, callback)
        is_under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        if not is_under_nohup:
            loop.add_signal_handler(signal.SIGHUP, callback)


def _greeting(host: "GameServer", address: str, port: int) -> str:
    from tetris_tui.online.joining.servers import ServerAddress

    is_everywhere = address in ("", "0.0.0.0", "::")
    machine = socket.gethostname() if is_everywhere else address
    is_loopback = address == "localhost"
    with suppress(ValueError):
        is_loopback = ipaddress.ip_address(address).is_loopback
    who = "Only the authorized keys" if host.authorized_keys else "Anyone who can reach this port"
    return "\n".join(
        [
            f"Listening on {address}:{port}. To play with no input lag:",
            f"  tetris-tui join {ServerAddress(machine, port)}",
            "Or with nothing installed:",
            f"  ssh -p {port} name@{machine}",
            "OpenSSH 9.5 and later adds about 13 ms a key, unless it is also given:",
            "  -o ObscureKeystrokeTiming=no",
            f"Host key fingerprint: {host.key.get_fingerprint()}",
            f"Data folder: {click.format_filename(host.server_state.database.parent)}",
            f"Only this machine can connect. For others, use --host 0.0.0.0 and open port {port}."
            if is_loopback
            else f"{who} can play.",
        ]
    )
