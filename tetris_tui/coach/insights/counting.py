"""Counting one player's round as its pieces lock. docs/insights.md defines what is counted."""

from dataclasses import replace

from tetris_tui.coach.insights.examples import Example, SkillName, make_example, pick_clearest
from tetris_tui.coach.insights.garbage_log import GarbageLog
from tetris_tui.coach.insights.misdrops import MisdropFinder
from tetris_tui.coach.insights.summary import RoundCounts
from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.board import EMPTY, GARBAGE
from tetris_tui.engine.clears import Clear, Lock, Spin
from tetris_tui.engine.game import Game
from tetris_tui.rules.plural import plural
from tetris_tui.search.stack import find_well

EARLY_PIECES = 14
_OPENER_PIECES = 30
"""The longest opener in the library is over by then."""
_SURGE_CHAIN = 4
_WELL_ROWS = 4
_SAFE_HEIGHT = 10
_LARGE_RISE = 4
_EXAMPLES_A_SKILL = 2


class RoundCounter:
    """Hears of each lock of one player's round, and then of its end."""

    def __init__(self, start: Game) -> None:
        self.counts = RoundCounts(rounds=1)
        self.garbage = GarbageLog(self.counts, start)
        self.wells = [0] * start.board.width
        self.surge_times: list[int] = []
        """The time at which each surge was let loose."""
        self.first_locks: list[tuple[Game, Game]] = []
        self._misdrops = MisdropFinder()
        self._examples: list[Example] = []
        self._began_at = start.now
        self._last_lock_at = start.now
        self._is_in_opener = True

    @property
    def examples(self) -> list[Example]:
        """The round's few clearest examples of each weakness."""
        return pick_clearest(self._examples + self._misdrops.misdrops, _EXAMPLES_A_SKILL)

    def count_lock(self, before: Game, after: Game) -> None:
        assert after.last_lock
        lock = after.last_lock
        counts = self.counts
        attack = after.tally.attack - before.tally.attack
        self._count_opener(lock, attack)
        counts.pieces += 1
        counts.attack += attack
        if counts.pieces <= EARLY_PIECES:
            counts.early_pieces += 1
            counts.early_attack += attack
        if counts.pieces <= _OPENER_PIECES:
            self.first_locks.append((before, after))
        if self.garbage.rows_in_well:
            counts.pieces_over_garbage += 1
        if lock.piece.kind == "T":
            counts.t_pieces += 1
        elif lock.piece.kind == "I":
            counts.i_pieces += 1
        if lock.clear.rows:
            self._count_clear(lock.clear, attack)
        if not after.back_to_back:
            self._count_chain(before)
        if _lets_a_surge_loose(before, lock.clear):
            self.surge_times.append(lock.at)
        self._count_well(after)
        self._note_examples(before, after, lock)
        self._misdrops.count_lock(before, after)
        self.garbage.receive(before)
        self.garbage.count_lock(before, after)
        self._last_lock_at = lock.at

    def finish(self, final: Game, end: int) -> None:
        """Count what is left when the round ends, at that game time."""
        counts = self.counts
        counts.time = end - self._began_at
        if self._is_in_opener:
            counts.opener_time = counts.time
        counts.misdrops = len(self._misdrops.misdrops)
        self._count_chain(final)
        self.garbage.receive(final)

    def _count_opener(self, lock: Lock, attack: int) -> None:
        """Count a piece of the opener, which ends once garbage is dug and a piece clears no row."""
        counts = self.counts
        if counts.dug and not lock.clear.rows:
            self._is_in_opener = False
        if self._is_in_opener:
            counts.opener_pieces += 1
            counts.opener_attack += attack
            counts.opener_time = lock.at - self._began_at

    def _count_clear(self, clear: Clear, attack: int) -> None:
        counts = self.counts
        counts.clears += 1
        if clear.is_difficult:
            counts.difficult_clears += 1
        if clear.dug:
            counts.dug += clear.dug
            counts.digging_attack += attack
        else:
            counts.stacking_lines += clear.rows
        if clear.kind == "T" and clear.spin is Spin.FULL:
            counts.t_spins += 1
        if clear.size == 4:
            counts.tetrises += 1

    def _count_chain(self, game: Game) -> None:
        """Count a back-to-back chain that is at its end, if it is long enough for a surge."""
        if game.back_to_back_count >= _SURGE_CHAIN:
            self.counts.surges += 1
            self.counts.surge_lengths += game.back_to_back_count

    def _count_well(self, game: Game) -> None:
        column, ready = find_well(game.board)
        if len(ready) >= _WELL_ROWS and any(GARBAGE not in game.board.rows[y] for y in ready):
            self.wells[column] += 1

    def _note_examples(self, before: Game, after: Game, lock: Lock) -> None:
        """Note whatever about a piece might show a weakness."""

        def note(skill: SkillName, clarity: float, words: str) -> None:
            self._examples.append(make_example(skill, clarity, words, before, lock.piece))

        counts = self.counts
        clear = lock.clear
        room = _SAFE_HEIGHT - len(before.board.rows) - before.incoming_rows
        if counts.pieces > 1:
            seconds = (lock.at - self._last_lock_at) / SECOND
            note(SkillName.SPEED, seconds, f"This piece took {seconds:.1f} seconds.")
        if counts.pieces == EARLY_PIECES:
            words = f"The first two bags made {plural(counts.early_attack, 'row')} of attack."
            note(SkillName.OPENER, -counts.early_attack, words)
        if clear.kind == "T" and clear.spin is Spin.NONE and room >= 0 and not clear.dug:
            words = "This T was not spun, though the stack was safe."
            note(SkillName.T_SPINS, len(before.board.rows) - before.incoming_rows, words)
        if (
            clear.broken_chain
            and not clear.dug
            and room >= 0
            and after.tally.attack == before.tally.attack
        ):
            words = (
                f"This {clear.name.lower()} broke back-to-back on a safe stack, and sent nothing."
            )
            note(SkillName.BACK_TO_BACK, clear.broken_chain, words)
        risen = after.tally.risen - before.tally.risen
        if risen >= _LARGE_RISE:
            note(SkillName.CANCELLING, risen, f"This piece cleared nothing, and {risen} rows rose.")
        if not clear.rows and _covers_the_way_down(before, lock, self.garbage.rows_in_well):
            rows = plural(self.garbage.rows_in_well, "row")
            words = f"This piece covered the open hole of {rows} of garbage."
            note(SkillName.DIGGING, self.garbage.rows_in_well, words)
        if len(self._examples) > 100 * _EXAMPLES_A_SKILL:  # a round can last for hours
            self._examples = pick_clearest(self._examples, _EXAMPLES_A_SKILL)


def _lets_a_surge_loose(before: Game, clear: Clear) -> bool:
    """Tell whether a clear sends more for breaking a chain. Under many rules, none does."""
    if not clear.broken_chain:
        return False
    volleys = before.rules.attack.volleys
    return sum(volleys(clear, 1)) > sum(volleys(replace(clear, broken_chain=0), 1))


def _covers_the_way_down(before: Game, lock: Lock, garbage_rows: int) -> bool:
    """Tell whether a piece is the first to lie over the hole in the top row of garbage."""
    rows = before.board.rows
    if not 0 < garbage_rows <= len(rows):
        return False
    column = rows[garbage_rows - 1].find(EMPTY)
    was_open = all(row[column] == EMPTY for row in rows[garbage_rows:])
    return was_open and any(x == column and y >= garbage_rows for x, y in lock.piece.cells)
