"""Where a game's well and panels go in a window of any size."""

from typing import NamedTuple

from textual.geometry import Region, Size

from tetris_tui.engine.actions import Action
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.ui.drawing.well import largest_cell, lines_for, well_size

Places = dict[str, Region]
"""By the name of a panel. One that has no room is left out."""

_NARROWEST_SIDE = 9
_SIDE_BESIDE_A_LARGE_WELL = 18
_SIDE_IN_A_MATCH = 14
_WIDEST_SIDE = 66
_FIGURES_WIDTH = 16
_BIG_TYPE_WIDTH = 27
_DOUBLE_TYPE_WIDTH = 52
_LEAST_ROWS = 13
_IN_A_DRILL = ("board", "caption", "hold", "queue", "figures")

LOWEST_GRAPH = 5


class GameLayout(NamedTuple):
    cell: int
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
    """The rows of the sides that lie above the top of the frames."""


def solo(
    rules: RuleSet, room: Region, step: int, *, figures: int, aside: int, has_score: bool = True
) -> GameLayout:
    """There are so many `figures`, and `aside` rows are wanted for words or controls."""
    cell = _cell_for(rules, room, step, _SIDE_BESIDE_A_LARGE_WELL)
    sides = _sides(rules, room, cell)
    width = sides.left.width
    if cell > 1 and width - 1 >= max(_BIG_TYPE_WIDTH, 4 * cell + 4 + _FIGURES_WIDTH):
        places = _dashboard(rules, sides, cell, figures, aside * has_score)
        if not has_score:  # the words have all the room below the hold
            words = sides.left.shrink((places["caption"].bottom + 1 - sides.left.y, 1, 0, 1))
            places = {it: places[it] for it in places if it in _IN_A_DRILL} | {"aside": words}
        return GameLayout(cell, cell, True, places)
    is_framed = cell > 1 and width > _FIGURES_WIDTH
    preview = _preview_for(cell, width - 3 * is_framed, step)
    places = _columns(rules, sides, preview, is_framed, figures, aside)
    if not has_score:
        words = places.pop("score").shrink((1, 0, 0, 0))
        places["aside"] = words.union(places.get("aside", words))
    return GameLayout(cell, preview, is_framed, places)


def match(
    rules: RuleSet, room: Region, step: int, *, figures: int, aside: int
) -> tuple[GameLayout, Places]:
    """The player's half, and an opponent's, with the wells as mirror images."""
    half = Region(room.x + room.width % 2, room.y, room.width // 2, room.height)
    cell = _cell_for(rules, half, step, _SIDE_IN_A_MATCH)
    sides = _sides(rules, half, cell)
    spare, is_framed = half.width - sides.board.width, cell > 2
    preview = _preview_for(cell, spare // 2 - 2 * is_framed, step)
    inner = (
        min(spare // 2, 4 * preview + 2 + 2 * (spare > 8 * preview + 36))
        if is_framed
        else min(spare // 2, 14)
    )
    outer = min(spare - inner, _DOUBLE_TYPE_WIDTH)
    top, height, middle = sides.left.y, sides.left.height, half.right
    rim = max(1, sides.rim)
    hold, queue = _hold_rows(preview), _queue_rows(rules, preview, is_framed)
    low = min(figures * (1 + (cell > 3)) + 2 * is_framed, height - rim - queue)

    def column(x: int, width: int, *parts: tuple[str, int | None]) -> Places:
        return _stacked(Region(x, top + rim, width, height - rim), *parts)

    board, far = sides.board.width, middle + inner + sides.board.width
    own = column(
        middle - inner - board - outer, outer, ("hold", hold), ("callouts", None), ("figures", low)
    )
    own |= column(middle - inner, inner, ("queue", queue), ("", None), ("aside", aside))
    own["board"] = sides.board._replace(x=middle - inner - board)
    own["caption"] = Region(own["hold"].x, top, outer, rim)
    own["lane"] = Region(middle - inner, top + rim - 1, 2 * inner, 1)
    other = column(far, outer, ("queue", queue), ("", None), ("figures", low))
    other |= column(middle, inner, ("hold", hold), ("callouts", None))
    other["board"] = sides.board._replace(x=middle + inner)
    other["caption"] = Region(far, top, outer, rim)
    if is_framed:  # as narrow as the inner frames, and against the well
        own["hold"] = own["hold"]._replace(x=own["board"].x - inner, width=inner)
        if queue:  # a match from another game may have had no previews
            other["queue"] = other["queue"]._replace(width=inner)
    other["all"] = Region(middle + 1, top + rim, room.right - middle - 1, height - rim)
    return GameLayout(cell, preview, is_framed, own), other


def cell_beside(rules: RuleSet, room: Size, step: int, *, wanted: int, needed: int) -> int:
    """For a well that leaves panels the columns `wanted`, or at least those `needed`.

    The panels give way before the well has to take half-height cells.
    """
    roomy, cramped = (
        largest_cell(rules, room.width - it, room.height, step) for it in (wanted, needed)
    )
    return max(roomy, min(2, cramped))


def _cell_for(rules: RuleSet, room: Region, step: int, side: int) -> int:
    return cell_beside(rules, room.size, step, wanted=2 * side, needed=2 * _NARROWEST_SIDE)


def _preview_for(cell: int, columns: int, step: int) -> int:
    fitting = min(cell, columns // 4)
    return max(1, fitting - fitting % step)


def _sides(rules: RuleSet, room: Region, cell: int) -> _Sides:
    width, height = well_size(rules, cell)
    height = min(height, room.height)
    tall = min(room.height, max(height, _LEAST_ROWS))
    top, left = room.y + (room.height - tall) // 2, room.x + (room.width - width) // 2
    side = min(left - room.x, _WIDEST_SIDE)
    return _Sides(
        Region(left, top, width, height),
        Region(left - side, top, side, tall),
        Region(left + width, top, side, tall),
        max(0, height - 2 - lines_for(rules.visible_height, cell)),
    )


def _hold_rows(preview: int) -> int:
    return preview + 2


def _queue_rows(rules: RuleSet, preview: int, is_framed: bool) -> int:
    previews = rules.dealing.previews
    return previews and previews * (preview + 1) + is_framed


def _dashboard(rules: RuleSet, sides: _Sides, cell: int, figures: int, aside: int) -> Places:
    left, right = sides.left.shrink((sides.rim, 0, 0, 1)), sides.right.shrink((sides.rim, 1, 0, 0))
    narrow, is_double = 4 * cell + 4, left.width >= _DOUBLE_TYPE_WIDTH
    score, callouts = (12, 17) if is_double else (9 + (cell > 2), 11)
    hold = _hold_rows(cell)
    has_graph = left.height - hold - score - callouts >= LOWEST_GRAPH
    middle = [("callouts", callouts), ("left-graphs", None)] if has_graph else [("callouts", None)]
    places = _stacked(left, ("caption", hold), *middle, ("score", score))
    if Action.HOLD not in rules.lacks:
        places["caption"], places["hold"] = places["caption"].split_vertical(-narrow)

    queue = _queue_rows(rules, cell, True)
    beside = max(queue, figures * (1 if cell == 2 else 3) + 2)
    places |= _stacked(right, ("figures", beside), ("aside", aside), ("graphs", None))
    if queue:
        places["queue"], places["figures"] = places["figures"].split_vertical(narrow)
    if "aside" in places:
        places["aside"] = places["aside"].shrink((0, 1, 0, 1))
    if "graphs" in places and places["graphs"].height < LOWEST_GRAPH:
        del places["graphs"]
    return places | {"board": sides.board}


def _columns(
    rules: RuleSet, sides: _Sides, preview: int, is_framed: bool, figures: int, aside: int
) -> Places:
    """One column at each side."""
    width = min(sides.left.width - 1, _BIG_TYPE_WIDTH)
    left = sides.left._replace(
        x=sides.left.right - width - (not is_framed and width > 8), width=width
    )
    right = sides.right._replace(x=sides.right.x + (not is_framed), width=width)
    hold = _hold_rows(preview) * (Action.HOLD not in rules.lacks)
    score = 9 if is_framed else 4 if width > 11 else 8
    words = ("aside" if aside else "callouts", None)
    places = _stacked(left, ("caption", 1 + (preview > 1)), ("hold", hold), ("score", score), words)
    queue = _queue_rows(rules, preview, is_framed)
    right = right.shrink((sides.rim + (preview > 1 and not is_framed), 0, 0, 0))
    return (
        places
        | _stacked(right, ("queue", queue), ("figures", figures + 2))
        | {"board": sides.board}
    )


def _stacked(room: Region, *parts: tuple[str, int | None]) -> Places:
    """From the top down, while there is room. The part with no height gets what is spare."""
    spare = max(0, room.height - sum(height or 0 for _, height in parts))
    places, y = {}, room.y
    for name, wanted in parts:
        height = min(spare if wanted is None else wanted, room.bottom - y)
        if name and height > 0:
            places[name] = Region(room.x, y, room.width, height)
        y += height
    return places
