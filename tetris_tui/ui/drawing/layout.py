"""The places of a game's well and panels, in a window of any size."""

from typing import NamedTuple

from textual.geometry import Region, Size

from tetris_tui.engine.actions import Action
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.rules.modern import MODERN
from tetris_tui.ui.drawing.well import largest_cell, lines_for, margin_for_words, well_size

Places = dict[str, Region]
"""The place of each panel, by its name. A panel that has no room is left out."""

_NARROWEST_SIDE = 9
_SIDE_BESIDE_A_LARGE_WELL = 18
_SIDE_IN_A_MATCH = 14
_WIDEST_SIDE = 66
_FIGURES_WIDTH = 16
_WIDEST_DRILL_FIGURES = 28
_BIG_TYPE_WIDTH = 27
_DOUBLE_TYPE_WIDTH = 52
_WIDEST_UNFRAMED_INNER_SIDE = 14
_LEAST_ROWS = 13
_ROWS_OF_A_USUAL_WELL = 22
"""The 20 rows between its walls, and the two above them."""
_PANELS_IN_A_DRILL = ("board", "caption", "hold", "queue", "figures")
_PIECE_CELLS = 4
"""The width of the widest piece."""
_FRAME = 2
"""The columns, or the rows, that a frame takes."""
_FLOOR_AND_FOOTER = 2
_GAP = ""
"""The name of a part of a column that is left empty."""

LOWEST_GRAPH = 5
COLUMNS_FOR_ONE_LINE_FIGURES = 12
"""In a narrower panel of the score, each value goes below its label."""


class GameLayout(NamedTuple):
    """The sizes and places of one player's well and panels."""

    cell: int
    """The size of a cell in the well."""
    preview: int
    """The size of a cell in hold and next."""
    is_framed: bool
    places: Places


class _Sides(NamedTuple):
    """A well, and the room at its sides."""

    board: Region
    left: Region
    right: Region
    rim: int
    """The number of the sides' rows that lie above the top of the frames."""


def lay_out_solo(
    rules: RuleSet, room: Region, step: int, *, figures: int, aside: int, has_score: bool = True
) -> GameLayout:
    """Lay out a game that is played alone.

    A cell's size is a multiple of `step`. `figures` is how many figures there are to show, and
    `aside` is how many rows the screen wants for its own words or controls.
    """
    cell = _choose_cell(rules, room, step, _SIDE_BESIDE_A_LARGE_WELL)
    sides = _find_sides(rules, room, cell)
    width = sides.left.width
    if cell > 1 and width - 1 >= max(_BIG_TYPE_WIDTH, _preview_width(cell) + _FIGURES_WIDTH):
        places = _lay_out_wide_sides(rules, sides, cell, figures, aside if has_score else 0)
        if not has_score:  # the words have all the room below the hold
            top = places["caption"].bottom + 1 - sides.left.y
            places = {name: place for name, place in places.items() if name in _PANELS_IN_A_DRILL}
            places["aside"] = sides.left.shrink((top, 1, 0, 1))
            frame = places["figures"]
            width = min(frame.width, _WIDEST_DRILL_FIGURES)
            height = _FRAME + (figures + 1 if cell == 2 else 3 * figures)
            places["figures"] = frame._replace(width=width, height=height)
        return GameLayout(cell, cell, True, places)
    is_framed = cell > 1 and width > _FIGURES_WIDTH
    preview = _choose_preview(cell, width - _FRAME - 1 if is_framed else width, step)
    places = _lay_out_narrow_sides(rules, sides, preview, is_framed, figures, aside)
    if not has_score:
        words = places.pop("score").shrink((1, 0, 0, 0))
        places["aside"] = words.union(places.get("aside", words))
    return GameLayout(cell, preview, is_framed, places)


def lay_out_match(
    rules: RuleSet, room: Region, step: int, *, figures: int, aside: int
) -> tuple[GameLayout, Places]:
    """Lay out the player's half of a match, and an opponent's, with the wells as mirror images.

    From left to right there is an outer column, a well, two inner columns, a well and an outer
    column. The opponent's places also have "all", which is for several opponents together.

    The screen's `aside` gets a row under both wells, unless that would make their cells smaller.
    It then goes between them.
    """
    half = Region(room.x + room.width % 2, room.y, room.width // 2, room.height)
    cell = _choose_cell(rules, half, step, _SIDE_IN_A_MATCH)
    lower = half.shrink((0, 0, 1, 0))
    has_bottom_row = aside > 0 and _choose_cell(rules, lower, step, _SIDE_IN_A_MATCH) == cell
    if has_bottom_row:
        half = lower
    sides = _find_sides(rules, half, cell)
    is_framed = cell > 2
    frame = _FRAME if is_framed else 0
    spare = half.width - sides.board.width
    preview = _choose_preview(cell, spare // 2 - frame, step)
    inner = _inner_width(spare, preview, is_framed)
    outer = min(spare - inner, _DOUBLE_TYPE_WIDTH)

    rim = max(1, sides.rim)
    top = sides.left.y + rim
    height = sides.left.height - rim + (1 if has_bottom_row else 0)
    hold = _hold_rows(preview)
    queue = _queue_rows(rules, preview, is_framed)
    rows_a_figure = 2 if cell > 3 else 1
    figure_rows = min(figures * rows_a_figure + frame, height - queue)

    middle = half.right
    own_board = sides.board._replace(x=middle - inner - sides.board.width)
    own_outer = Region(own_board.x - outer, top, outer, height)
    own_inner = Region(middle - inner, top, inner, height)
    own = _stack(own_outer, ("hold", hold), ("callouts", None), ("figures", figure_rows))
    own |= _stack(own_inner, ("queue", queue))
    own["board"] = own_board
    own["caption"] = Region(own_outer.x, top - rim, outer, rim)
    own["lane"] = Region(middle - inner, top - 1, 2 * inner, 1)

    other_board = sides.board._replace(x=middle + inner)
    other_outer = Region(other_board.right, top, outer, height)
    other_inner = Region(middle, top, inner, height)
    other = _stack(other_outer, ("queue", queue), (_GAP, None), ("figures", figure_rows))
    rows_for_aside = 1 if has_bottom_row else aside
    other |= _stack(other_inner, ("hold", hold), ("callouts", None), (_GAP, rows_for_aside))
    other["board"] = other_board
    other["caption"] = Region(other_outer.x, top - rim, outer, rim)
    other["all"] = Region(middle + 1, top, room.right - middle - 1, height - rows_for_aside)

    if has_bottom_row:
        own["aside"] = Region(own_board.x, own_board.bottom, other_board.right - own_board.x, 1)
    elif aside:
        own["aside"] = Region(own_inner.x + 1, own_inner.bottom - aside, 2 * inner - 2, aside)

    if is_framed:  # the outer pieces are as narrow as the inner frames, and stand against the well
        own["hold"] = own["hold"]._replace(x=own_board.x - inner, width=inner)
        if queue:  # a match from another game may have had no previews
            other["queue"] = other["queue"]._replace(width=inner)
    if Action.HOLD in rules.lacks:
        del own["hold"], other["hold"]
    return GameLayout(cell, preview, is_framed, own), other


def _inner_width(spare: int, preview: int, is_framed: bool) -> int:
    """Return how many of the `spare` columns beside a well go to its side that faces the other."""
    if not is_framed:
        return min(spare // 2, _WIDEST_UNFRAMED_INNER_SIDE)
    padded = _preview_width(preview)
    has_room_for_padding = spare > 2 * (padded + _SIDE_IN_A_MATCH)
    return min(spare // 2, padded if has_room_for_padding else padded - 2)


def smallest_window(rules: RuleSet, least: Size) -> Size:
    """Return the size of window that shows the whole well, if that is more than `least`."""
    well_rows = lines_for(rules.visible_height + 1, 1)
    return Size(least.width, max(least.height, well_rows + _FLOOR_AND_FOOTER))


def cell_beside(rules: RuleSet, room: Size, step: int, *, wanted: int, needed: int) -> int:
    """Choose the cell of a well that leaves panels the columns `wanted`, or at least `needed`.

    The panels give way before the well has to take half-height cells.
    """
    roomy = largest_cell(rules, room.width - wanted, room.height, step)
    cramped = largest_cell(rules, room.width - needed, room.height, step)
    return max(roomy, min(2, cramped))


def _choose_cell(rules: RuleSet, room: Region, step: int, side: int) -> int:
    return cell_beside(rules, room.size, step, wanted=2 * side, needed=2 * _NARROWEST_SIDE)


def _choose_preview(cell: int, columns: int, step: int) -> int:
    fitting = min(cell, columns // _PIECE_CELLS)
    return max(1, fitting - fitting % step)


def _find_sides(rules: RuleSet, room: Region, cell: int) -> _Sides:
    """Put the well in the middle of the room."""
    width, height = well_size(rules, cell)
    width += 2 * margin_for_words(rules, cell)
    height = min(height, room.height)
    side_height = min(room.height, max(height, _least_side_rows(rules, cell)))
    top = room.y + (room.height - side_height) // 2
    left = room.x + (room.width - width) // 2
    side_width = min(left - room.x, _WIDEST_SIDE)
    return _Sides(
        board=Region(left, top, width, height),
        left=Region(left - side_width, top, side_width, side_height),
        right=Region(left + width, top, side_width, side_height),
        rim=max(0, height - 2 - lines_for(rules.visible_height, cell)),
    )


def _least_side_rows(rules: RuleSet, cell: int) -> int:
    """Return the rows for the panels. Beside a low well, a queue gets as many as beside any."""
    if not rules.dealing.previews or rules.visible_height >= MODERN.visible_height:
        return _LEAST_ROWS
    return max(_LEAST_ROWS, lines_for(_ROWS_OF_A_USUAL_WELL, cell) + 1)


def _preview_width(preview: int) -> int:
    """Return the width of a frame around a piece, with a column of padding on each side."""
    return _PIECE_CELLS * preview + _FRAME + 2


def _hold_rows(preview: int) -> int:
    return preview + _FRAME


def _queue_rows(rules: RuleSet, preview: int, is_framed: bool) -> int:
    rows = rules.dealing.previews * (preview + 1)
    return rows + 1 if rows and is_framed else rows


def _lay_out_wide_sides(
    rules: RuleSet, sides: _Sides, cell: int, figures: int, aside: int
) -> Places:
    """Fill sides that have room for big type, graphs, and figures beside the queue."""
    left = sides.left.shrink((sides.rim, 0, 0, 1))
    if left.width >= _DOUBLE_TYPE_WIDTH:
        score, callouts = 12, 17
    else:
        score = 10 if cell > 2 else 9
        callouts = 11
    hold = _hold_rows(cell)
    has_graph = left.height - hold - score - callouts >= LOWEST_GRAPH
    middle = [("callouts", callouts), ("left-graphs", None)] if has_graph else [("callouts", None)]
    places = _stack(left, ("caption", hold), *middle, ("score", score))
    if Action.HOLD not in rules.lacks:
        places["caption"], places["hold"] = places["caption"].split_vertical(-_preview_width(cell))

    right = sides.right.shrink((sides.rim, 1, 0, 0))
    queue = _queue_rows(rules, cell, is_framed=True)
    rows_a_figure = 1 if cell == 2 else 3
    figure_rows = max(queue, figures * rows_a_figure + _FRAME)
    places |= _stack(right, ("figures", figure_rows), ("aside", aside), ("graphs", None))
    if queue:
        places["queue"], places["figures"] = places["figures"].split_vertical(_preview_width(cell))
    if "aside" in places:
        places["aside"] = places["aside"].shrink((0, 1, 0, 1))
    if "graphs" in places and places["graphs"].height < LOWEST_GRAPH:
        del places["graphs"]
    places["board"] = sides.board
    return places


def _lay_out_narrow_sides(
    rules: RuleSet, sides: _Sides, preview: int, is_framed: bool, figures: int, aside: int
) -> Places:
    """Fill sides that have room for one column of panels each."""
    width = min(sides.left.width - 1, _BIG_TYPE_WIDTH)
    # Panels with no frame keep a column away from the well, unless the left ones need it.
    right_gap = 0 if is_framed else 1
    left_gap = right_gap if width >= _NARROWEST_SIDE else 0

    left = sides.left._replace(x=sides.left.right - width - left_gap, width=width)
    caption = 2 if preview > 1 else 1
    hold = 0 if Action.HOLD in rules.lacks else _hold_rows(preview)
    if is_framed:
        score = 9
    elif width >= COLUMNS_FOR_ONE_LINE_FIGURES:
        score = 4
    else:
        score = 8
    words = "aside" if aside else "callouts"
    places = _stack(left, ("caption", caption), ("hold", hold), ("score", score), (words, None))

    right = sides.right._replace(x=sides.right.x + right_gap, width=width)
    top = sides.rim + 1 if preview > 1 and not is_framed else sides.rim
    queue = _queue_rows(rules, preview, is_framed)
    places |= _stack(right.shrink((top, 0, 0, 0)), ("queue", queue), ("figures", figures + _FRAME))
    places["board"] = sides.board
    return places


def _stack(room: Region, *parts: tuple[str, int | None]) -> Places:
    """Place named parts from the top down, while there is room.

    Each part has the height that it wants. The one with None gets the rows that are spare.
    """
    spare = max(0, room.height - sum(height or 0 for _, height in parts))
    places = {}
    y = room.y
    for name, wanted in parts:
        height = min(spare if wanted is None else wanted, room.bottom - y)
        if name != _GAP and height > 0:
            places[name] = Region(room.x, y, room.width, height)
        y += height
    return places
