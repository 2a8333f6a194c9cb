"""The replay file: lines of plain text, closed by a checksum. docs/saved-data.md describes it."""

import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import astuple, fields, replace
from functools import lru_cache

from tetris_tui.engine.actions import SECOND, Action, Attack, Charge, Handling, Move, TimedMove
from tetris_tui.engine.game import Outcome
from tetris_tui.engine.referee import TEAMS
from tetris_tui.formats.replay.position import Position
from tetris_tui.formats.replay.values import UNFINISHED, Replay, Result, Track
from tetris_tui.formats.text import decode_text, label
from tetris_tui.rules.modes import CUSTOM, MODES, PRACTICE, RULES, RULES_VERSION
from tetris_tui.rules.options import Option, RanksApart, Value, as_text, from_text, in_range
from tetris_tui.rules.setup import Setup

FORMAT_VERSION = 5

MAX_BYTES = 16 * 2**20
MAX_MOVES = 2_000_000
MAX_ATTACKS = 20_000
MAX_PLAYERS = 16
MAX_DAYS = 30

TITLE = "tetris-tui replay"
_MOVES_A_LINE = 14
# Room for the most moves, even with blank lines between, and for all else that a replay holds.
_MAX_WORDS = 2_300_000
_MAX_LINES = 500_000
_MAX_COUNT = 1_000_000
_MAX_SCORE = 2**60
_DAY = 24 * 3600 * SECOND

_CODES = {
    Action.TICK: "t",
    Action.LEFT: "l",
    Action.RIGHT: "r",
    Action.SOFT_DROP: "d",
    Action.HARD_DROP: "s",
    Action.ROTATE: "x",
    Action.ROTATE_CCW: "z",
    Action.ROTATE_180: "a",
    Action.HOLD: "c",
    Action.TO_LEFT_WALL: "L",
    Action.TO_RIGHT_WALL: "R",
    Action.TO_FLOOR: "D",
    Action.PRESS_LEFT: "+l",
    Action.PRESS_RIGHT: "+r",
    Action.PRESS_DOWN: "+d",
    Action.CHARGE_LEFT: "+L",
    Action.CHARGE_RIGHT: "+R",
    Action.RELEASE_LEFT: "-l",
    Action.RELEASE_RIGHT: "-r",
    Action.RELEASE_DOWN: "-d",
    Action.RELEASE_ALL: "-",
    Action.WIN: "win",
    Action.RESIGN: "resign",
}
_ACTIONS = {code: action for action, code in _CODES.items()}
_WORD = re.compile(r"\S+")
_MOVE = re.compile(r"(\d{1,15})(?:\.(\d{3}))?(\D.*)", re.ASCII)
_HANDLING = re.compile(r"h(\d{1,6})/(\d{1,6})/(\d{1,6})(?:/(\d{1,6})/([01]))?", re.ASCII)
_RESULT_FIELDS = ("microseconds", "score", "lines", "pieces", "attack")
_POSITION_FIELDS = tuple(field.name for field in fields(Position) if field.type is int)


def write(replay: Replay) -> str:
    """Write a replay as the text of its file."""
    setup = replay.setup
    options = [(option.name, setup.option(option.name)) for option in _written_options(setup)]
    entries = [
        ("format", str(_format_for(replay))),
        ("rules", str(setup.rules_version)),
        ("mode", setup.mode),
        ("seed", str(setup.seed)),
        ("options", as_text(options)),
        ("queue", setup.queue),
        ("hold", setup.hold),
        ("board", " ".join(setup.board)),
    ]
    for track in replay.tracks:
        outcome, *figures = astuple(track.result)
        words = list(write_moves(track.moves))
        entries += [
            ("player", label(track.name) or "player"),
            ("team", track.team),
            ("wins", str(track.wins or "")),
            *(_position_entries(track.position) if track.position else ()),
            ("result", f"{outcome} {as_text(zip(_RESULT_FIELDS, figures, strict=True))}"),
        ]
        entries += [
            ("moves", " ".join(words[start : start + _MOVES_A_LINE]))
            for start in range(0, len(words), _MOVES_A_LINE)
        ]
    lines = [TITLE, *(f"{key} {value}" for key, value in entries if value)]
    return "\n".join([*lines, f"check {_checksum(lines)}", ""])


def read(data: bytes) -> Replay:
    """Read a replay file, or raise `ValueError` with one line that names the cause."""
    check_size(len(data))
    return parse(decode_text(data))


def check_size(file_size: int) -> None:
    if file_size > MAX_BYTES:
        raise ValueError(f"the replay is too large: the limit is {MAX_BYTES // 2**20} MB")


def parse(text: str) -> Replay:
    """Read a replay that is already text, such as a stored one, or raise `ValueError`."""
    _check_length(text)
    head, *players = _split_sections(text)
    if not players:
        raise ValueError("the replay is damaged: it has no player")
    setup = _read_setup(head)
    if len(players) > 1 and not setup.is_match:
        raise ValueError(f"the replay is damaged: {setup.mode} has one player")
    replay = Replay(setup, tuple(_read_track(player) for player in players))
    for side, track in enumerate(replay.tracks):
        if track.position and replay.start(side).now > track.timeline[0][0]:
            raise ValueError("the replay is damaged: it has a move before its start")
    return replay


def _split_sections(text: str) -> list[dict[str, list[str]]]:
    """Check the text, and return the words after each key: the set-up's, and then each player's."""
    lines = [" ".join(line.split()) for line in text.split("\n") if line.strip()]
    _check_envelope(lines)
    if sum(line.count(" ") for line in lines if line.startswith("moves ")) > MAX_MOVES:
        raise ValueError(f"the replay is too long: the limit is {MAX_MOVES:,} moves")

    sections: list[dict[str, list[str]]] = [{}]
    for line in lines[1:-1]:
        key, _, rest = line.partition(" ")
        # A line of moves is split as it is read: as words, the longest replay would take 140 MB.
        words = [rest] if key == "moves" else rest.split()
        if key == "player":
            sections.append({})
        if len(sections) > MAX_PLAYERS + 1:
            raise ValueError(f"the replay has too many players: the limit is {MAX_PLAYERS}")
        sections[-1].setdefault(key, []).extend(words)
    return sections


def looks_like_one(head: bytes) -> bool:
    """Tell from the first bytes of a file whether it is one of our replays."""
    return decode_text(head).lstrip().startswith(TITLE)


def _check_length(text: str) -> None:
    """Refuse text that would fill the memory when it is split."""
    has_too_many_words = (
        len(text) > _MAX_WORDS and sum(1 for _ in _WORD.finditer(text)) > _MAX_WORDS
    )
    if has_too_many_words or text.count("\n") > _MAX_LINES:
        raise ValueError(f"the replay is too long: the limit is {MAX_MOVES:,} moves")


def _check_envelope(lines: list[str]) -> None:
    """Check the title, the versions and the checksum."""
    if not lines or lines[0] != TITLE:
        raise ValueError(f"not a replay: it does not begin with '{TITLE}'")
    # A newer version may close differently, so the versions are looked at first.
    for key, known in (("format", FORMAT_VERSION), ("rules", RULES_VERSION)):
        for line in lines[1:3]:
            found = re.fullmatch(rf"{key} ([0-9]{{1,18}})", line)
            if found and int(found[1]) > known:
                raise ValueError(
                    f"the replay is from a newer release ({key} version {found[1]}; "
                    f"this one reads {known}): upgrade tetris-tui"
                )
    if not re.fullmatch("check [0-9a-f]{8}", lines[-1]):
        if any(re.fullmatch("check [0-9a-f]{8}", line) for line in lines):
            raise ValueError("the replay was altered: there is text after its 'check' line")
        raise ValueError("the replay is cut short: its closing 'check' line is missing")
    if lines[-1] != f"check {_checksum(lines[:-1])}":
        raise ValueError("the replay was altered: its checksum does not match")


def _checksum(lines: list[str]) -> str:
    return f"{zlib.crc32(' '.join(lines).encode(errors='replace')):08x}"


def _read_setup(head: dict[str, list[str]]) -> Setup:
    setup = Setup.of(
        "".join(head.get("mode", [])),
        _read_number("".join(head.get("seed", []))),
        _read_options(head.get("options", [])),
        "".join(head.get("queue", [])),
        head.get("board", []),
        "".join(head.get("hold", [])),
    )
    version = _read_number("".join(head.get("rules", ["1"])))
    return replace(setup, rules_version=in_range("the rules version", version, 1, RULES_VERSION))


def _read_track(entries: dict[str, list[str]]) -> Track:
    outcome, *words = entries.get("result") or [""]
    figures = _read_pairs(words)
    outcomes = (UNFINISHED, *(known.value for known in Outcome))
    if outcome not in outcomes or tuple(figures) != _RESULT_FIELDS:
        raise ValueError("the replay is damaged: a result is incomplete")
    track = Track(
        label(" ".join(entries["player"])),
        tuple(read_moves(entries.get("moves", []))),
        Result(outcome, *figures.values()),
        _read_number("".join(entries.get("wins", ["0"]))),
        _read_position(entries) if "position" in entries else None,
        "".join(entries.get("team", [])),
    )
    if track.team not in ("", *TEAMS):
        raise ValueError(f"the replay is damaged: {track.team!r:.30} is not a team")
    if track.end > MAX_DAYS * _DAY:
        raise ValueError(f"the replay is too long: the limit is {MAX_DAYS} days of play")
    if sum(isinstance(move, Attack) for _, move in track.moves) > MAX_ATTACKS:
        raise ValueError(f"the replay is too long: the limit is {MAX_ATTACKS:,} attacks")
    return track


def _position_entries(position: Position) -> list[tuple[str, str]]:
    return [
        ("position", as_text((name, getattr(position, name)) for name in _POSITION_FIELDS)),
        ("queue", position.queue),
        ("hold", position.hold),
        ("board", " ".join(position.board)),
        ("incoming", " ".join(f"{rows}/{hole}" for rows, hole in position.incoming)),
        ("pace", " ".join(map(str, position.pace))),
    ]


def _read_position(entries: dict[str, list[str]]) -> Position:
    figures = _read_pairs(entries["position"])
    incoming = entries.get("incoming", [])
    queue = "".join(entries.get("queue", []))
    hold = "".join(entries.get("hold", []))
    if tuple(figures) != _POSITION_FIELDS:
        raise ValueError("the replay is damaged: a position is incomplete")
    counts = (count for name, count in figures.items() if name not in ("microseconds", "score"))
    pace = tuple(map(_read_number, entries.get("pace", [])))
    if (
        max(len(queue), *counts) > _MAX_COUNT
        or max((figures["score"], *pace)) > _MAX_SCORE
        or len(incoming) > MAX_ATTACKS
    ):
        raise ValueError("the replay is damaged: a position has a figure that is too large")
    pairs = (word.partition("/") for word in incoming)
    attacks = tuple((_read_number(rows), _read_number(hole)) for rows, _, hole in pairs)
    return Position(tuple(entries.get("board", [])), queue, hold, attacks, pace, **figures)


def write_moves(moves: Iterable[TimedMove], start: int = 0) -> Iterator[str]:
    """Write each move as one word: the milliseconds since the last move or `start`, and a code."""
    last = start
    for at, move in moves:
        milliseconds, rest = divmod(at - last, 1000)
        fraction = f".{rest:03}" if rest else ""
        yield f"{milliseconds}{fraction}{_write_move(move)}"
        last = at


def _write_move(move: Move) -> str:
    match move:
        case Action():
            return _CODES[move]
        case Attack(rows):
            return f"g{rows}"
        case Charge(direction, held_ms):
            return f"+{'l' if direction < 0 else 'r'}{held_ms}"
        case Handling():
            figures = astuple(move) if _format_of(move) > 1 else astuple(move)[:3]
            return "h" + "/".join(f"{figure:d}" for figure in figures)


def _format_for(replay: Replay) -> int:
    """Find the oldest format that holds a replay, so that more releases can read it."""
    setup = replay.setup
    if setup.mode == CUSTOM.name or setup.has_custom_rules:
        return 5
    if _has_later_practice_option(setup):
        return 4
    has_later_option = any(
        option.ranks_apart is RanksApart.UNLESS_DEFAULT for option in _written_options(replay.setup)
    )
    if has_later_option or any(track.position for track in replay.tracks):
        return 3
    return max((_format_of(move) for track in replay.tracks for _, move in track.moves), default=1)


def _has_later_practice_option(setup: Setup) -> bool:
    """Tell whether a game is practice with more chosen than modern or league rules."""
    if setup.played_as is not PRACTICE:
        return False
    names = {option.name for option in _written_options(setup)}
    return bool(names - {RULES.name}) or setup.option(RULES.name) not in RULES.choices


def _written_options(setup: Setup) -> Iterator[Option]:
    """Yield the options to write. Those newer than the first release are left out at default."""
    for option in MODES[setup.mode].options:
        value = setup.option(option.name)
        if value != option.default or option.ranks_apart is not RanksApart.UNLESS_DEFAULT:
            yield option


def _format_of(move: Move) -> int:
    """Return the oldest format that has a code for this move."""
    is_new_handling = isinstance(move, Handling) and (move.dcd_ms or move.das_cancel)
    return 2 if is_new_handling or isinstance(move, Charge) else 1


def read_moves(lines: list[str], start: int = 0) -> Iterator[TimedMove]:
    """Read lines of the words that `write_moves` makes. Raises `ValueError`."""
    words = (found[0] for line in lines for found in _WORD.finditer(line))
    at = start
    for word in words:
        found = _MOVE.fullmatch(word)
        code = found[3] if found else ""
        move = _ACTIONS.get(code) or _read_move_with_figures(code)
        if found is None or move is None:
            raise ValueError(f"the replay is damaged: {word!r:.30} is not a move")
        at += int(found[1]) * 1000 + int(found[2] or 0)
        yield at, move


@lru_cache(maxsize=256)  # equal moves share one object
def _read_move_with_figures(code: str) -> Move | None:
    if found := re.fullmatch("g([1-9][0-9]{0,3})", code):
        return Attack(int(found[1]))
    if found := re.fullmatch(r"\+([lr])([0-9]{1,6})", code):
        return Charge(-1 if found[1] == "l" else 1, int(found[2]))
    if found := _HANDLING.fullmatch(code):
        das, arr, factor, dcd, cancels = map(int, found.groups("0"))
        return Handling(das, arr, factor, dcd, bool(cancels))
    return None


def _read_options(words: list[str]) -> dict[str, Value]:
    options = from_text(" ".join(words))
    if len(options) < len(words):
        raise ValueError("the replay is damaged: an option has no value, or has two")
    return options


def _read_pairs(words: list[str]) -> dict[str, int]:
    return {name: _read_number(value) for name, _, value in (word.partition("=") for word in words)}


def _read_number(word: str) -> int:
    if not re.fullmatch("[0-9]{1,20}", word):
        raise ValueError(f"the replay is damaged: {word!r:.30} is not a number")
    return int(word)
