"""Decoding and encoding fumens: v115, and v110 for reading. Nothing is ever fetched."""

from collections.abc import Iterable
from itertools import groupby

from tetris_tui.engine.piece import Cell, Facing, Piece
from tetris_tui.formats.fumen.page import HEIGHT, WIDTH, Page, field_of
from tetris_tui.formats.fumen.quiz import is_carried_unambiguously
from tetris_tui.formats.fumen.text import (
    MAX_LENGTH,
    DigitReader,
    find_digits,
    write_comment,
    write_number,
    write_text,
)
from tetris_tui.rules.modern import MODERN

__all__ = ["MAX_LENGTH", "MAX_PAGES", "Page", "decode", "encode", "find", "link"]

MAX_PAGES = 5_000

_VIEWER = "https://fumen.zui.jp/?"
_TOO_MANY_PAGES = f"the fumen has too many pages: the limit is {MAX_PAGES:,}"

_MARKS = ".ILOZTJSX"
_CODES = {mark: code for code, mark in enumerate(_MARKS)}
_CELLS = WIDTH * (HEIGHT + 1)
_CELLS_BY_VERSION = {"115": _CELLS, "110": _CELLS - 2 * WIDTH}
_NO_CHANGE = 8
_SAME_FIELD = _NO_CHANGE * _CELLS + _CELLS - 1
_MAX_REPEATS = 63
_PIECE_CODES = 8
"""The seven pieces, and 0 for none."""

_FACINGS = (Facing.S, Facing.E, Facing.N, Facing.W)

# A page's flags.
_RISES = 1
_MIRRORS = 2
_COLOURS = 4
_HAS_COMMENT = 8
_STAYS_LOOSE = 16

# From the cell by which a fumen places a piece to our pivot. A fumen uses the same cell for the
# facings that look alike, where ours is fixed in the piece's box.
_TO_PIVOT: dict[str, tuple[Cell, ...]] = {
    "I": ((0, 0), (-1, 0), (0, 1), (0, 0)),
    "O": ((0, -1),) * 4,
    "S": ((0, -1), (-1, 0), (0, 0), (0, 0)),
    "Z": ((0, -1), (0, 0), (0, 0), (1, 0)),
    **dict.fromkeys("TJL", ((0, 0),) * 4),
}


def decode(text: str) -> tuple[Page, ...]:
    """Read the pages of a fumen as people paste it: bare, in a link, wrapped, or among words."""
    return find(text)[1]


def find(text: str) -> tuple[str, tuple[Page, ...]]:
    """Find the first fumen in a text. Return it with nothing around it, and its pages."""
    reader = find_digits(text)
    last = Page()
    pages: list[Page] = []
    repeats = 0  # how many of the coming pages leave their cells out
    start = 0
    while repeats or not pages or not reader.is_done:
        may_be_words = bool(pages) and not repeats and reader.has_gap(start, start + 1)
        try:
            if repeats:
                cells = last.next_cells
                repeats -= 1
            else:
                cells, repeats = _read_cells(reader, last.next_cells, is_strict=may_be_words)
            last = _read_page(reader, cells, last)
        except ValueError:
            if may_be_words:
                break
            if not reader.is_past_the_end and reader.has_gap(start, reader.place):
                raise ValueError("the fumen is cut short, or damaged") from None
            raise
        if len(pages) == MAX_PAGES:
            raise ValueError(_TOO_MANY_PAGES)
        pages.append(last)
        start = reader.place
    return reader.text_until(start), tuple(pages)


def encode(pages: Iterable[Page]) -> str:
    """Write pages as a v115 fumen. Raise `ValueError` if a fumen cannot hold them."""
    parts: list[str] = []
    last = Page()
    # Pages whose cells do not change share one counter, which is rewritten as they come.
    counter_index = 0
    repeats = _MAX_REPEATS
    for count, page in enumerate(pages, 1):
        if count > MAX_PAGES:
            raise ValueError(_TOO_MANY_PAGES)
        _check_page(page)
        if page.cells != last.next_cells:
            parts.append(_write_cells(last.next_cells, page.cells))
            repeats = _MAX_REPEATS
        elif repeats < _MAX_REPEATS:
            repeats += 1
            parts[counter_index] = write_number(repeats, 1)
        else:
            parts += [write_number(_SAME_FIELD, 2), write_number(0, 1)]
            counter_index = len(parts) - 1
            repeats = 0
        parts.append(_write_page(page, last))
        last = page
    if not parts:
        raise ValueError("a fumen needs at least one page")
    return write_text("".join(parts))


def link(pages: Iterable[Page]) -> str:
    """Return the address at which a browser shows these pages."""
    return _VIEWER + encode(pages)


def _read_cells(reader: DigitReader, before: str, *, is_strict: bool) -> tuple[str, int]:
    """Read a page's cells, and the number of further pages that leave theirs out."""
    count = _CELLS_BY_VERSION[reader.version]
    cells = before[: _CELLS - count]
    while len(cells) < _CELLS:
        change, more = divmod(reader.read_number(2), count)
        # Some published fumens end on a run that is too long, and other readers let it pass.
        if is_strict and len(cells) + more >= _CELLS:
            raise ValueError("the fumen is damaged: a page has too many cells")
        if (change, more) == (_NO_CHANGE, count - 1):
            return cells + before[len(cells) :], reader.read_number(1)
        old = before[len(cells) : len(cells) + more + 1]
        cells += old if change == _NO_CHANGE else _change_colours(old, change - _NO_CHANGE)
    return cells, 0


def _change_colours(marks: str, change: int) -> str:
    codes = [_CODES[mark] + change for mark in marks]
    if min(codes) < 0 or max(codes) >= len(_MARKS):
        raise ValueError("the fumen is damaged: a cell has no colour")
    return "".join([_MARKS[code] for code in codes])


def _read_page(reader: DigitReader, cells: str, last: Page) -> Page:
    rest, code = divmod(reader.read_number(3), _PIECE_CODES)
    rest, facing = divmod(rest, len(_FACINGS))
    count = _CELLS_BY_VERSION[reader.version]
    flags, place = divmod(rest, count)
    place += _CELLS - count
    return Page(
        field_of(cells),
        reader.read_comment() if flags & _HAS_COMMENT else last.next_comment,
        _piece_at(_MARKS[code], _FACINGS[facing], place) if code else None,
        cells[-WIDTH:],
        locks=not flags & _STAYS_LOOSE,
        rises=bool(flags & _RISES),
        mirrors=bool(flags & _MIRRORS),
        guideline_colours=bool(flags & _COLOURS),
    )


def _piece_at(kind: str, facing: Facing, place: int) -> Piece:
    row, x = divmod(place, WIDTH)
    dx, dy = _TO_PIVOT[kind][facing]
    piece = Piece(MODERN.new_piece(kind).shape, x + dx, HEIGHT - 1 - row + dy, facing)
    if not _is_in_the_well(piece):
        raise ValueError("the fumen is damaged: a piece lies outside the well")
    return piece


def _is_in_the_well(piece: Piece) -> bool:
    return all(0 <= x < WIDTH and y >= 0 for x, y in piece.cells)


def _check_page(page: Page) -> None:
    if len(page.field) > HEIGHT:
        raise ValueError(f"a fumen's field has at most {HEIGHT} rows, not {len(page.field)}")
    for row in (*page.field, page.garbage_row):
        if len(row) != WIDTH or row.strip(_MARKS):
            raise ValueError(f"a fumen's row is {WIDTH} of {_MARKS}, not {row!r:.40}")


def _write_cells(before: str, after: str) -> str:
    """Write the runs of cells whose colours change by the same amount."""
    changes = (_CODES[new] - _CODES[old] for old, new in zip(before, after, strict=True))
    return "".join(
        write_number((change + _NO_CHANGE) * _CELLS + len(list(run)) - 1, 2)
        for change, run in groupby(changes)
    )


def _write_page(page: Page, last: Page) -> str:
    has_comment = page.comment != last.next_comment or not is_carried_unambiguously(last.comment)
    is_set = {
        _RISES: page.rises,
        _MIRRORS: page.mirrors,
        _COLOURS: page.guideline_colours,
        _HAS_COMMENT: has_comment,
        _STAYS_LOOSE: not page.locks,
    }
    flags = sum(flag for flag in is_set if is_set[flag])
    action = write_number(
        flags * _CELLS * len(_FACINGS) * _PIECE_CODES + _piece_number(page.piece), 3
    )
    return action + write_comment(page.comment) if has_comment else action


def _piece_number(piece: Piece | None) -> int:
    """Pack a piece's place, facing and kind into one number."""
    if piece is None:
        return 0
    dx, dy = _TO_PIVOT[piece.kind][piece.facing]
    x, row = piece.x - dx, HEIGHT - 1 - (piece.y - dy)
    if piece.shape not in MODERN.turning.shapes or row < 0 or not _is_in_the_well(piece):
        raise ValueError("a fumen's piece must be a modern one, inside its field")
    place_and_facing = (row * WIDTH + x) * len(_FACINGS) + _FACINGS.index(piece.facing)
    return place_and_facing * _PIECE_CODES + _CODES[piece.kind]
