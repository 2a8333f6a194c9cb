"""No regular expression in the package takes more than linear time, whatever text it is given."""

import re

import pytest

from tests.support.patterns import find_patterns, find_slow_text


def test_every_pattern_in_the_package_is_linear():
    uses = find_patterns()
    assert any(use.place.startswith("formats/") for use in uses)
    texts = {use.place: find_slow_text(use.pattern, use.method) for use in uses}
    slow = {place: text for place, text in texts.items() if text}
    # A possessive repeat (`++`, `*+`), a limit (`{1,80}`) or an anchor usually mends one.
    assert slow == {}


@pytest.mark.parametrize(
    ("slow", "linear", "method"),
    [
        (" +(?!.*AA)[A-Z]{1,4}", " ++(?!.*AA)[A-Z]{1,4}", "fullmatch"),
        (r"\s+$", r"(?<!\s)\s+$", "search"),
        ("a+.*", "(?s)a+.*", "fullmatch"),
        ("(a+)+b", "(a++)+b", "match"),
        (r"x\d*\d*y", r"x\d*\.\d*y", "match"),
        (r"\(.*?\)", r"\(.{0,80}?\)", "search"),
    ],
)
def test_the_check_tells_slow_patterns_from_linear_ones(slow, linear, method):
    assert find_slow_text(re.compile(slow), method)
    assert not find_slow_text(re.compile(linear), method)
