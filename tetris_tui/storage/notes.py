"""Small things to remember of a player, which are neither settings nor games.

They are rows of the table of options, under a name that no mode has.
"""

from enum import StrEnum
from sqlite3 import Connection

from tetris_tui.storage.client import Store
from tetris_tui.storage.rows import parse_rows

_NOT_A_MODE = "(notes)"


class Note(StrEnum):
    """The name of a note, as it is stored."""

    KEYS_SHOWN = "keys_shown"
    HELD_KEYS_SHOWN = "held_keys_shown"
    TO_WORK_ON = "to_work_on"
    """The weakest skill that was last found, so that the menu need not work it out."""


class NoteStore(Store):
    """A player's notes."""

    def write(self, note: Note, text: str = "yes") -> None:
        self._client.execute(
            "INSERT OR REPLACE INTO options VALUES (:owner, :mode, :name, :text)",
            mode=_NOT_A_MODE,
            name=note.value,
            text=text,
        )

    async def tips_due(self) -> set[Note]:
        """Return the tips that are still to be shown. A player who has games knows the keys."""

        def select(db: Connection, account_id: str) -> set[Note]:
            notes = select_all(db, account_id)
            due = {tip for tip in (Note.KEYS_SHOWN, Note.HELD_KEYS_SHOWN) if tip not in notes}
            if db.execute("SELECT 1 FROM games WHERE owner = ?", (account_id,)).fetchone():
                due.discard(Note.KEYS_SHOWN)
            return due

        return await self._client.read(select, timeout=None) or set()


def select_all(db: Connection, account_id: str) -> dict[Note, str]:
    query = "SELECT name, value FROM options WHERE owner = ? AND mode = ?"
    return dict(parse_rows(db.execute(query, (account_id, _NOT_A_MODE)), tuple[Note, str]))
