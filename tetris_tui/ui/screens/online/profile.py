"""A player's rating and best games. One's own profile also shows the latency, and joins keys."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.widgets import Button, Static

from tetris_tui.formats.text import clock_text
from tetris_tui.online import commands
from tetris_tui.online.client import OnlinePlayer
from tetris_tui.online.views import AccountJoined, JoinOffer, KeyCode
from tetris_tui.rules.plural import plural
from tetris_tui.storage.profiles import Profile
from tetris_tui.ui.dialogs.confirm import Confirm
from tetris_tui.ui.dialogs.prompt import Prompt
from tetris_tui.ui.keymap import FOCUS
from tetris_tui.ui.messages import SettingsChanged
from tetris_tui.ui.screens.base import BACK, HELP, BaseScreen
from tetris_tui.ui.screens.online import questions
from tetris_tui.ui.text import link_words
from tetris_tui.ui.text.wording import date_text, result_text, table_name
from tetris_tui.ui.widgets.text_table import Column, TableRow, TextTable

_JOINING_ADVICE = "The code that your other key was given. You are asked before anything changes."


class ProfileScreen(BaseScreen):
    """Shows the profile of the player with this name."""

    BINDINGS = [
        Binding("left", "app.focus_previous"),
        Binding("right", "app.focus_next"),
        *FOCUS,
        HELP,
        BACK,
    ]

    topic = "profile"
    player: OnlinePlayer

    def __init__(self, player: OnlinePlayer, name: str) -> None:
        super().__init__(player)
        self.heading = name
        self._is_own = name == player.name
        self._facts = Static(id="facts", markup=False)
        self._state = Static(id="state", markup=False)
        self._bests = TextTable(
            Column("Best", 42), Column("Result", 14, True), Column("Date", 12, True)
        )
        self._bests.can_focus = self._bests.show_cursor = False

    def content(self) -> ComposeResult:
        yield self._facts
        yield self._bests
        if self._is_own:
            link = self.player.link
            advice = link_words.give_advice(link) if self.player.is_remote else link_words.JOINED
            yield Static(f"Your link: {link_words.describe_delay(link)}. {advice}", id="advice")
            with HorizontalGroup(id="host-buttons", classes="buttons"):
                yield Button("Get a code for another key", action="screen.get_code", compact=True)
                yield Button("Enter a code", action="screen.enter_code", compact=True)
            yield self._state

    async def on_mount(self) -> None:
        question = self.player.lobby.ask(commands.AskProfile(self.heading), Profile)
        try:
            await questions.ask(self, question, self._show_profile)
        except ValueError as error:
            self._facts.update(str(error))

    def _show_profile(self, profile: Profile) -> None:
        self._facts.update("\n".join(_list_facts(profile)))
        self._bests.entries = tuple(
            TableRow(
                str(game.id),
                (
                    table_name(game.mode, game.category),
                    result_text(game),
                    date_text(game.played_at),
                ),
            )
            for game in profile.bests
        )

    async def action_get_code(self) -> None:
        question = self.player.lobby.ask(commands.AskKeyCode(), KeyCode)
        try:
            await questions.ask(self, question, self._show_code)
        except ValueError as error:
            self._state.update(str(error))

    def _show_code(self, answer: KeyCode) -> None:
        code = answer.code
        self._state.update(
            f"Connect with your other key, and within ten minutes enter {code[:4]}-{code[4:]} "
            "in its profile. Whoever has that code can play as you."
        )

    def action_enter_code(self) -> None:
        self.app.push_screen(Prompt("Join an account", _JOINING_ADVICE, self._check_code, 16))

    async def _check_code(self, code: str) -> None:
        question = self.player.lobby.ask(commands.CheckKeyCode(code), JoinOffer)
        # The prompt closes first.
        await questions.ask(self, question, partial(self.call_later, self._ask_to_join, code))

    def _ask_to_join(self, code: str, offer: JoinOffer) -> None:
        cost = _describe_joining(self.player.name, offer)
        question = Confirm(f"Become {offer.name}?", cost, "join")
        self.app.push_screen(question, partial(self._join, code))

    async def _join(self, code: str, is_agreed: bool | None) -> None:
        if not is_agreed:
            return
        question = self.player.lobby.ask(commands.JoinAccount(code), AccountJoined)
        try:
            await questions.ask(self, question, self._show_joined)
        except ValueError as error:
            self._state.update(str(error))

    def _show_joined(self, joined: AccountJoined) -> None:
        self.app.post_message(SettingsChanged())
        if self.is_active:
            self.app.switch_screen(ProfileScreen(self.player, joined.name))
        else:  # the answer was late, and a dialog has been opened meanwhile
            self._state.update(f"You are now {joined.name}.")


def _describe_joining(own_name: str, offer: JoinOffer) -> str:
    if offer.restarts_rating:
        rating = "The two have played a rated match against each other, so the rating starts anew."
    else:
        rating = f"It keeps its own rating, and that of {own_name} is dropped."
    return (
        f"The account {offer.name} stays, with its name and settings, and takes over the games of "
        f"{own_name}. {rating} This cannot be undone."
    )


def _list_facts(profile: Profile) -> list[str]:
    if row := profile.ladder_row:
        rating = f"Rating {row.rating}, number {row.place} on the ladder."
        rating += f" Won {row.wins}, lost {row.losses}."
    else:
        rating = "No rated match yet."
    facts = [rating, f"{plural(profile.games, 'game')}, {clock_text(profile.time)} played."]
    if profile.head_to_head is not None:
        won, lost = profile.head_to_head
        facts.append(f"Head to head: you have won {won} and lost {lost}.")
    return facts
