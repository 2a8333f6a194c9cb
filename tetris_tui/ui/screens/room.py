"""A room before and between its matches, and a match in one."""

from collections.abc import Sequence
from functools import partial

from textual import events

from tetris_tui.bot.levels import LEVELS
from tetris_tui.engine.actions import Action
from tetris_tui.online.bot_seat import bot_names
from tetris_tui.online.lobby import Visitor
from tetris_tui.online.match import Match
from tetris_tui.online.match_play import MatchPlay
from tetris_tui.online.room import Mailbox, Room
from tetris_tui.play.player import Player
from tetris_tui.play.session import Session
from tetris_tui.play.status import Ending
from tetris_tui.play.terms import Terms
from tetris_tui.ui import launch
from tetris_tui.ui.keymap import Hint, fixed
from tetris_tui.ui.lines import Line, line
from tetris_tui.ui.screens.game_over import GameOver
from tetris_tui.ui.screens.page import ListPage
from tetris_tui.ui.screens.play import PlayScreen
from tetris_tui.ui.widgets.choices import Row

_MOST_ROUNDS = 9


class VisitorPage(ListPage):
    """A list that follows the lobby as it changes."""

    @property
    def visitor(self) -> Visitor:
        visitor: Visitor = self.app.player.visitor
        return visitor

    def on_mount(self) -> None:
        self._listeners = self.visitor.lobby.listeners
        self._listeners.add(self.nudge)

    def on_unmount(self) -> None:
        self._listeners.discard(self.nudge)


class RoomScreen(VisitorPage):
    BINDINGS = [fixed("b", "add_bot")]

    def __init__(self, visitor: Visitor) -> None:
        super().__init__()
        assert visitor.room
        self._room = room = visitor.room
        self.heading = "QUICK MATCH" if room.is_quick else f"{room.title}   (code {room.code})"
        self._level = 3

    @property
    def room(self) -> Room:
        """A quick match moves its player to where an opponent waits."""
        return self.visitor.room or self._room

    def on_mount(self) -> None:
        self.nudge()

    def catch_up(self) -> None:
        super().catch_up()
        self.app.call_later(self._enter_match)

    async def _enter_match(self) -> None:
        match, member = self.room.match, self.room.members.get(self.visitor)
        if self.app.page is self and match and member and member.mailbox:
            terms = Terms(match.setup, "in a room", "played in a room")
            self.app.bell()
            await self.app.go(RoomMatchScreen(self.app.player, match, member.mailbox, terms))

    def rows(self) -> Sequence[Row]:
        room = self.room
        if (member := room.members.get(self.visitor)) is None:
            return []
        toggle = partial(room.set_ready, self.visitor, not member.is_ready)
        rows = [Row("Ready", "yes" if member.is_ready else "no", self._status(), toggle)]
        if room.host is self.visitor and not room.match:
            rows += self._host_rows()
        rows += [Row(), Row(f"SEATS {room.size}/{room.seats}, FIRST TO {room.rounds}")]
        for visitor, other in room.members.items():
            state = "playing" if other.mailbox else "ready" if other.is_ready else "not ready"
            rows.append(Row(visitor.name, state, role="good" if other.is_ready else "text"))
        return rows + [Row(name, "ready", role="good") for name in bot_names(room.bot_levels)]

    def about(self) -> Line:
        return line(self.room.problem, "bad") if self.room.problem else super().about()

    def _status(self) -> str:
        if self.room.match:
            return "A match is going on. You will play in the next."
        if self.room.size < 2:
            return "Waiting for an opponent. B plays a bot now."
        return "The match starts when everyone is ready."

    def _host_rows(self) -> list[Row]:
        room = self.room

        def change_level(step: int) -> None:
            self._level = max(min(LEVELS), min(max(LEVELS), self._level + step))

        def change_rounds(step: int) -> None:
            rounds = max(1, min(_MOST_ROUNDS, room.rounds + step))
            room.configure(rounds=rounds, is_listed=room.is_listed)

        def change_listing(step: int) -> None:
            room.configure(rounds=room.rounds, is_listed=not room.is_listed)

        rows = [Row("Add a bot", f"level {self._level}", "", self.action_add_bot, change_level)]
        rows += [Row("Remove a bot", choose=room.remove_bot)] * bool(room.bot_levels)
        rows.append(Row("First to", str(room.rounds), "Rounds to win", adjust=change_rounds))
        if not room.is_quick:
            about = "An unlisted room is joined by its code"
            rows.append(
                Row("Listed", "yes" if room.is_listed else "no", about, adjust=change_listing)
            )
        if room.can_start and len(room.ready) < len(room.members):
            rows.append(
                Row("Start now", about="Without those who are not ready", choose=room.start)
            )
        return rows

    def hints(self) -> Sequence[Hint]:
        is_host = self.room.host is self.visitor
        return [*super().hints()[:-1], ("B" if is_host else "", "add a bot"), ("Esc", "leave")]

    def action_add_bot(self) -> None:
        if self.room.host is self.visitor:
            self.room.add_bot(self._level)

    async def action_back(self) -> None:
        self.visitor.leave_room()
        await launch.lobby(self.app)


class RoomMatchOver(GameOver):
    async def action_again(self) -> None:
        visitor = self.app.player.visitor
        if visitor and (room := visitor.room):
            await self.app.go(RoomScreen(visitor))
            room.set_ready(visitor, True)
        else:
            await self.action_back()

    async def action_back(self) -> None:
        await launch.lobby(self.app)

    def hints(self) -> Sequence[Hint]:
        return [*super().hints()[:-1], ("Q", "lobby")]


class RoomMatchScreen(PlayScreen):
    """The others do not wait: there is no pause, help or restart."""

    _is_leaving = False

    def __init__(self, player: Player, match: Match, mailbox: Mailbox, terms: Terms) -> None:
        self._match, self._mailbox = match, mailbox
        play = MatchPlay(terms, mailbox.messages, partial(match.send, mailbox), player.archive.keep)
        super().__init__(Session(player, play, can_pause=False))

    def result(self, ending: Ending) -> GameOver:
        return RoomMatchOver(ending)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action == "menu"

    def hints(self) -> Sequence[Hint]:
        *moves, _pause, _help, (keys, _) = super().hints()
        if self._is_leaving:
            return [(keys, "again to give up the match")]
        return [*moves, (keys, "give up")]

    async def takes_key(self, event: events.Key) -> bool:
        if self._is_leaving and self.app.command_for(event.key) != "menu":
            self._is_leaving = False
            self.redraw()
        return await super().takes_key(event)

    async def action_menu(self) -> None:
        """One stray key must not lose a match."""
        if self._is_leaving or self.app.game.is_over:
            await launch.lobby(self.app)
        else:
            self._is_leaving = True
            self.redraw()

    async def after_abort(self) -> None:
        if visitor := self.app.player.visitor:
            await self.app.go(RoomScreen(visitor))

    def leave(self) -> None:
        if self.status.match and self.status.match.winner is None:
            self.session.loop.apply(Action.RESIGN)
            self.app.player.archive.keep(self.session.entry())
        self._match.leave(self._mailbox)
        super().leave()
