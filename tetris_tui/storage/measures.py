"""Giving kept games their figures, which are worked out from their replays.

That takes too long for a migration or for keeping a game, so it is done afterwards, a game at a
time, and outside any transaction.
"""

from collections.abc import Callable
from dataclasses import replace
from sqlite3 import Connection

from tetris_tui.formats import figures
from tetris_tui.formats.figures import Figures
from tetris_tui.formats.replay import replay_text
from tetris_tui.formats.replay.values import Replay
from tetris_tui.storage.records import Record

Measured = tuple[Figures, tuple[int, ...]]
"""A game's figures, and its pace."""

Measure = Callable[[Replay], Measured]


def waiting(db: Connection, owner: str) -> list[int]:
    """The games that have a replay and have not been measured, newest first."""
    rows = db.execute(
        "SELECT id FROM games JOIN replays USING (id)"
        " WHERE owner = ? AND figures IS NULL ORDER BY id DESC",
        (owner,),
    )
    return [game_id for (game_id,) in rows]


def of_text(text: str | None, measure: Measure) -> Measured | None:
    try:
        return measure(replay_text.read(text.encode())) if text else None
    except ValueError:
        return None


def store(db: Connection, owner: str, game_id: int, measured: Measured | None) -> None:
    """A game that could not be measured is marked, so that it is not tried again."""
    text, pace = (figures.write(measured[0]), measured[1]) if measured else ("", ())
    db.execute(
        "UPDATE games SET figures = ?, splits = coalesce(?, splits) WHERE owner = ? AND id = ?",
        (text, " ".join(map(str, pace)) or None, owner, game_id),
    )


def added_to(record: Record, measured: Measured | None) -> Record:
    if measured is None:
        return record
    return replace(record, figures=measured[0], pace=measured[1] or record.pace)
