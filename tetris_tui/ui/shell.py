"""What surrounds the game in the App: the player's look and keys, their news, and the screens."""

import time
from dataclasses import dataclass

from textual import events
from textual.message import Message

from tetris_tui.play.player import Player
from tetris_tui.settings.keymap import RESERVED
from tetris_tui.settings.values import Settings
from tetris_tui.terminal.abilities import Abilities
from tetris_tui.terminal.app import TerminalApp
from tetris_tui.terminal.driver import Transport
from tetris_tui.terminal.events import textual_name
from tetris_tui.ui.keymap import textual_keymap
from tetris_tui.ui.look import ROLES, Look, chosen_abilities, palette_classes
from tetris_tui.ui.screens.page import Page

_MOST_NOTICES = 3


@dataclass
class News(Message):
    text: str


class Shell(TerminalApp):
    COMPONENT_CLASSES = set(ROLES)
    NOTIFICATION_TIMEOUT = 8

    look: Look

    def __init__(
        self, player: Player, abilities: Abilities, only_ascii: bool, transport: Transport | None
    ) -> None:
        super().__init__(abilities, transport)
        self.ansi_color = True
        self.player = player
        self.page: Page | None = None
        """The lowest screen. Others, such as help, are pushed over it."""
        self._detected = abilities
        self._only_ascii = only_ascii
        self._shown: dict[str, float] = {}
        self._palette: set[str] = set()

    def apply_settings(self) -> None:
        settings = self.player.settings
        self.use_abilities(chosen_abilities(self._detected, settings, only_ascii=self._only_ascii))
        if (palette := palette_classes(self.abilities, settings)) != self._palette:
            self.update_classes({it: it in palette for it in palette | self._palette}, update=False)
            self._palette = palette
            self.stylesheet.apply(self)
            for screen in self.screen_stack:
                self.stylesheet.update(screen)
        self.look = Look(self, self.abilities, settings)
        self.set_keymap(textual_keymap(settings))

    async def change_settings(self, settings: Settings) -> None:
        await self.player.change_settings(settings)
        self.apply_settings()
        self.screen.refresh()

    def command_for(self, key: str) -> str | None:
        keys = self.player.settings.keys
        return next((it for it in keys if key in map(textual_name, keys[it])), None)

    async def go(self, page: Page) -> None:
        """Leave every screen for this one."""
        with self.batch_update():
            while self.page and self.screen is not self.page:
                await self.pop_screen()
            if old := self.page:
                old.leave()
            self.page = page
            await (self.switch_screen(page) if old else self.push_screen(page))

    def tell(self, message: str) -> None:
        """Any thread may call."""
        self.post_message(News(message))

    def on_news(self, news: News) -> None:
        """Each notice costs a layout, so repeats are dropped and only a few show at once."""
        now = time.monotonic()
        self._shown = {it: until for it, until in self._shown.items() if until > now}
        if news.text in self._shown:
            return
        if len(self._shown) >= _MOST_NOTICES:
            self._shown.clear()
            self.call_later(self.clear_notifications)  # after those that are still on their way
        self._shown[news.text] = now + self.NOTIFICATION_TIMEOUT
        self.notify(news.text, markup=False)

    def on_ready(self) -> None:
        self.player.listener = self.tell
        while self.player.unheard:
            self.tell(self.player.unheard.pop(0))

    async def on_unmount(self) -> None:
        self.player.listener = None
        if self.page:
            self.page.leave()
        await self.player.archive.settled()  # while signals are still handled

    async def _took_shortcut(self, event: events.Event) -> bool:
        if not isinstance(screen := self.screen, Page):
            return False
        if isinstance(event, events.Paste):
            await screen.paste(event.text)
        if not isinstance(event, events.Key):
            return False
        return await super()._took_shortcut(event) or (
            event.key not in RESERVED and await screen.takes_key(event)
        )

    def repeats(self, key: str) -> bool:
        return isinstance(self.screen, Page) and self.screen.repeats(key)
