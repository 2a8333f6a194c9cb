"""The combo drill: one run after another in a four-wide well."""

from dataclasses import replace
from functools import partial

from tetris_tui.engine.game import Game
from tetris_tui.formats.diagram import Diagram
from tetris_tui.play.config import GameConfig
from tetris_tui.play.drills.base import Drill
from tetris_tui.play.player import Player
from tetris_tui.play.status import ShownHint, Tone
from tetris_tui.rules.plural import plural
from tetris_tui.storage.drills import DrillKey, DrillStats
from tetris_tui.training.combos import can_continue_combo, continuations

ITEM = "Four wide"


class ComboDrill(Drill):
    """A run's combo is marked when the run ends, or at its first hint."""

    def __init__(
        self, player: Player, config: GameConfig, marks: dict[DrillKey, DrillStats]
    ) -> None:
        super().__init__(player, config, marks, ITEM)
        self._run_counts = False
        self._hints_for_piece = 0

    def deal_next(self) -> None:
        self.cancel_job()
        self._mark_run()
        seed = self.next_seed()
        while not can_continue_combo(replace(self.config.setup, seed=seed).start()):
            seed = self.next_seed()
        self.begin_try(Diagram(), seed)
        self._run_counts = True
        self._hints_for_piece = 0
        self.say("", remark="Clear a row with every piece.")

    def restart(self) -> None:
        self.deal_next()

    def ask_for_hint(self) -> None:
        """Show a way to go on, and another each time that the key is pressed."""
        if self.game.piece:
            self._mark_run()
            self._hints_for_piece += 1
            last_hint = self.state.hint or ShownHint()
            self.show_hint(ShownHint(outline=last_hint.outline))
            self.start_job(self._find_hint)

    def on_move(self, before: Game, after: Game) -> None:
        if self._hints_for_piece and after.tally.pieces > before.tally.pieces:
            self._hints_for_piece = 0
            self.cancel_job()
            self.show_hint(None)
            self.say("", remark="After a hint, the rest of a run does not count.")

    def on_game_over(self) -> None:
        combo = self.game.tally.best_combo
        is_best = self._run_counts and combo > (self.marks_in(self.subject).best or 0)
        self._mark_run()
        if is_best:
            self.say(f"Combo {combo}", Tone.GOOD, "Your best.")
        else:
            self.say(f"Combo {combo}")

    def on_close(self) -> None:
        self._mark_run()

    def on_no_bot(self) -> None:
        self.show_hint(None)

    async def _find_hint(self) -> None:
        ways = await self.find(partial(continuations, self.game))
        if not ways:
            self.show_hint(None)
            self.say("No way on", Tone.BAD, "Nothing here clears a row.")
            return
        index = (self._hints_for_piece - 1) % len(ways)
        (piece, keys), more_pieces, lasts = ways[index]
        self.show_hint(ShownHint(keys, piece.cells))
        verdict = f"Way {index + 1} of {len(ways)}"
        if lasts:
            self.say(verdict, Tone.GOOD, "It lasts through all the pieces in sight.")
        elif more_pieces:
            self.say(verdict, Tone.BAD, f"It ends {plural(more_pieces, 'piece')} later.")
        else:
            self.say(verdict, Tone.BAD, "It ends with the next piece.")

    def _mark_run(self) -> None:
        if self._run_counts and self.game.tally.pieces:
            self.mark_try(self.game.tally.best_combo)
        self._run_counts = False
