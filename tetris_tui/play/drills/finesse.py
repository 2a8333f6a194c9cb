"""The finesse drill: put a piece on an outline with the fewest keys."""

from dataclasses import replace

from tetris_tui.engine.game import Game
from tetris_tui.play.config import GameConfig
from tetris_tui.play.player import Player
from tetris_tui.play.session import Session
from tetris_tui.play.status import FinesseState
from tetris_tui.rules.plural import plural
from tetris_tui.training.finesse import shortest_keys
from tetris_tui.training.finesse_deck import FinesseDeck


class FinesseDrill(Session):
    """A session in which each try is a game of one piece on an empty board."""

    state: FinesseState

    def __init__(self, player: Player, config: GameConfig) -> None:
        super().__init__(player, FinesseState())
        self._config = config
        self._rules = config.setup.start().rules
        self.deck = FinesseDeck.of(self._rules, config.setup.seed)

    def open(self) -> None:
        self._deal()

    def on_move(self, before: Game, after: Game) -> None:
        lock = after.last_lock
        finesse = self.run.meter.finesse
        if lock is None or finesse is None:
            return
        fault = ""
        if lock.piece.cells != self.deck.target.cells:
            fault = "Not on the outline."
        elif finesse.last and finesse.last.is_fault:
            fault = f"{plural(finesse.last.presses, 'key')}: too many."
        self.deck = self.deck.after_try(correct=not fault)
        self._deal(fault)

    def on_close(self) -> None:
        self._count_tries()

    @property
    def restart_warning(self) -> str:
        if self.deck.hits or self.deck.misses:
            return "The tally starts anew, and missed pieces are forgotten."
        return ""

    def restart(self) -> None:
        self._count_tries()
        self.deck = FinesseDeck.of(self._rules, self._config.again().setup.seed)
        self._deal()

    def _count_tries(self) -> None:
        if tries := self.deck.hits + self.deck.misses:
            self.player.storage.progress.add_attempts(self._config.table, tries, self.deck.hits)

    def _deal(self, fault: str = "") -> None:
        """Put the deck's next piece in play. After a fault, show the shortest keys too."""
        deck = self.deck
        setup = replace(self._config.setup, queue=deck.target.kind)
        self.begin(self.player.new_run(replace(self._config, setup=setup)))
        half_turns = self.player.settings.finesse_180
        keys = tuple(shortest_keys(self._rules, deck.target, half_turns)) if fault else ()
        self.set_state(
            FinesseState(deck.target.cells, deck.hits, deck.misses, deck.streak, fault, keys)
        )
