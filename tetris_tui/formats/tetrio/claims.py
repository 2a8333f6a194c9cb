"""The figures that a file records of a game, against which every simulation is checked."""

from collections import Counter
from dataclasses import dataclass, field

from tetris_tui.engine.board import EMPTY, GARBAGE
from tetris_tui.engine.clears import Spin
from tetris_tui.engine.game import Game, Outcome
from tetris_tui.formats.json_input import JsonValue
from tetris_tui.formats.replay.values import Result

_MOST = 10**12
_SIZES = ("s", "singles", "doubles", "triples", "quads")
_SPINS = {Spin.NONE: "", Spin.MINI: "minitspin", Spin.FULL: "tspin"}
_NAMES = {
    (spin, rows): "realtspins" if (spin, rows) == (Spin.FULL, 0) else prefix + size
    for spin, prefix in _SPINS.items()
    for rows, size in enumerate(_SIZES)
    if prefix or rows
}
_CELLS = {"": EMPTY, **{kind.lower(): kind for kind in "IOTSZJL"}}


@dataclass(slots=True)
class TetrioCounters:
    """What TETR.IO counts and a `Game` does not, under TETR.IO's names."""

    counts: Counter[str] = field(default_factory=Counter)
    has_fatal_hold: bool = False

    def held(self, game: Game) -> None:
        self.counts["holds"] += 1
        self.has_fatal_hold = game.is_over

    def locked(self, game: Game) -> None:
        assert game.last_lock
        counts, clear = self.counts, game.last_lock.clear
        counts[_NAMES.get((clear.spin, clear.size), "")] += 1
        counts["allclear"] += clear.perfect
        counts["topcombo"] = max(counts["topcombo"], game.streak)
        counts["topbtb"] = max(counts["topbtb"], game.chain)


@dataclass(frozen=True, slots=True)
class RecordedFigures:
    figures: dict[str, int]
    score: int
    board: tuple[str, ...] | None
    """Floor first, up to the highest rubble."""

    def result(self, outcome: Outcome, time: int) -> Result:
        lines, pieces, attack = (self.figures.get(it, 0) for it in ("lines", "pieces", "attack"))
        return Result(outcome.value, time, self.score, lines, pieces, attack)

    def differences(self, game: Game, records: TetrioCounters) -> tuple[str, ...]:
        tally, ours = game.tally, records.counts.copy()
        ours.update(pieces=tally.pieces, lines=game.lines, attack=tally.attack)
        ours.update(sent=tally.sent, cleared=tally.dug)
        # TETR.IO counts a hold that tops out in some of its modes only.
        ours["holds"] -= records.has_fatal_hold and ours["holds"] != self.figures.get("holds")
        found = [
            f"{name} {ours[name]}, not {theirs}"
            for name, theirs in self.figures.items()
            if ours[name] != theirs
        ]
        is_same_board = self.board is None or self.board == game.board.rows[: game.board.height]
        return (*found, *["another final board"] * (not is_same_board))


def read(stats: JsonValue, board: JsonValue, *, is_solo: bool) -> RecordedFigures:
    """A solo game records no attack."""
    needed = {"pieces": stats["piecesplaced"], "lines": stats["lines"]}
    garbage = ("cleared",) if is_solo else ("attack", "sent", "cleared")
    others = {
        **{name: stats["garbage"][name] for name in garbage},
        **{name: stats[name] for name in ("topcombo", "topbtb", "holds")},
        **{name: stats["clears"][name] for name in (*_NAMES.values(), "allclear")},
    }
    nodes = needed | {name: node for name, node in others.items() if node.exists}
    figures = {name: node.whole(0, _MOST) for name, node in nodes.items()}
    return RecordedFigures(figures, int(stats["score"].number(0, _MOST, 0)), _rows(board))


def _rows(board: JsonValue) -> tuple[str, ...] | None:
    if not board.exists:
        return None
    rows = [
        "".join(_CELLS.get(it.text(""), GARBAGE) for it in row.items(100))
        for row in reversed(board.items(200))
    ]
    while rows and not rows[-1].strip(EMPTY):
        rows.pop()
    return tuple(rows)
