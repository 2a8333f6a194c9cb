"""What a server allows. This imports nothing heavy, since `tetris-tui --help` reads it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Limits:
    """A server's limits. Each field is a flag of `tetris-tui serve`."""

    players: int = 100
    per_address: int = 32
    login_seconds: float = 120
    idle_seconds: float = 900
    keys_a_second: int = 200
    columns: int = 250
    rows: int = 100
    bots: int = 4
    bots_each: int | None = None
    """How many of the bots one player may use. None is half of them."""
    replays: int = 100
    has_chat: bool = True
