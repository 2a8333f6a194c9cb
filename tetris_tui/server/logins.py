"""Letting any login name through asyncssh.

It hangs up on a name that has a control character, is not UTF-8 or is very long, and offers no
hook before that. A name must never stand between a player and the game, so it is read here
first. This uses private names, and the tests of odd names fail if they move.
"""

from collections.abc import Callable
from typing import Any

import asyncssh
from asyncssh.constants import MSG_USERAUTH_REQUEST

_STAND_IN = b"player"
_MAX_BYTES = 256


def intercept_login(connection: asyncssh.SSHServerConnection, hear: Callable[[str], None]) -> None:
    handlers: dict[int, Any] = dict(connection._packet_handlers)
    handle = handlers[MSG_USERAUTH_REQUEST]

    def handle_leniently(receiver: Any, kind: int, number: int, packet: Any) -> Any:
        def read_name() -> bytes:
            del packet.get_string  # the name is the packet's first string, and only that
            hear(packet.get_string()[:_MAX_BYTES].decode(errors="replace"))
            return _STAND_IN

        packet.get_string = read_name
        return handle(receiver, kind, number, packet)

    handlers[MSG_USERAUTH_REQUEST] = handle_leniently
    connection._packet_handlers = handlers
