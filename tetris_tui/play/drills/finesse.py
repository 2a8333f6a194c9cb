"""The part that makes a session the finesse drill."""

from dataclasses import replace

from tetris_tui.engine.game import Game
from tetris_tui.play.config import GameConfig
from tetris_tui.play.session import Restarter
from tetris_tui.play.status import DrillScore
from tetris_tui.rules.plural import plural
from tetris_tui.training.finesse import shortest
from tetris_tui.training.finesse_deck import FinesseDeck


class FinesseDrill(Restarter):
    """Each try is a game of one piece on an empty board. None is kept."""

    def __init__(self, config: GameConfig) -> None:
        self._config = config
        self._rules = config.setup.start().rules
        self.drill = FinesseDeck.of(self._rules, config.setup.seed)

    def opened(self) -> None:
        self._deal("")

    def moved(self, before: Game, after: Game) -> None:
        lock, finesse = after.last_lock, self.session.run.meter.finesse
        if lock is None or finesse is None:
            return
        fault = ""
        if lock.piece.cells != self.drill.target.cells:
            fault = "Not on the outline."
        elif finesse.last and finesse.last.is_fault:
            fault = f"{plural(finesse.last.presses, 'key')}: too many."
        self.drill = self.drill.answered(correct=not fault)
        self._deal(fault)

    @property
    def warning(self) -> str:
        has_tried = self.drill.hits or self.drill.misses
        return "The tally starts anew, and missed pieces are forgotten." if has_tried else ""

    def closed(self) -> None:
        if tries := self.drill.hits + self.drill.misses:
            self.session.player.archive.count_unkept(self._config.table, tries, self.drill.hits)

    def restart(self) -> None:
        self.closed()
        self.drill = FinesseDeck.of(self._rules, self._config.again().setup.seed)
        self._deal("")

    def _deal(self, fault: str) -> None:
        session, drill = self.session, self.drill
        setup = replace(self._config.setup, queue=drill.target.kind)
        session.begin(session.player.new_run(replace(self._config, setup=setup)))
        half_turns = session.player.settings.finesse_180
        keys = tuple(shortest(self._rules, drill.target, half_turns)) if fault else ()
        score = DrillScore(drill.hits, drill.misses, drill.streak, fault, keys)
        session.show(outline=drill.target.cells, drill=score)
