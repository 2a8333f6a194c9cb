"""A game's set-up: all that fixes it before the first move. Bad input is refused here."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, cast

from tetris_tui.engine import dealing, garbage
from tetris_tui.engine.board import EMPTY, GARBAGE, GREY, Board
from tetris_tui.engine.game import Game, Outcome
from tetris_tui.engine.rng import Rng
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.rules.custom import RULE_OPTIONS, changes_a_match, changes_rules
from tetris_tui.rules.modes import MODES, RULES_VERSION, Kind, Mode, mode_named
from tetris_tui.rules.options import Value, as_text, in_range, names_a_table

MAX_SEED = 2**64 - 1
MAX_QUEUE = 100_000


@dataclass(frozen=True, slots=True)
class Setup:
    """A mode, a seed, options and any given start. Make one with `Setup.of`, which checks it."""

    mode: str
    seed: int
    options: tuple[tuple[str, Value], ...]
    queue: str = ""
    board: tuple[str, ...] = ()
    """The rows, top row first."""
    hold: str = ""
    rules_version: int = RULES_VERSION
    """The version that the game was begun under, which it keeps when it is saved or exported."""

    @classmethod
    def of(
        cls,
        mode: str,
        seed: int | None = None,
        options: Mapping[str, object] | None = None,
        queue: str = "",
        board: Iterable[str] = (),
        hold: str = "",
    ) -> "Setup":
        """Make a set-up from what a player gave, or raise `ValueError`. With no seed, draw one."""
        chosen = mode_named(mode)
        values = _read_options(chosen, options or {})
        rules = chosen.start(values).rules
        held = _read_pieces(rules, _read_words("hold", hold))
        if len(held) > 1:
            raise ValueError(f"hold takes one piece, not {hold!r:.40}")
        if held and values.get("hold") is False:
            raise ValueError("hold is off, so no piece can be in it")
        return cls(
            chosen.name,
            fresh_seed() if seed is None else in_range("seed", seed, 0, MAX_SEED),
            tuple(values.items()),
            _read_pieces(rules, _read_words("queue", queue)),
            _read_board(rules, board),
            held,
        )

    def option(self, name: str) -> Any:
        return dict(self.options)[name]

    def with_options(self, options: Mapping[str, object]) -> "Setup":
        """Return the same start under other options. Raises `ValueError`."""
        return Setup.of(self.mode, self.seed, options, self.queue, self.board, self.hold)

    @property
    def is_match(self) -> bool:
        return self.played_as.kind is Kind.MATCH

    @property
    def has_custom_rules(self) -> bool:
        """Whether a custom option has changed the rules, or has given a match a goal."""
        if self.is_match:
            return changes_a_match(dict(self.options))
        own_options = MODES[self.mode].options
        return RULE_OPTIONS[0] in own_options and changes_rules(dict(self.options))

    @property
    def changed_options(self) -> str:
        """The options that are not at their defaults, as in `rounds=3 width=4`."""
        defaults = MODES[self.mode].defaults
        return as_text((name, value) for name, value in self.options if value != defaults[name])

    @property
    def played_as(self) -> Mode:
        return MODES[self.mode].under(dict(self.options))

    @property
    def category(self) -> str:
        """The options within which games are ranked, such as `level=5 endless=1 fixed_level=0`."""
        values = ((option, self.option(option.name)) for option in self.played_as.options)
        return as_text(
            (option.name, value) for option, value in values if names_a_table(option, value)
        )

    def start(self) -> Game:
        """Return the game as it begins, with its first piece in play."""
        start = MODES[self.mode].start(dict(self.options))
        game = Game(
            rules=start.rules,
            goal=start.goal,
            board=Board(start.rules.width, start.rules.height).with_rows(
                reversed(self.board or start.board)
            ),
            queue=self.queue,
            hold=self.hold or None,
            level=start.level,
            start_level=start.level,
            piece_chance=Rng.stream(self.seed, "pieces"),
            hole_chance=Rng.stream(self.seed, "holes"),
        )
        game = garbage.top_up(game)
        if len(game.board.rows) > game.board.height:
            return game.ended(Outcome.TOPPED_OUT)
        return dealing.first_piece(game)


def new_game(
    mode: str = "marathon",
    *,
    seed: int | None = None,
    queue: str | None = None,
    board: Iterable[str] | None = None,
    hold: str | bool | None = None,
    **options: Value | None,
) -> Game:
    """Start a game, with its first piece in play.

    `queue` gives the first pieces, and `board` the rows of a stack, bottom row last. The options
    are the mode's, such as `level`, `lines` and `width`. `hold` is the piece in hold or, as True or
    False, the option of that name. Bad input raises `ValueError`.
    """
    if isinstance(hold, int) and "hold" in mode_named(mode).defaults:
        return Setup.of(mode, seed, {**options, "hold": hold}, queue or "", board or ()).start()
    return Setup.of(mode, seed, options, queue or "", board or (), cast("str", hold or "")).start()


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(6))


def _read_options(mode: Mode, given: Mapping[str, object]) -> dict[str, Value]:
    names = [option.name for option in mode.options]
    given = {name: value for name, value in given.items() if value is not None}
    for name in given:
        if name == "width" and name not in names:
            width = mode.start(mode.defaults).rules.width
            raise ValueError(
                f"{mode.name} needs a well {width} wide; custom and versus take a width"
            )
        if name not in names:
            choices = f"its options are {', '.join(names)}"
            raise ValueError(f"{mode.name} has no option {name!r:.40}; {choices}")
    return {
        option.name: option.validate(given.get(option.name, option.default))
        for option in mode.options
    }


def _read_words(name: str, given: object) -> tuple[str, ...]:
    """Return the words of a text, or the texts in a list."""
    parts = given.split() if isinstance(given, str) else given
    texts = tuple(parts) if isinstance(parts, Iterable) else (parts,)
    if not all(isinstance(text, str) for text in texts):
        raise ValueError(f"{name} must be text, or a list of texts, not {given!r:.40}")
    return texts


def _read_pieces(rules: RuleSet, pieces: Iterable[str]) -> str:
    letters = "".join("".join(pieces).replace(",", " ").split())
    if len(letters) > MAX_QUEUE:
        raise ValueError(f"a queue takes at most {MAX_QUEUE} pieces, not {len(letters)}")
    for letter in letters:
        if letter not in rules.kinds + rules.kinds.lower():
            raise ValueError(f"unknown piece {letter!r}; choose from {', '.join(rules.kinds)}")
    return letters.upper()


def _read_board(rules: RuleSet, board: Iterable[str]) -> tuple[str, ...]:
    rows = tuple(row.upper() for row in _read_words("board", board))
    if len(rows) > rules.height:
        raise ValueError(f"a board has at most {rules.height} rows, not {len(rows)}")
    marks = EMPTY + GREY + rules.kinds
    for number, row in enumerate(rows, 1):
        if len(row) != rules.width:
            raise ValueError(f"board row {number} must be {rules.width} cells wide, not {len(row)}")
        if unknown := row.strip(marks + GARBAGE):
            raise ValueError(
                f"unknown cell {unknown[0]!r} in board row {number}; choose from {', '.join(marks)}"
            )
    return tuple(row.replace(GARBAGE, GREY) for row in rows)
