"""What the menu's Continue row leads to: going on with a saved game, or setting one aside."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from tetris_tui.play.config import GameConfig
from tetris_tui.storage.records import GameEntry
from tetris_tui.storage.saves import SavedGame
from tetris_tui.ui.messages import Play
from tetris_tui.ui.screens.base import BaseScreen
from tetris_tui.ui.text.wording import saved_game_text

if TYPE_CHECKING:
    from tetris_tui.formats.diagram import FumenPosition


class SavedGameChooser:
    """Asks, over a screen, which saved game is meant, and then continues it or sets it aside."""

    def __init__(self, screen: BaseScreen, on_change: Callable[[], Awaitable[None]]) -> None:
        """`on_change` is called when the list of saved games has to be read again."""
        self._screen = screen
        self._player = screen.player
        self._on_change = on_change

    async def choose(self, saved: Sequence[SavedGame], *, should_continue: bool) -> None:
        """Act on the only saved game at once. If there are several, let the player choose."""
        if len(saved) == 1:
            await self._on_chosen((saved[0], should_continue))
        else:
            from tetris_tui.ui.dialogs.saved_games import SavedGamesDialog

            self._screen.app.push_screen(SavedGamesDialog(saved), self._on_chosen)

    async def _on_chosen(self, answer: tuple[SavedGame, bool] | None) -> None:
        if answer is None:
            return
        saved, should_continue = answer
        if should_continue:
            await self._continue(saved)
        else:
            self._confirm_setting_aside(saved)

    async def _continue(self, saved: SavedGame) -> None:
        entry = await self._player.storage.saves.load(saved.id)
        if entry is None:
            await self._on_change()  # another window may have finished it
            return
        fumen = None
        if entry.fumen:
            try:
                fumen = await self._player.background.run(partial(_read_fumen_page, entry))
            except ValueError as error:
                self._player.tell(str(error))
                return
        config = GameConfig.continuing(entry)
        self._screen.navigate(Play(config, entry.replay, entry.save_id, fumen))

    def _confirm_setting_aside(self, saved: SavedGame) -> None:
        from tetris_tui.ui.dialogs.confirm import Confirm

        cost = f"{saved_game_text(saved)}.\nIt becomes a replay in Records, and is never ranked."
        question = Confirm("Set this game aside?", cost, "set it aside")
        self._screen.app.push_screen(question, partial(self._set_aside, saved))

    async def _set_aside(self, saved: SavedGame, is_sure: bool | None) -> None:
        if is_sure:
            self._player.storage.saves.set_aside(saved.id)
            await self._on_change()


def _read_fumen_page(entry: GameEntry) -> "FumenPosition | None":
    """Return the page that a practice game was saved on. The game is whole without it."""
    from tetris_tui.formats.diagram import FumenPosition

    try:
        return FumenPosition.at(entry.fumen, entry.page)
    except ValueError:
        return None
