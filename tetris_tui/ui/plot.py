"""A small column chart."""

from collections.abc import Callable, Collection, Sequence

from tetris_tui.ui.lines import Line

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_LOWEST = 4  # eighths of a row
_WIDEST_COLUMN = 3


def plot(
    values: Sequence[float],
    width: int,
    height: int,
    axis: Callable[[float], str],
    marked: Collection[int] = (),
) -> list[Line]:
    """`axis` words the highest and the lowest value. The values at `marked` stand out."""
    if not values:
        return []
    low, high = min(values), max(values)
    labels = {height - 1: axis(high), 0: axis(low)}
    margin = max(map(len, labels.values()))
    room = max(1, width - margin - 2)
    count = min(room, len(values))
    thickness = min(_WIDEST_COLUMN, room // count)

    columns = []
    for column in range(count):
        span = range(column * len(values) // count, (column + 1) * len(values) // count)
        mean = sum(values[index] for index in span) / len(span)
        share = (mean - low) / (high - low) if high > low else 0.5
        role = "accent" if any(index in marked for index in span) else "wall"
        columns.append((_LOWEST + round(share * (8 * height - _LOWEST)), role))
    return [
        (
            (f"{labels.get(y, ''):>{margin}} │", "dim"),
            *((_EIGHTHS[max(0, min(8, top - 8 * y))] * thickness, role) for top, role in columns),
        )
        for y in reversed(range(height))
    ]
