"""Telling replays apart, the limits, and fuzzing."""

import gzip
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.games import topped_out
from tests.support.outside import HANDLING, as_file, jstris, old_ttr, ttr, ttrm
from tetris_tui.formats import any_replay
from tetris_tui.formats.any_replay import read
from tetris_tui.formats.replay import replay_text
from tetris_tui.play.playback import Playback

OPTIONS = {
    **dict.fromkeys(("g", "gincrease", "gmargin", "garbagemultiplier", "garbagespeed"), 1),
    **dict.fromkeys(("locktime", "lockresets", "garbagecap", "nextcount", "levelspeed"), 2),
    **{"boardheight": 4, "levels": True, "objective_type": "lines", "objective_count": 1},
    "handling": {**HANDLING, "may20g": True, "ihs": "hold"},
}
FILES = [ttr(**OPTIONS), old_ttr(), ttrm(), jstris((1, 2), (2, 11, "00010", "0111"), (3, 7))]


def test_a_replay_is_told_by_its_content_in_any_encoding():
    ours = topped_out()
    assert read(replay_text.write(ours).encode()) == ours
    text = json.dumps(ttr(), indent=1).replace("\n", "\r\n")
    for data in (text.encode("utf-16"), text.encode("utf-8-sig"), gzip.compress(text.encode())):
        assert read(data)[0].source == "TETR.IO"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a replay: the file is empty"),
        (b'{"name": 1}', "not a replay"),
        (as_file(ttr())[:-40], "cut short"),
        (b'{"data" 1, "more": "text"}', "damaged at character 9"),
        (b'{"data": [[]]}', "'data' is not as it should be"),
        (b'{"replay": {"rounds": [[{}]]}}', "'replay' is missing"),
        (b'{"replay": {"rounds": [' + b"[]," * 500 + b"[]]}}", "'rounds' is limited to 500"),
        # Newer Pythons can recurse this deep, and then find that the data is no game.
        (b'{"data": ' + b"[" * 100_000 + b"]" * 100_000 + b"}", "nested too deeply|'data' is not"),
        (b'{"data": ' + b"9" * 5000 + b"}", "'data' is not as it should be"),
        (b'{"data": []}', "no rounds"),
        (b"\x1f\x8b\x08 no", "does not unzip"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_one_line_with_the_cause(data, cause):
    with pytest.raises(ValueError, match=cause):
        read(data)


def test_a_zipped_file_is_unzipped_no_further_than_the_limit(monkeypatch):
    monkeypatch.setattr(any_replay, "MAX_BYTES", 2**20)
    with pytest.raises(ValueError, match="the limit is 1 MB"):
        read(gzip.compress(b" " * 2**21))


def places(value):
    """Yield each list or object inside some JSON, with each of its keys."""
    keys = list(value) if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def opens_or_is_refused_in_one_line(data):
    try:
        rounds = read(data)
    except ValueError as refusal:
        return str(refusal).isprintable()
    return all(len(playback.at(playback.end // 2)) in (1, 2) for playback in map(Playback, rounds))


odd_values = st.sampled_from(
    [None, True, -1, 0, 0.5, 1e-300, 3, 99, 1e308, 10**30, "", "\x1b", [], [[]], {}]
)


@settings(max_examples=400)
@given(
    st.sampled_from(FILES),
    st.lists(st.tuples(st.integers(0, 10**6), odd_values), min_size=1, max_size=3),
)
def test_any_value_can_be_wrong(content, changes):
    content = json.loads(as_file(content))
    for number, value in changes:
        found = list(places(content))
        container, key = found[number * 7919 % len(found)]
        container[key] = json.loads(as_file(value))
    assert opens_or_is_refused_in_one_line(as_file(content))


@settings(max_examples=150)
@given(st.lists(st.tuples(st.integers(0, 4094), st.integers(0, 11)), min_size=1, max_size=200))
def test_any_jstris_actions(actions):
    assert opens_or_is_refused_in_one_line(as_file(jstris(*actions)))


@settings(max_examples=150)
@given(st.text("ABCgxy019+-$", max_size=80))
def test_any_packed_text(text):
    assert opens_or_is_refused_in_one_line(f"N4Ig{text}".encode())
