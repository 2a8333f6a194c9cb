"""A joined player's games on the server, one after another."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count

from tetris_tui.engine.actions import SECOND, Action, Attack
from tetris_tui.online import commands, views
from tetris_tui.online.client import OnlinePlayer
from tetris_tui.online.protocol import messages
from tetris_tui.online.protocol.codec import ProtocolError
from tetris_tui.online.protocol.limits import SEEDS_IN_HAND
from tetris_tui.online.protocol.seeds import SeedHand
from tetris_tui.play.clock import COUNTDOWN, TimeSource
from tetris_tui.play.config import GameConfig
from tetris_tui.play.session import Session
from tetris_tui.rules.modes import MODES, Kind
from tetris_tui.rules.options import from_text
from tetris_tui.rules.setup import Setup, fresh_seed
from tetris_tui.server.joined.checked_game import CheckedGame
from tetris_tui.server.joined.clock_check import Foul
from tetris_tui.server.joined.sessions import CopiedRoomSession, CopiedSoloSession

log = logging.getLogger("tetris_tui.server")


class JoinedGames:
    """Deals a client's seeds, runs its present game, and ends a game that breaks the rules."""

    def __init__(
        self,
        player: OnlinePlayer,
        send: Callable[[messages.ServerMessage], None],
        today: Callable[[], views.Daily],
        time_source: TimeSource,
    ) -> None:
        player.time_source = lambda: 0.0  # game time passes only with the client's moves
        player.storage.measures.measures_at_once = False  # they have their figures at home
        self._player = player
        self._send = send
        self._today = today
        self._now = time_source
        self._session: Session | None = None
        self._game: CheckedGame | None = None
        self._allows_spectators = True
        self._answered_ping_at = time_source()
        """When the last answered ping was sent. Whatever the client does now is later."""
        self._has_dealt = False
        self._round_numbers = count(2, 2)
        self._seeds = SeedHand(SEEDS_IN_HAND + 1)  # one more is on its way

    def deal_seeds(self) -> tuple[int, ...]:
        """Return fresh seeds for a ping: a whole hand at first, and then one at a time."""
        seeds = tuple(fresh_seed() for _ in range(1 if self._has_dealt else SEEDS_IN_HAND))
        self._has_dealt = True
        self._seeds.add(seeds)
        return seeds

    def take(self, message: messages.GameMessage) -> None:
        """Act on a client's message. Raises `ProtocolError`."""
        match message:
            case messages.AllowSpectators(is_on):
                self._allows_spectators = is_on
                self._apply_spectators_setting()
            case messages.BeginGame():
                self._begin_solo(message)
            case messages.PlayingAtHome(mode):
                self._play_at_home(mode)
            case messages.Moves(number, words) if game := self._running_game(number):
                with self._ending_on_a_foul(game):
                    game.take_moves(words, self._now())
                self._after_moves(game.session)
            case messages.ClockStopped(number) if game := self._running_game(number):
                with self._ending_on_a_foul(game):
                    game.take_stop(self._now())

    def take_pong(self, ping_sent_at: float) -> None:
        self._answered_ping_at = ping_sent_at
        if game := self._running_game():
            with self._ending_on_a_foul(game):
                game.take_pong(ping_sent_at)

    def take_silence(self) -> None:
        if game := self._running_game():
            with self._ending_on_a_foul(game):
                game.take_silence(self._now())

    def close(self) -> None:
        """Leave the present game. In a match, the player gives up."""
        session = self._session
        self._session = self._game = None
        if session:
            if isinstance(session, CopiedRoomSession):
                session.read_inbox()  # the match may have ended a moment ago
            session.close()
            self._game = None

    def _running_game(self, number: int | None = None) -> CheckedGame | None:
        """Return the game that is going on. Messages about an earlier one may still arrive."""
        game = self._game
        if game and number in (None, game.number) and not game.session.game.is_over:
            return game
        return None

    def _after_moves(self, session: Session) -> None:
        if isinstance(session, CopiedRoomSession):
            session.report()
        elif session.game.is_over:
            self.close()

    @contextmanager
    def _ending_on_a_foul(self, game: CheckedGame) -> Iterator[None]:
        try:
            yield
        except Foul as foul:
            session = game.session
            self._refuse(game.number, str(foul), len(session.run.recording), session.game.now)
            if isinstance(session, CopiedRoomSession):
                session.apply(Action.RESIGN)
            else:
                self.close()

    def _refuse(self, number: int, reason: str, moves: int = 0, time: int = 0) -> None:
        log.info("a game of %s was ended: %s", self._player.name, reason)
        self._send(messages.GameRefused(number, reason, moves, time))

    def _apply_spectators_setting(self) -> None:
        """Use the client's own choice, in place of that which is stored with the account."""
        self._player.settings = replace(self._player.settings, spectators=self._allows_spectators)

    # Solo games

    def _begin_solo(self, begin: messages.BeginGame) -> None:
        self.close()
        self._player.lobby.send(commands.LeaveRoom())
        try:
            config = self._config_for(begin)
        except Foul as foul:
            self._refuse(begin.game, str(foul))
            return
        self._apply_spectators_setting()
        self._session = CopiedSoloSession(self._player, config)
        self._session.open()
        self._game = CheckedGame(begin.game, self._session, self._answered_ping_at, self._now())

    def _config_for(self, begin: messages.BeginGame) -> GameConfig:
        if begin.is_daily:
            daily = self._today()
            if begin.seed != daily.seed:
                raise Foul("it is not today's sprint")
            return GameConfig.daily(daily.day, daily.seed)
        try:
            setup = Setup.of(begin.mode, begin.seed, from_text(begin.options))
        except ValueError as error:
            raise ProtocolError(f"a game that cannot be set up: {error}") from None
        if setup.played_as.kind is not Kind.SOLO:
            raise ProtocolError(f"a game of {setup.mode}, which is not a solo mode")
        if begin.seed not in self._seeds.unused:
            raise Foul("its seed was not a fresh one from the server")
        self._seeds.use(begin.seed)
        return GameConfig.of(setup)

    def _play_at_home(self, mode: str | None) -> None:
        if mode is not None and mode not in MODES:
            raise ProtocolError("an unknown mode")
        self.close()
        if mode:
            self._player.lobby.send(commands.LeaveRoom())
        announce = commands.Announce(mode, self._allows_spectators, is_at_home=mode is not None)
        self._player.lobby.send(announce)

    # Matches

    def take_seat(self, on_crash: Callable[[BaseException], object]) -> None:
        """Start playing in the match that has begun in the player's room."""
        self.close()
        self._apply_spectators_setting()
        self._session = CopiedRoomSession(self._player, self._begin_round, self._send_from_match)
        self._session.on_crash = on_crash
        self._session.open()

    def follow_match(self) -> None:
        """Pass on all that the match has said so far, and leave the seat if it has ended."""
        session = self._session
        if isinstance(session, CopiedRoomSession):
            session.read_inbox()
            if session.result or session.state.why_aborted:
                self.close()

    def _begin_round(self, session: Session) -> int:
        now = self._now()
        self._game = CheckedGame(next(self._round_numbers), session, now + COUNTDOWN / SECOND, now)
        return self._game.number

    def _send_from_match(self, message: messages.MatchMessage) -> None:
        if self._game and isinstance(message, messages.Garbage):
            self._game.expect(Attack(message.rows), self._now())
        elif self._game and isinstance(message, messages.LastOneLeft):
            self._game.expect(Action.WIN, self._now())
        self._send(message)
