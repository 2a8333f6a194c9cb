"""The combo drill: one run after another in a four-wide well."""

from dataclasses import replace
from functools import partial
from itertools import count

from tetris_tui.engine.game import Game
from tetris_tui.formats.diagram import Diagram
from tetris_tui.play.config import GameConfig
from tetris_tui.play.drills.base import Drill
from tetris_tui.play.status import Tone
from tetris_tui.rules.plural import plural
from tetris_tui.storage.drills import DrillKey, DrillStats
from tetris_tui.training.combos import can_go_on, continuations

ITEM = "Four wide"


class ComboDrill(Drill):
    """A run counts up to its first hint."""

    def __init__(self, config: GameConfig, marks: dict[DrillKey, DrillStats]) -> None:
        super().__init__(config, marks, ITEM)
        self._is_counting = False
        self._asked = 0

    def next(self) -> None:
        self._stop_seeking()
        self._keep_the_run()
        setups = (replace(self._config.setup, seed=self._seed()) for _ in count())
        self._begin(Diagram(), next(it.seed for it in setups if can_go_on(it.start())))
        self._is_counting, self._asked = True, 0
        self._say("", remark="Clear a row with every piece.")

    restart = next

    def closed(self) -> None:
        self._keep_the_run()
        super().closed()

    def help(self) -> None:
        """Each time, another placement."""
        if self.session.game.piece:
            self._keep_the_run()
            self._asked += 1
            self.session.show(hint=())
            self._seek(self._suggest)

    def moved(self, before: Game, after: Game) -> None:
        if self._asked and after.tally.pieces > before.tally.pieces:
            self._asked = 0
            self._stop_seeking()
            self.session.show(hint=None, outline=frozenset())
            self._say("", remark="After a hint, the rest of a run does not count.")

    def ended(self) -> None:
        combo, best = (
            self.session.game.tally.best_combo,
            self._marks.get(self._subject, DrillStats()).best,
        )
        is_best = self._is_counting and combo > (best or 0)
        self._keep_the_run()
        self._say(f"Combo {combo}", Tone.GOOD if is_best else Tone.PLAIN, "Your best." * is_best)

    async def _suggest(self) -> None:
        if not (found := await self._find(partial(continuations, self.session.game))):
            self.session.show(hint=None)
            self._say("No way on", Tone.BAD, "Nothing here clears a row.")
            return
        index = (self._asked - 1) % len(found)
        (piece, keys), more, lasts = found[index]
        self.session.show(hint=keys, outline=piece.cells)
        ends = f"It ends {plural(more, 'piece')} later." if more else "It ends with the next piece."
        remark = "It lasts through all the pieces in sight." if lasts else ends
        self._say(f"Way {index + 1} of {len(found)}", Tone.GOOD if lasts else Tone.BAD, remark)

    def _had_no_bot(self) -> None:
        self.session.show(hint=None)

    def _keep_the_run(self) -> None:
        if self._is_counting and (tally := self.session.game.tally).pieces:
            self._mark(tally.best_combo)
        self._is_counting = False
