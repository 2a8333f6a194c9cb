"""A match against the bot alone, which can be paused, restarted and saved."""

from dataclasses import replace
from typing import TYPE_CHECKING

from tetris_tui.bot.process import BotError
from tetris_tui.formats.replay import Replay, Result, Track
from tetris_tui.online.bot_seat import BotSeat, hire_bots
from tetris_tui.online.match import Mailbox, Match
from tetris_tui.online.messages import RoundStart
from tetris_tui.play.recording import Recording, Terms
from tetris_tui.storage.records import Entry
from tetris_tui.ui import launch
from tetris_tui.ui.screens.match import MatchScreen

if TYPE_CHECKING:
    from tetris_tui.ui.app import TetrisApp


async def start_versus(
    app: "TetrisApp", terms: Terms, so_far: Replay | None = None, save_id: int | None = None
) -> None:
    """In a replay that is taken over, a bot takes over each opponent."""
    levels = [terms.setup.option("level")] * (max(1, len(so_far.tracks) - 1) if so_far else 1)
    try:
        bots = hire_bots(app.player.bot_pool, levels, app.time_source)
    except BotError as error:
        app.tell(str(error))
        if app.page is None:
            await launch.menu(app)
        return
    mailbox = Mailbox(app.player.name)
    match = Match(terms.setup, [mailbox, *bots], so_far.tracks if so_far else ())
    await app.go(VersusScreen(match, mailbox, terms, bots, save_id))


class VersusScreen(MatchScreen):
    def __init__(
        self, match: Match, mailbox: Mailbox, terms: Terms, bots: list[BotSeat], save_id: int | None
    ) -> None:
        super().__init__(match, mailbox, terms)
        self._bots = bots
        self._save_id = save_id

    def start_round(self, start: RoundStart) -> None:
        super().start_round(start)
        self.recording.save_id, self._save_id = self._save_id, None

    def entry(self) -> Entry:
        sides = [(self.mailbox.name, self.recording, self.app.game)]
        sides += [
            (bot.name, bot.round.recording, bot.round.game) for bot in self._bots if bot.round
        ]
        tracks = (
            recording.track(name, game, wins)
            for (name, recording, game), wins in zip(sides, self.wins, strict=True)
        )
        return self.recording.entry(*tracks)

    @property
    def is_touched(self) -> bool:
        return super().is_touched or any(self.wins)

    def interrupt(self) -> None:
        if self.round_result:
            self.pauses_next_round = True
            self.show_state()
        else:
            super().interrupt()

    def _save_between_rounds(self) -> None:
        recording = Recording(replace(self.recording.terms, setup=self.match.setup))
        result = Result.of(recording.start)
        tracks = (
            Track(name, (), result, wins) for name, wins in zip(self.names, self.wins, strict=True)
        )
        self.app.player.archive.save(recording.entry(*tracks))

    async def action_restart(self) -> None:
        self.discard()
        self.match.leave(self.mailbox)
        while not self.mailbox.messages.empty():
            self.mailbox.messages.get_nowait()
        self.terms = self.terms.again()
        self.match = Match(self.terms.setup, [self.mailbox, *self._bots])
        self.first_round()

    def leave(self) -> None:
        if self.round_result and not self.round_result.is_last:
            self._save_between_rounds()
        super().leave()
        for bot in self._bots:
            bot.close()
