"""Online: the servers that the player has joined before, and the way to a new one."""

import asyncio
import importlib
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from tetris_tui.online.joining import servers
from tetris_tui.online.joining.servers import ServerAddress
from tetris_tui.play.config import GameConfig
from tetris_tui.play.player import Player
from tetris_tui.ui.destinations import JoinRequest, ToLobby, ToMenu
from tetris_tui.ui.dialogs.confirm import Confirm
from tetris_tui.ui.dialogs.prompt import Prompt
from tetris_tui.ui.drawing.lines import Figure, Paragraph
from tetris_tui.ui.drawing.posters import POSTERS
from tetris_tui.ui.messages import Go, Joined, Play
from tetris_tui.ui.screens.base import BACK, HELP, BaseScreen
from tetris_tui.ui.text.cards import CardContent
from tetris_tui.ui.widgets.card import Card
from tetris_tui.ui.widgets.choice_list import ChoiceList

if TYPE_CHECKING:
    from tetris_tui.online.joining.player import JoinedPlayer

_LEAD = "The game runs here, with no input lag, and you meet friends on a server."
_HOW_TO_HOST = "To host one, run: tetris-tui serve --host 0.0.0.0"
_AN_ADDRESS = "such as example.org or ann@example.org:2222"
_COLUMNS_FOR_THE_CARD = 100
_LONGEST_ADDRESS = 300
_LONGEST_PASSPHRASE = 1000


class ServersScreen(BaseScreen):
    """Lists the remembered servers, and joins the one that is chosen or typed."""

    BINDINGS = [Binding("delete,backspace", "forget", "forget"), HELP, BACK]

    heading = "ONLINE"
    topic = "online"

    def __init__(self, player: Player, request: JoinRequest | None = None) -> None:
        """Make the screen. It joins a command line's `request` at once, and quits if that fails."""
        super().__init__(player)
        self._request = request
        self._servers: list[ServerAddress] = []
        self._is_joining = False
        self._list = ChoiceList(id="servers")
        self._list.border_title = "Servers"
        self._card = Card()
        self._state = Static(_HOW_TO_HOST, id="state", markup=False)

    def content(self) -> ComposeResult:
        self._choose_layout()
        yield Static(_LEAD, id="totals")
        yield Horizontal(self._list, self._card, id="joining")
        yield self._state

    @on(events.Resize)
    def _choose_layout(self) -> None:
        self.set_class(self.app.size.width >= _COLUMNS_FOR_THE_CARD, "wide")

    def on_mount(self) -> None:
        self._show_servers()
        if self._request:
            self._join(self._request)

    def _show_servers(self) -> None:
        self._servers = servers.remembered()
        rows = [Option(f" {_describe(address)}") for address in self._servers]
        self._list.set_options([*rows, Option(" Join a new server")])
        self._list.highlighted = 0

    @property
    def _chosen(self) -> ServerAddress | None:
        row = self._list.highlighted or 0
        return self._servers[row] if row < len(self._servers) else None

    def on_option_list_option_highlighted(self) -> None:
        self._card.content = _make_card(self._chosen, self.player.name)
        self.refresh_bindings()

    def on_option_list_option_selected(self, _: OptionList.OptionSelected) -> None:
        if self._is_joining:
            return
        if address := self._chosen:
            self._join(JoinRequest(address))
        else:
            self._ask_for_address()

    def _ask_for_address(self) -> None:
        typed: list[ServerAddress] = []

        def join_if_typed(is_typed: bool | None) -> None:
            if is_typed:
                self._join(JoinRequest(typed[0]))

        prompt = Prompt(
            "Join a server",
            f"Its address, {_AN_ADDRESS}.",
            lambda text: typed.append(ServerAddress.parse(text)),
            _LONGEST_ADDRESS,
        )
        self.app.push_screen(prompt, join_if_typed)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "forget" or not (self._chosen is None or self._is_joining)

    def action_forget(self) -> None:
        if address := self._chosen:
            cost = f"{address} goes off this list. Your account there stays."
            question = Confirm("Forget this server?", cost, "forget it")
            self.app.push_screen(question, lambda yes: self._forget(address) if yes else None)

    def _forget(self, address: ServerAddress) -> None:
        try:
            servers.forget(address)
        except OSError as error:
            self.player.tell(f"The list of servers cannot be changed: {error.strerror}.")
        self._show_servers()

    async def action_back(self) -> None:
        self.go(ToMenu("online"))

    # Joining

    @work
    async def _join(self, request: JoinRequest) -> None:
        """Join a server. Leaving the screen cancels that."""
        self._show_state(f"Joining {request.address.place}…", is_joining=True)
        try:
            player = await self._connect(request)
        except ValueError as error:
            if request is self._request:
                self.player.listen(None)  # so that it is printed once the App has ended
                self.player.tell(str(error))
                self.app.exit(return_code=1)
            else:
                self._show_state(str(error), is_joining=False)
        else:
            then = (
                Play(GameConfig.of(request.setup))
                if request.setup
                else Go(ToLobby(), is_unasked=True)
            )
            self.app.post_message(Joined(player, then))

    async def _connect(self, request: JoinRequest) -> "JoinedPlayer":
        # asyncssh imports ciphers that `cryptography` has deprecated, and takes long over it.
        warnings.filterwarnings("ignore", module="asyncssh")
        await asyncio.to_thread(importlib.import_module, "asyncssh")
        from tetris_tui.online.joining.player import JoinedPlayer

        async def ask_trust(fingerprint: str) -> bool:
            return request.accepts_new or await self._ask_trust(request.address, fingerprint)

        return await JoinedPlayer.join(
            self.player, request.address, ask_trust, self._ask_passphrase
        )

    async def _ask_trust(self, address: ServerAddress, fingerprint: str) -> bool:
        about = (
            f"You have not joined {address.place} before. Its key is\n{fingerprint}\n"
            "Its host sees the same when the server starts."
        )
        return bool(await self.app.push_screen_wait(Confirm("Trust this server?", about, "join")))

    async def _ask_passphrase(self, path: Path, unlock: Callable[[str], None]) -> bool:
        about = f"The passphrase of {path}."
        prompt = Prompt("Your key is locked", about, unlock, _LONGEST_PASSPHRASE, is_secret=True)
        return bool(await self.app.push_screen_wait(prompt))

    def _show_state(self, text: str, *, is_joining: bool) -> None:
        self._is_joining = is_joining
        self._state.update(text)
        self._state.set_class(not is_joining, "problem")
        self.refresh_bindings()


def _make_card(address: ServerAddress | None, own_name: str) -> CardContent:
    """Make the card of a remembered server, or with no address that of a new one."""
    if address is None:
        about = f"Ask a server's host for its address, {_AN_ADDRESS}."
        offer = Paragraph("There you find quick matches, rooms for six, teams and a ladder.", "dim")
        return CardContent("Join", about, POSTERS["online"], facts=(offer,))
    facts = [
        Figure("SERVER", address.host),
        Figure("PORT", address.port),
        Figure("NAME", address.name or own_name),
    ]
    if address.identity:
        facts.append(Figure("KEY", address.identity.name))
    about = "Go to its lobby, with its rooms, its chat and its ladder."
    return CardContent("Join", about, POSTERS["versus"], facts=tuple(facts))


def _describe(address: ServerAddress) -> str:
    return f"{address}, with the key {address.identity.name}" if address.identity else str(address)
