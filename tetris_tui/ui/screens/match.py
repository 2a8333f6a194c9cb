"""One human's side of a match. It knows the others only by their messages."""

from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from textual import events

from tetris_tui.engine.actions import Action, Attack
from tetris_tui.engine.game import Game
from tetris_tui.formats.text import per_second
from tetris_tui.online.match import Mailbox, Match
from tetris_tui.online.messages import Aborted, Frame, RoundOver, RoundStart, Running, ToSeat, news
from tetris_tui.play.recording import Recording, Terms
from tetris_tui.storage.records import Entry, Standing
from tetris_tui.ui import launch
from tetris_tui.ui.lines import Line, figure, line
from tetris_tui.ui.screens.game_over import GameOver
from tetris_tui.ui.screens.play import PlayScreen
from tetris_tui.ui.widgets.rivals import Rival, RivalsWidget


def attack_a_minute(attack: int, game: Game) -> str:
    return f"{60 * per_second(attack, game.now):.1f}"


class MatchOver(GameOver):
    def __init__(
        self, screen: "MatchScreen", result: RoundOver, entry: Entry, kept: Future[Standing | None]
    ) -> None:
        super().__init__(screen.app.game, screen.recording, entry, kept)
        self._has_won = result.winner == screen.seat
        self._scores = sorted(zip(screen.names, result.wins, strict=True), key=lambda it: -it[1])

    def headline(self) -> Line:
        return line("YOU WIN", "good") if self._has_won else line("GAME OVER", "bad")

    def figures(self) -> list[tuple[str, object]]:
        scores = [(name, f"★{wins}") for name, wins in self._scores]
        pace = ("Attack/minute", attack_a_minute(self.game.tally.attack, self.game))
        return [*scores, pace, *super().figures()[:2]]

    def hints(self) -> Sequence[tuple[str, str]]:
        return [("Enter", "rematch"), *super().hints()[1:]]


class MatchScreen(PlayScreen):
    """Subclasses say where the match came from, and where the player goes after it."""

    result_screen = MatchOver

    def __init__(self, match: Match, mailbox: Mailbox, terms: Terms) -> None:
        super().__init__(Recording(terms))
        self.match = match
        self.mailbox = mailbox
        self.rivals = self._rivals_widget = RivalsWidget(self.game.rules)
        self.seat = 0
        self.names: tuple[str, ...] = ()
        self.wins: tuple[int, ...] = (0,)
        self.round_result: RoundOver | None = None
        self.pauses_next_round = False
        self.terms = terms
        self._frames: dict[int, Frame] = {}

    def open(self) -> None:
        self.first_round()
        self.run_worker(self._listen())

    def first_round(self) -> None:
        self._receive(self.mailbox.messages.get_nowait())

    async def _listen(self) -> None:
        while True:
            message = await self.mailbox.messages.get()
            if self.app.page is self:
                self._receive(message)

    def _receive(self, message: ToSeat) -> None:
        match message:
            case RoundStart():
                self.start_round(message)
            case Attack() | Action.WIN if not self.app.game.is_over:
                self.app.dispatch(message)
            case Frame():
                self._frames[message.seat] = message
                self._show_rivals()
            case RoundOver():
                self._end_round(message)
            case Aborted(reason):
                self.app.tell(reason)
                self.go_on(self.after_abort)

    async def after_abort(self) -> None:
        await launch.menu(self.app)

    def start_round(self, start: RoundStart) -> None:
        self.seat, self.names, self.wins = start.seat, start.names, start.wins
        self.round_result = None
        terms = replace(self.terms, setup=start.setup)
        recording = launch.new_recording(self.app, terms, start.so_far)
        others = (seat for seat in range(len(start.names)) if seat != start.seat)
        self._frames = {seat: Frame.of(seat, start.setup.start()) for seat in others}
        paused, self.pauses_next_round = self.pauses_next_round or bool(start.so_far), False
        self.begin(recording, paused=paused)

    def show_state(self) -> None:
        super().show_state()
        self._show_rivals()
        self.match.send(self.mailbox, Running(not self.app.is_paused))

    def _show_rivals(self) -> None:
        frames = [replace(it, rows=()) if self.is_hidden else it for it in self._frames.values()]
        self._rivals_widget.show(
            [Rival(self.names[it.seat], self.wins[it.seat], it) for it in frames]
        )

    def after_move(self, before: Game, after: Game) -> None:
        for message in news(self.seat, before, after):
            self.match.send(self.mailbox, message)
        super().after_move(before, after)

    def finish(self) -> None:
        self.recording.clock.stop()
        self.show_state()
        self.match.send(self.mailbox, self.recording.track(self.mailbox.name, self.app.game))

    def _end_round(self, result: RoundOver) -> None:
        self.round_result, self.wins = result, result.wins
        sides = sorted(enumerate(result.tracks), key=lambda side: side[0] != self.seat)
        entry = self.recording.entry(*(track for _, track in sides if track))
        kept = self.app.player.archive.keep(entry)
        self.show_state()
        if result.is_last:
            self.go_on(partial(self.app.go, self.result_screen(self, result, entry, kept)))

    def banner(self) -> tuple[Line, ...]:
        if result := self.round_result:
            pause = (line("PAUSED", "accent"),) * self.pauses_next_round
            if result.winner == self.seat:
                return (line("YOU WIN THE ROUND", "good"), *pause)
            return (
                line(self.names[result.winner], "strong"),
                line("WINS THE ROUND", "bad"),
                *pause,
            )
        return (line("OUT", "bad"),) if self.app.game.is_over else super().banner()

    def draw_notes(self, columns: int) -> Sequence[Line]:
        game, rounds = self.game, self.recording.terms.setup.option("rounds")
        return [
            figure("WINS", f"{self.wins[self.seat]}/{rounds}", columns),
            figure("APM", attack_a_minute(game.tally.attack, game), columns),
            *super().draw_notes(columns),
        ]

    async def takes_key(self, event: events.Key) -> bool:
        """A player who is out, or between rounds, can only pause or leave."""
        allowed = ("menu", "pause", "help")
        return self.app.game.is_over and self.app.command_for(event.key) not in allowed

    def leave(self) -> None:
        super().leave()
        self.match.leave(self.mailbox)
