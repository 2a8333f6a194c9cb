"""Finding the package's regular expressions, and the texts on which each one works hardest."""

import ast
import importlib
import re
from collections import defaultdict
from functools import cache
from itertools import islice
from pathlib import Path
from re import _parser as parser
from typing import NamedTuple

import tetris_tui

_PACKAGE = Path(tetris_tui.__file__).parent
_ANCHORED = {"match", "fullmatch"}
_SEARCHING = {"search", "sub", "subn", "split", "findall", "finditer"}
_TAKING_A_PATTERN = {"compile", *_ANCHORED, *_SEARCHING}
_FLAGS_PLACE = {"compile": 1, "sub": 4, "subn": 4, "split": 3}
_CATEGORIES = {"DIGIT": r"\d", "SPACE": r"\s", "WORD": r"\w"}
_REPEATS = ("MAX_REPEAT", "MIN_REPEAT", "POSSESSIVE_REPEAT")
_SINGLE = ("LITERAL", "NOT_LITERAL", "ANY", "IN")
_ALPHABET = " aA0" + "".join(map(chr, range(128)))


class Use(NamedTuple):
    """A regular expression, and the most costly way in which the package applies it."""

    place: str
    pattern: re.Pattern
    method: str


def find_patterns():
    """List every pattern that the package's source hands to a function of `re`."""
    calls = []
    for path in sorted(_PACKAGE.rglob("*.py")):
        source = path.read_text("utf-8")
        if re.search(r"^\s*import re$", source, re.MULTILINE):
            calls += [(path, call) for call in _calls_in(source)]
    methods = defaultdict(set)
    for path, call in calls:
        methods[path, ast.unparse(call.func.value)].add(call.func.attr)
    uses = []
    for path, call in calls:
        method = call.func.attr
        if ast.unparse(call.func.value) != "re" or method not in _TAKING_A_PATTERN:
            continue
        pattern = _compile(path, call)
        if method == "compile":
            applied = methods[path, call.assigned_to] & (_ANCHORED | _SEARCHING)
            method = min(applied) if applied and applied <= _ANCHORED else "search"
        place = f"{path.relative_to(_PACKAGE).as_posix()}:{call.lineno}"
        uses.append(Use(place, pattern, method if method in _ANCHORED else "search"))
    return uses


def _calls_in(source):
    """Yield every call of a method, marked with the name that its result is assigned to."""
    tree = ast.parse(source)
    names = {
        node.value: ast.unparse(node.targets[0])
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign)
    }
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            node.assigned_to = names.get(node)
            yield node


def _compile(path, call):
    """Work out a call's pattern and flags from its module. A local variable stands for a word."""
    name = ".".join(path.relative_to(_PACKAGE.parent).with_suffix("").parts)

    def evaluate(node):
        names = {part.id: "word" for part in ast.walk(node) if isinstance(part, ast.Name)}
        names["re"] = re
        if len(names) > 1:
            names |= vars(importlib.import_module(name))
        return eval(ast.unparse(node), names)

    flags = call.args[_FLAGS_PLACE.get(call.func.attr, 2) :]
    flags += [keyword.value for keyword in call.keywords if keyword.arg == "flags"]
    text = evaluate(call.args[0])
    text = text.decode("latin-1") if isinstance(text, bytes) else text
    return re.compile(text, evaluate(flags[0]) if flags else 0)


class HardText(NamedTuple):
    """A text that leads up to one of a pattern's repeats, runs on in it, and then goes wrong."""

    start: str
    repeated: str
    end: str

    def of_length(self, length):
        return self.start + self.repeated * (length // len(self.repeated)) + self.end


def hard_texts(pattern):
    """List the texts on which the pattern is most likely to backtrack."""
    texts = set()
    for start, repeated in _repeats(parser.parse(pattern.pattern, pattern.flags), ""):
        for end in ("\0", "\n\0", "A\0"):
            texts |= {HardText(start, repeated, end), HardText("", start + repeated, end)}
    return sorted(text for text in texts if text.repeated)


def _repeats(items, start):
    """Yield two texts for each repeat without a limit: one that reaches it, one that it takes."""
    for code, value in items:
        if code.name in _REPEATS and value[1] == parser.MAXREPEAT:
            yield from ((start, text) for text in _examples(value[2]))
        for inner in _parts(code, value):
            yield from _repeats(inner, start)
        start += _examples([(code, value)])[0]


def _parts(code, value):
    """Return the patterns that are nested in one item of a parsed pattern."""
    if code.name == "BRANCH":
        return value[1]
    if code.name == "ATOMIC_GROUP":
        return [value]
    return [value[-1]] if code.name in (*_REPEATS, "SUBPATTERN", "ASSERT", "ASSERT_NOT") else []


def _examples(items):
    """Return a few short texts that this part of a pattern takes."""
    texts = [""]
    for code, value in items:
        if code.name == "LITERAL":
            choices = [chr(value)]
        elif code.name in _SINGLE:
            taken = [char for char in _ALPHABET if _takes(code, value, char)]
            choices = taken[:4] or ["\uffff"]
        elif code.name in _REPEATS:
            choices = [text * value[0] for text in _examples(value[2])]
        elif code.name in ("BRANCH", "SUBPATTERN", "ATOMIC_GROUP"):
            choices = [text for part in _parts(code, value) for text in _examples(part)]
        else:
            continue
        texts = list(dict.fromkeys(text + choice for text in texts for choice in choices))[:6]
    return texts


def _takes(code, value, char):
    """Tell whether an item that stands for one character matches this one."""
    match code.name:
        case "LITERAL":
            return ord(char) == value
        case "NOT_LITERAL":
            return ord(char) != value
        case "ANY":
            return char != "\n"
        case "RANGE":
            return value[0] <= ord(char) <= value[1]
        case "CATEGORY":
            return _is_in_category(value.name, char)
        case "IN":
            is_negated = value[0][0].name == "NEGATE"
            return is_negated != any(_takes(*member, char) for member in value)
    return False


@cache
def _is_in_category(name, char):
    matches = bool(re.match(_CATEGORIES[name.rpartition("_")[2]], char))
    return not matches if "_NOT_" in name else matches


class TooManyStepsError(Exception):
    """A `StepCounter` has gone past its limit."""


class StepCounter:
    """A backtracking matcher that works as `re` does, and counts its steps, which `re` cannot."""

    def __init__(self, pattern, text, limit):
        self.steps = 0
        self._items = parser.parse(pattern.pattern, pattern.flags)
        self._flags = pattern.flags
        self._text = text
        self._limit = limit

    def apply(self, method):
        """Count the steps of `match`, of `fullmatch`, or of a search for every match."""
        place = 0
        while place <= len(self._text):
            ends = self._ends(self._items, place)
            if method == "fullmatch":
                ends = (end for end in ends if end == len(self._text))
            place = max(place + 1, next(ends, 0))
            if method in _ANCHORED:
                break
        return self.steps

    def _ends(self, items, place, index=0):
        """Yield each place where these items can end, in the order in which `re` tries them."""
        self.steps += 1
        if self.steps > self._limit:
            raise TooManyStepsError
        if index == len(items):
            yield place
            return
        for end in self._item_ends(*items[index], place):
            yield from self._ends(items, end, index + 1)

    def _item_ends(self, code, value, place):
        if code.name == "ANY" and self._flags & re.DOTALL:
            return [place + 1] if place < len(self._text) else []
        if code.name in _SINGLE:
            char = self._text[place : place + 1]
            cases = {char, char.swapcase()} if self._flags & re.IGNORECASE else {char}
            return [place + 1] if char and any(_takes(code, value, case) for case in cases) else []
        if code.name == "AT":
            return [place] if self._is_at(value.name, place) else []
        if code.name in ("ASSERT", "ASSERT_NOT"):
            direction, inner = value
            start = place if direction > 0 else place - inner.getwidth()[0]
            matches = start >= 0 and next(self._ends(inner, start), None) is not None
            return [place] if matches == (code.name == "ASSERT") else []
        if code.name in _REPEATS:
            ends = self._repeat_ends(*value, place, is_lazy=code.name == "MIN_REPEAT")
        else:
            assert _parts(code, value), f"the step counter does not know {code.name}"
            ends = (end for part in _parts(code, value) for end in self._ends(part, place))
        return islice(ends, 1) if code.name in ("POSSESSIVE_REPEAT", "ATOMIC_GROUP") else ends

    def _repeat_ends(self, least, most, inner, place, *, is_lazy):
        # The texts are short, so a limit of 200 would look like none. Any limit keeps the growth.
        if most < parser.MAXREPEAT:
            most = min(most, max(least, 0) + 3)
        if is_lazy and least <= 0:
            yield place
        for end in self._ends(inner, place) if most else ():
            if end > place or least > 0:
                fewer = most if most == parser.MAXREPEAT else most - 1
                yield from self._repeat_ends(least - 1, fewer, inner, end, is_lazy=is_lazy)
        if not is_lazy and least <= 0:
            yield place

    def _is_at(self, name, place):
        anchor = {
            "AT_BEGINNING": "^",
            "AT_BEGINNING_STRING": r"\A",
            "AT_END": "$",
            "AT_END_STRING": r"\Z",
            "AT_BOUNDARY": r"\b",
            "AT_NON_BOUNDARY": r"\B",
        }[name]
        return re.compile(anchor, self._flags).match(self._text, place)


def find_slow_text(pattern, method):
    """Return a text on which the pattern's steps grow faster than the length, if there is one."""
    for text in hard_texts(pattern):
        length = 12 * len(text.repeated)
        try:
            steps = StepCounter(pattern, text.of_length(length), 30_000).apply(method)
            StepCounter(pattern, text.of_length(4 * length), 6 * steps).apply(method)
        except TooManyStepsError:
            return text
    return None
