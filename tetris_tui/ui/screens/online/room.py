"""A room, before and between its matches."""

from dataclasses import replace

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center, Horizontal, HorizontalGroup
from textual.geometry import Size
from textual.reactive import var
from textual.widget import Widget
from textual.widgets import Button, Select, Static, Switch

from tetris_tui.engine.referee import TEAMS
from tetris_tui.online import commands, views
from tetris_tui.online.client import OnlinePlayer
from tetris_tui.online.views import RoomView
from tetris_tui.rules.custom import MATCH_OPTIONS
from tetris_tui.rules.custom_sets import changed_values, read_custom_rules
from tetris_tui.rules.modes import BOT_LEVEL, ROUNDS, RULES, VERSUS
from tetris_tui.rules.options import Value, as_text
from tetris_tui.rules.plural import plural
from tetris_tui.ui import sizes
from tetris_tui.ui.destinations import ToLobby
from tetris_tui.ui.dialogs.confirm import Confirm
from tetris_tui.ui.keymap import FOCUS
from tetris_tui.ui.messages import PlayInRoom
from tetris_tui.ui.screens.base import HELP, BaseScreen
from tetris_tui.ui.screens.online.chat import TALK, ChatBox
from tetris_tui.ui.screens.online.lobby_events import LobbyEvent, listen
from tetris_tui.ui.screens.online.seat_wells import SeatWells
from tetris_tui.ui.screens.online.seats import SeatTable
from tetris_tui.ui.text.wording import list_option_words
from tetris_tui.ui.widgets.fields import Form, Toggle
from tetris_tui.ui.widgets.option_fields import OptionField

_ROOMY = Size(118, 30)
"""The smallest window that has room for the wells."""


class RoomScreen(BaseScreen):
    """Shows a room's seats and chat, and to its host the options of the next match."""

    AUTO_FOCUS = "#ready"
    BINDINGS = [
        Binding("w", "switch_team", "switch team"),
        Binding("b", "add_bot", "add a bot"),
        Binding("x", "remove_bot", "remove a bot"),
        Binding("s", "start", "start now"),
        Binding("c", "custom_rules", "rules"),
        *(Binding(str(seat + 1), f"switch_team({seat})") for seat in range(views.MAX_SEATS)),
        TALK,
        *FOCUS,
        HELP,
        Binding("escape,q", "back", "leave"),
    ]

    topic = "room"

    room: var[RoomView | None] = var(None, init=False)

    def __init__(self, player: OnlinePlayer, is_ready: bool = False) -> None:
        super().__init__(player)
        self._client = player.lobby
        if is_ready:
            self._client.send(commands.SetReady(True))
        room = self._client.room
        assert room
        self.heading = "QUICK MATCH" if room.is_quick else f"{room.title}   (code {room.code})"
        self._ready_toggle = Toggle(is_ready or room.seats[room.own_seat].is_ready, id="ready")
        values = _option_values(room)
        self._fields = {
            option.name: OptionField(option, values[option.name], as_list=True)
            for option in views.ROOM_OPTIONS
        }
        self._listed = Toggle(room.is_listed, id="listed")
        self._is_duel = room.capacity == 2
        self._was_hosting = False
        self._sent_options: commands.Configure | None = None
        """What the host last asked for. Over a slow link, the room shows it only later."""
        self._teams = Toggle(room.has_teams, id="teams")
        self._seats = SeatTable()
        self._wells = SeatWells()
        self._chat = ChatBox(player)
        self._state = Static(id="state", markup=False)
        self._custom_rules = Static(id="custom-rules", markup=False)

    def content(self) -> ComposeResult:
        self._choose_layout()
        yield Horizontal(self._seats, self._chat, id="company")
        yield self._wells
        with Center():
            yield from self._compose_controls()

    def _compose_controls(self) -> ComposeResult:
        yield self._state
        yield Form([("Ready", self._ready_toggle, "")], id="own")
        yield self._custom_rules
        rows: list[tuple[str, Widget, str]] = [field.row for field in self._fields.values()]
        if not self._is_duel:
            rows.append(("Listed", self._listed, "An unlisted room is joined by its code"))
            rows.append(("Teams", self._teams, "To move a seat, click it or press 1 to 6"))
        yield Form(rows, id="hosting")
        with HorizontalGroup(id="host-buttons", classes="buttons"):
            yield Button("Add a bot", action="screen.add_bot", compact=True, id="add_bot")
            yield Button("Remove a bot", action="screen.remove_bot", compact=True, id="remove_bot")
            yield Button(
                "Custom rules", action="screen.custom_rules", compact=True, id="custom_rules"
            )
            yield Button("Start now", action="screen.start", compact=True, id="start")

    @on(events.Resize)
    def _choose_layout(self) -> None:
        self.set_class(sizes.holds(self.app.size, _ROOMY), "roomy")

    def on_mount(self) -> None:
        self._stop_listening = listen(self, self._client)
        self.room = self._client.room

    def on_unmount(self) -> None:
        self._stop_listening()

    def on_lobby_event(self, event: LobbyEvent) -> None:
        if isinstance(event.view, RoomView):
            self.room = event.view
        elif isinstance(event.view, views.Refused):
            self._sent_options = None
            self.player.tell(event.view.reason)

    def watch_room(self, old: RoomView | None, room: RoomView) -> None:
        self._chat.show(room.chat)
        if old and replace(old, chat=room.chat) == room:
            return
        if old and _has_lost_readiness(old, room):
            self._ready_toggle.switch.value = False
            self.player.tell("The match has been changed. Switch Ready on again if you agree.")
        if room.seats[room.own_seat].is_playing:
            self.app.bell()
            self._chat.hand_over_to_match()
            self.navigate(PlayInRoom())
        else:
            self._show_seats(room)
            self._show_host_controls(room)

    def _show_seats(self, room: RoomView) -> None:
        self._seats.show(room)
        self._wells.room = room
        self._seats.border_subtitle = views.summarise_rules(
            room.rounds, room.rules, is_custom=bool(room.custom_rules)
        )
        self._custom_rules.display = bool(room.custom_rules) and not self._is_hosting
        self._custom_rules.update(_describe_custom_rules(room))
        self._state.update(room.problem or _describe_next_step(room))
        self._state.set_class(bool(room.problem), "problem")

    def _show_host_controls(self, room: RoomView) -> None:
        if not self._was_hosting:  # a new host starts from what the last one chose
            self._sent_options = None
            self._fields[ROUNDS.name].show(room.rounds)
            self._fields[RULES.name].show(room.rules)
            self._listed.switch.value = room.is_listed
            self._teams.switch.value = room.has_teams
        self._was_hosting = self._is_hosting
        # The host's screen has no row to spare for the custom rules.
        title = (
            f"As the host. {_describe_custom_rules(room)}" if room.custom_rules else "As the host"
        )
        self.query_one("#hosting").border_title = title
        self.query("#hosting, #host-buttons").set(display=self._is_hosting)
        for button in self.query(Button):
            button.disabled = not self.check_action(str(button.id), ())
        if self.focused is None or not self.focused.focusable:
            self._ready_toggle.switch.focus()
        self.refresh_bindings()

    @property
    def _is_hosting(self) -> bool:
        return self.room is not None and self.room.own_seat == 0 and not self.room.is_playing

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "switch_team":
            return self.room is not None and self.room.has_teams and not self.room.is_playing
        if action not in ("add_bot", "remove_bot", "start", "custom_rules"):
            return True
        if (room := self.room) is None or not self._is_hosting:
            return False
        if action == "custom_rules":
            return not room.is_quick
        if action == "add_bot":
            reserved = 1 if room.invited else 0
            return len(room.seats) + reserved < room.capacity
        return room.can_start if action == "start" else room.seats[-1].is_bot

    @on(Switch.Changed, "#ready")
    def _set_ready(self, event: Switch.Changed) -> None:
        self._client.send(commands.SetReady(event.value))

    @on(Switch.Changed, "#listed")
    @on(Select.Changed, "#rounds, #rules")
    def _configure(self) -> None:
        if self._is_hosting:
            rounds = int(self._fields[ROUNDS.name].read())
            rules = str(self._fields[RULES.name].read())
            is_listed = self._listed.switch.value
            self._send_options(
                replace(self._current_options, rounds=rounds, is_listed=is_listed, rules=rules)
            )

    @property
    def _current_options(self) -> commands.Configure:
        """The room's options, with any change of the host's that is still on its way."""
        room = self.room
        assert room
        shown = commands.Configure(room.rounds, room.is_listed, room.rules, room.custom_rules)
        return self._sent_options or shown

    def _send_options(self, options: commands.Configure) -> None:
        if options != self._current_options:
            self._sent_options = options
            self._client.send(options)

    def action_custom_rules(self) -> None:
        from tetris_tui.ui.dialogs.custom_options import CustomOptionsDialog

        values = _option_values(self._current_options)
        sets = self.player.storage.option_sets
        dialog = CustomOptionsDialog(VERSUS, values, sets, only=(*MATCH_OPTIONS, RULES))
        self.app.push_screen(dialog, self._set_custom_rules)

    def _set_custom_rules(self, answer: tuple[dict[str, Value], bool] | None) -> None:
        if answer is None:
            return
        values, _ = answer
        rules = str(values.pop(RULES.name))
        with self.prevent(Select.Changed):
            self._fields[RULES.name].show(rules)
        custom_rules = as_text(changed_values(values).items())
        self._send_options(replace(self._current_options, rules=rules, custom_rules=custom_rules))

    @on(Switch.Changed, "#teams")
    def _set_teams(self, event: Switch.Changed) -> None:
        if self._is_hosting:
            self._client.send(commands.SetTeams(event.value))

    def on_seat_table_clicked(self, event: SeatTable.Clicked) -> None:
        self.action_switch_team(event.seat)

    def action_switch_team(self, seat: int | None = None) -> None:
        """Move a seat to the other team. With none given, it is the player's own."""
        room = self.room
        if room is None or not room.has_teams:
            return
        if seat is None:
            seat = room.own_seat
        if seat < len(room.seats):
            other = next(team for team in TEAMS if team != room.seats[seat].team)
            self._client.send(commands.ChooseTeam(seat, other))

    def action_add_bot(self) -> None:
        self._client.send(commands.AddBot(int(self._fields[BOT_LEVEL.name].read())))

    def action_remove_bot(self) -> None:
        self._client.send(commands.RemoveBot())

    def action_talk(self) -> None:
        self._chat.start_typing()

    def action_start(self) -> None:
        self._client.send(commands.StartMatch())

    async def action_back(self) -> None:
        """Leave for the lobby, asking first if the room would close or be hard to find again."""
        if self.room and (cost := _cost_of_leaving(self.room)):
            question = Confirm("Leave the room?", cost, "leave")
            self.app.push_screen(question, lambda yes: self.go(ToLobby()) if yes else None)
        else:
            self.go(ToLobby())


def _option_values(room: RoomView | commands.Configure) -> dict[str, Value]:
    """Return the value that each option of `versus` has in this room."""
    chosen: dict[str, Value] = {ROUNDS.name: room.rounds, RULES.name: room.rules}
    return VERSUS.defaults | chosen | read_custom_rules(room.custom_rules)


def _has_lost_readiness(old: RoomView, new: RoomView) -> bool:
    """Tell whether a change to the next match has switched the player's Ready off."""
    seat = new.seats[new.own_seat]
    is_changed = _match_options(old) != _match_options(new)
    return (
        is_changed and old.seats[old.own_seat].is_ready and not (seat.is_ready or seat.is_playing)
    )


def _match_options(room: RoomView) -> tuple[object, ...]:
    return room.rounds, room.rules, room.custom_rules, [seat.team for seat in room.seats]


def _describe_custom_rules(room: RoomView) -> str:
    """List the room's custom rules. A goal comes first, in words that say how it is won."""
    values: dict[str, Value] = {RULES.name: room.rules, **read_custom_rules(room.custom_rules)}
    words = []
    if lines := values.pop("lines", 0):
        words.append(f"a race to {plural(int(lines), 'line')}")
    if seconds := values.pop("time", 0):
        words.append(f"the most attack in {plural(int(seconds), 'second')} wins")
    words += list_option_words(VERSUS, values)
    return f"Not rated: {', '.join(words)}."


def _cost_of_leaving(room: RoomView) -> str:
    """Return a warning about leaving this room, or an empty string if none is needed."""
    if room.is_quick:
        return ""
    humans = [seat for seat in room.seats if not seat.is_bot]
    if len(humans) == 1:
        return "You are the only player in it, so it closes."
    return "" if room.is_listed else f"It is not listed. To come back, join by code: {room.code}."


def _describe_next_step(room: RoomView) -> str:
    if room.is_playing:
        return "A match is going on. If you are ready, you play in the next."
    if room.invited:
        return f"Waiting for {room.invited} to answer your challenge."
    if len(room.seats) < 2:
        return "Waiting for an opponent. B adds a bot."
    if room.has_teams and len({seat.team for seat in room.seats}) == 1:
        return "Everyone is in one team. W moves you to the other."
    if not room.seats[room.own_seat].is_ready:
        return "Switch Ready on. The match starts when everyone is ready."
    return "The match starts when everyone is ready."
