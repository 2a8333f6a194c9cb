"""Panels, big type and charts fit any window, and show the right values."""

from itertools import combinations

import pytest
from textual.geometry import Region

from tests.ui.driving import running
from tetris_tui import new_game
from tetris_tui.formats.replay.values import Result
from tetris_tui.play.status import MatchScore, Round
from tetris_tui.rules.modes import MODES
from tetris_tui.storage.progress import Attempts, RecordsPage
from tetris_tui.ui.drawing import big_type, layout
from tetris_tui.ui.drawing.lines import width_of
from tetris_tui.ui.drawing.plot import Series, plot
from tetris_tui.ui.text.progress import chart_results, list_averages, list_todays_figures
from tetris_tui.ui.widgets.rounds_table import RoundsTable

MODERN = new_game().rules
WIDTHS = (40, 41, 59, 60, 79, 80, 81, 100, 119, 120, 143, 170, 210, 333)
HEIGHTS = (14, 22, 23, 24, 30, 34, 35, 44, 45, 55, 80)


def room(columns, rows):
    return Region(0, 0, columns, rows - 1)


def assert_inside_and_apart(places, window):
    assert all(window.contains_region(place) and place.area > 0 for place in places), window
    assert not any(one.overlaps(other) for one, other in combinations(places, 2)), (window, places)


@pytest.mark.parametrize(
    ("size", "cell"), [((80, 23), 2), ((80, 24), 2), ((120, 35), 3), ((170, 45), 4), ((210, 55), 5)]
)
def test_the_well_fills_the_window(size, cell):
    assert layout.lay_out_solo(MODERN, room(*size), 1, figures=5, aside=0).cell == cell
    assert layout.lay_out_match(MODERN, room(*size), 1, figures=7, aside=0)[0].cell == cell


@pytest.mark.parametrize("mode", ["marathon", "classic", "original", "finesse"])
@pytest.mark.parametrize(("step", "aside"), [(1, 0), (2, 3), (1, 9)])
def test_in_any_window_no_panel_covers_another_or_is_cut_off(mode, step, aside):
    rules = new_game(mode).rules
    for window in (room(columns, rows) for columns in WIDTHS for rows in HEIGHTS):
        places = layout.lay_out_solo(rules, window, step, figures=5, aside=aside).places
        assert_inside_and_apart(places.values(), window)
        assert {"board", "score", "figures"} <= set(places), window
        if aside:
            assert "aside" in places, window


@pytest.mark.parametrize("step", [1, 2])
def test_a_match_is_centred_and_even(step):
    for window in (room(columns, rows) for columns in WIDTHS[5:] for rows in HEIGHTS[2:]):
        plan, other = layout.lay_out_match(MODERN, window, step, figures=7, aside=3)
        own = plan.places
        assert_inside_and_apart([*own.values(), other.pop("all")], window)
        assert_inside_and_apart([*own.values(), *other.values()], window)
        assert abs(own["board"].x - (window.width - other["board"].right)) <= 1
        assert own["figures"].size == other["figures"].size
        assert own["figures"].height >= 6


def test_big_type_is_as_large_as_fits():
    assert big_type.draw_solid("T1", 7, 3) == ("▄▄▄  ▄ ", " █  ▀█ ", " █  ▄█▄")
    assert [len(big_type.draw_solid("40", columns, 9)) for columns in (6, 7, 14)] == [0, 3, 5]
    assert big_type.draw_solid("ö", 80, 9) == ()


def plot_as_text(series, width=40, height=9):
    lines = plot(series, width, height)
    assert len(lines) == height
    assert max(map(width_of, lines)) <= width
    return ["".join(text for text, _ in spans) for spans in lines]


def test_a_point_stands_in_the_row_and_the_column_of_its_labels():
    *rows, axis, numbers = plot_as_text(Series([100, 300, 200]))
    for number, label in enumerate(("100", "300", "200"), 1):
        (row,) = (row for row in rows if row.startswith(label))
        assert (axis[row.index("•")], numbers[row.index("•")]) == ("┬", str(number))


@pytest.mark.parametrize(
    ("mode", "merit"), [("marathon", 0), ("marathon", 810), ("sprint", -61_500_000)]
)
def test_one_game_makes_sense(mode, merit):
    *rows, _, numbers = plot_as_text(chart_results(MODES[mode], [merit]))
    labels = [row.partition("┤")[0] for row in rows if "┤" in row]
    assert len(set(labels)) == len(labels) > 1
    assert ("".join(rows).count("●"), numbers.strip()) == (1, "1")


@pytest.mark.parametrize("height", [4, 5, 8, 20])
@pytest.mark.parametrize(
    "values", [[-3, 0.001], [1e9, 1e9 + 1], [0.99, 1.01], [59.9, 3700], range(10_000)]
)
def test_any_values_fit(values, height):
    assert "•" in "".join(plot_as_text(Series(values, values, is_time=values[0] > 0), 60, height))


def test_the_best_so_far_and_the_averages():
    merits = [-seconds * 10**6 for seconds in (70, 60, 65, 50, 55, 80)]
    series = chart_results(MODES["sprint"], merits)
    assert (series.curve, series.marked) == ([70, 60, 60, 50, 50, 50], 3)
    assert [figure.value for figure in list_averages(MODES["sprint"], merits)] == [
        "0:50.000",
        "1:02.000",
        "–",
        "–",
    ]


def test_todays_drill_does_not_hide_a_game_with_the_same_counts():
    one = Attempts(1, 0, 0)
    sheet = RecordsPage(today=((("sprint", "lines=40"), one), (("finesse", ""), one)))
    assert [figure.value for figure in list_todays_figures(sheet, None)] == [1, "0, 0%", 1, "0%"]


@pytest.mark.parametrize("columns", [38, 50, 56, 104])
async def test_a_rounds_figures_stay_whole_and_apart(columns):
    result = Result("goal", 60_000_000, 0, 0, 150, 105)
    table = RoundsTable(MatchScore(("ann", "[/b]"), (0, 1), 0, 1, 1, (Round(1, (result, result)),)))
    async with running(size=(120, 35)) as ui:
        await ui.app.screen.mount(table, before=0)
        table.styles.width = columns
        table.fit(columns, 5)
        await ui.until("[/b] ★1")
        words = ui.text.replace("│", " ").split()
        assert (words.count("105.0"), words.count("won")) == (2, 1)
