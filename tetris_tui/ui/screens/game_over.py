"""The result of a game, beside its final board."""

import asyncio
from dataclasses import replace
from typing import TYPE_CHECKING

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.geometry import Size

from tetris_tui.coach.reviewable import is_reviewable
from tetris_tui.engine.actions import SECOND
from tetris_tui.play.player import Player
from tetris_tui.play.status import GameResult
from tetris_tui.rules.starts import RULE_SETS
from tetris_tui.storage.client import result_of
from tetris_tui.ui import sizes
from tetris_tui.ui.destinations import ToLobby, ToMenu, ToRecords, ToReplay, ToReview, ToRoom
from tetris_tui.ui.drawing import effects
from tetris_tui.ui.drawing.layout import cell_beside, smallest_window
from tetris_tui.ui.drawing.well import well_size
from tetris_tui.ui.keymap import bound
from tetris_tui.ui.messages import Play
from tetris_tui.ui.screens.base import BaseScreen
from tetris_tui.ui.text import results
from tetris_tui.ui.theme.look import look_of
from tetris_tui.ui.widgets.board import BoardWidget
from tetris_tui.ui.widgets.result_card import ResultCard

if TYPE_CHECKING:
    from tetris_tui.online.client import LobbyClient

_CARD_COLUMNS = 56
_MIN_CARD_COLUMNS = 38
_CARD_ROWS = 23
_LATE_PAUSE_SECONDS = 0.5
_LATE_MOVE_SECONDS = 2.0


class GameOver(BaseScreen):
    """Shows a game's result and final board, and leads to its replay, review or a new game."""

    BINDINGS = [
        bound("result.again", "again", "again"),
        bound("result.room", "to_room", "room"),
        bound("result.replay", "replay", "replay"),
        bound("result.review", "review", "review"),
        bound("copy_fumen", "copy_fumen", "fumen"),
        bound("result.records", "records", "records"),
        bound("help", "help", "help"),
        bound("menu", "back", "leave"),
        Binding("escape", "escape"),
    ]

    topic = "result"
    smallest = sizes.SOLO

    def __init__(self, player: Player, result: GameResult) -> None:
        super().__init__(player)
        self.result = result
        self._opened_at = player.time_source()
        self._board = BoardWidget(result.game)
        self._card = ResultCard(result, is_online=player.is_online)

    def content(self) -> ComposeResult:
        self._fit()
        yield Horizontal(self._board, self._card, id="result")

    def on_resize(self) -> None:
        self._fit()

    def _fit(self) -> None:
        """Make the final board as large as it can be beside the card."""
        rules = self.result.game.rules
        columns, rows = self.app.size
        step = look_of(self.app).block_style().step
        room = Size(columns, rows - 1)
        cell = cell_beside(rules, room, step, wanted=_CARD_COLUMNS, needed=_MIN_CARD_COLUMNS)
        width, height = well_size(rules, cell)
        is_high_enough = rows >= smallest_window(rules, self.smallest).height
        self._board.display = is_high_enough and width + _MIN_CARD_COLUMNS <= columns
        self._board.styles.width = width
        self._board.styles.height = min(height, rows - 1)
        self._card.styles.height = min(max(height, _CARD_ROWS), rows - 1)

    def on_mount(self) -> None:
        self.run_worker(self._show_standing())
        is_kept = self.result.standing or self.result.is_in_room
        if is_kept and self.result.config.setup.is_match and not self.player.is_remote:
            self.call_after_refresh(self._renew_advice)
        if self.result.is_in_room:
            from tetris_tui.online.client import OnlinePlayer

            assert isinstance(self.player, OnlinePlayer)
            self.run_worker(self._follow_the_room(self.player.lobby))

    @work
    async def _renew_advice(self) -> None:
        """Work out the menu's skill to work on while the player reads. Leaving cancels that."""
        from tetris_tui.play.advice import renew_advice

        await renew_advice(self.player.storage)

    async def _follow_the_room(self, client: "LobbyClient") -> None:
        """Keep the card's news of the room up to date, for as long as the screen is open."""

        def show(_: object = None) -> None:
            self._card.news = results.list_room_news(client.room) if client.room else ()

        show()
        client.listeners.add(show)
        try:
            await asyncio.Event().wait()  # closing the screen cancels it
        finally:
            client.listeners.discard(show)

    async def _show_standing(self) -> None:
        if self.result.standing:
            standing = await result_of(self.result.standing)
            if standing and self.result.first_standing:
                first = await result_of(self.result.first_standing) or standing
                standing = replace(standing, best_before=first.best_before)
            self._card.standing = standing
            self._card.is_lost = standing is None
            if results.is_best(self.result, standing) and self.player.settings.motion:
                self._celebration_started_at = self.player.time_source()
                self._frames = self.set_interval(effects.FRAME / SECOND, self._celebrate)
                self._celebrate()

    def _celebrate(self) -> None:
        seconds = self.player.time_source() - self._celebration_started_at
        frame = round(seconds * SECOND) // effects.FRAME
        self._board.celebration = frame
        if frame >= effects.CELEBRATION_FRAMES:
            self._frames.stop()

    @property
    def expects_moves(self) -> bool:
        return self.player.time_source() - self._opened_at < _LATE_MOVE_SECONDS

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "to_room":
            return self.result.is_in_room
        if not (self.result.standing or self.result.is_in_room):  # no replay leads here
            return action not in ("replay", "review", "copy_fumen")
        if action == "copy_fumen":
            return self.result.game.rules.name in RULE_SETS
        if action == "review":
            return is_reviewable(self.result.entry.replay)
        return True

    def action_again(self) -> None:
        if self.result.is_in_room:
            self.go(ToRoom(is_ready=True))
        else:
            self.navigate(Play(self.result.config.again()))

    def action_to_room(self) -> None:
        self.go(ToRoom())

    def action_replay(self) -> None:
        self.open(ToReplay(self.result.entry.replay))

    def action_review(self) -> None:
        self.open(ToReview(self.result.entry.replay))

    def action_records(self) -> None:
        self.open(ToRecords())

    async def action_copy_fumen(self) -> None:
        from tetris_tui.ui.dialogs.link import share

        await share(self.app, self.player, self.result.entry.replay)

    async def action_back(self) -> None:
        if self.result.is_in_room:
            self.go(ToLobby())
        else:
            self.go(ToMenu(row=self.result.config.setup.mode))

    async def action_escape(self) -> None:
        """Leave, unless this Escape was meant to pause the game and came just too late."""
        is_late_pause = self.player.time_source() - self._opened_at < _LATE_PAUSE_SECONDS
        if not is_late_pause and self.player.settings.command_for("escape") in (None, "pause"):
            await self.action_back()
