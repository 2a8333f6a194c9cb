import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tetris_tui.terminal.decoder import (
    MAX_PASTE,
    Decoder,
    Gesture,
    Mouse,
    Pasted,
    Phase,
    Report,
    Stroke,
)

KITTY = b"\x1b[?31u"


def decode(*reads):
    decoder = Decoder()
    return [item for data in reads for item in decoder.feed(data)] + decoder.flush()


def names(*reads):
    return [item.name for item in decode(*reads) if isinstance(item, Stroke)]


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (b"z", "z"),
        (b"Z", "z"),
        (b"?", "?"),
        (b" ", "space"),
        (b"\r", "enter"),
        (b"\x7f", "backspace"),
        (b"\x03", "ctrl+c"),
        (b"\x1b", "escape"),
        (b"\x1b[D", "left"),
        (b"\x1bOD", "left"),
        (b"\x1b[1;2D", "shift+left"),
        (b"\x1b[d", "shift+left"),
        (b"\x1b[Z", "shift+tab"),
        (b"\x1b[3~", "delete"),
        (b"\x1bOP", "f1"),
        (b"\x1b[[A", "f1"),
        ("é".encode(), "é"),
    ],
)
def test_a_plain_terminals_keys(data, name):
    assert names(data) == [name]


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (b"\x1b[122;;122u", "z"),
        (b"\x1b[122:90;2;90u", "z"),  # Shift
        (b"\x1b[122;65;90u", "z"),  # Caps Lock
        (b"\x1b[1;129D", "left"),  # Num Lock
        (b"\x1b[1;2D", "left"),
        (b"\x1b[1103::122;;1103u", "z"),  # the Cyrillic letter on the Z key
        (b"\x1b[1089::99;5u", "ctrl+c"),
        (b"\x1b[99;69u", "ctrl+c"),
        (b"\x1b[47:63;2;63u", "?"),
        (b"\x1b[59::122;;59u", ";"),  # Dvorak keeps its own labels
        (b"\x1b[57403;129;52u", "left"),  # keypad 4
        (b"\x1b[57417u", "left"),
        (b"\x1b[32;2u", "space"),
        (b"\x1b[27u", "escape"),
        (b"\x1b[57441;2u", "left_shift"),
    ],
)
def test_kitty_keys_do_not_depend_on_locks_shift_or_layout(data, name):
    assert names(KITTY, data) == [name]


def test_holding_left_and_tapping_z_as_kitty_sends_it():
    assert decode(KITTY, b"\x1b[D\x1b[122;;122u\x1b[122;1:3u\x1b[1;1:2D\x1b[1;1:3D") == [
        Report.RELEASES,
        Stroke("left"),
        Stroke("z", "z"),
        Stroke("z", "z", Phase.RELEASE),
        Stroke("left", None, Phase.REPEAT),
        Stroke("left", None, Phase.RELEASE),
    ]


def test_a_key_is_released_under_the_name_it_was_pressed_by():
    assert names(KITTY, b"\x1b[47u", b"\x1b[47:63;2:3u") == ["/", "/"]


def test_a_terminal_that_takes_the_protocol_without_event_types_gives_taps():
    assert decode(b"\x1b[?1u") == []


@pytest.mark.parametrize(
    "reply", [b"\x1b[?62;22c", b"\x1b[12;40R", b"\x1b]11;rgb:0/0/0\x07", b"\x1bP>|x(1)\x1b\\"]
)
def test_replies_to_queries_are_not_keys(reply):
    assert names(reply + b"x") == ["x"]


@pytest.mark.parametrize(("after", "name"), [(b"p", "p"), (b"P", "p"), (b"\x1b[D", "left")])
def test_escape_does_not_eat_the_next_key(after, name):
    assert names(b"\x1b" + after) == ["escape", name]


def test_a_lone_escape_waits_less_than_50_ms():
    decoder = Decoder()
    assert decoder.feed(b"\x1b") == []
    assert decoder.patience < 0.05


def test_a_paste_is_text_not_keys():
    assert decode(b"\x1b[200~q\x1b[D\x1b[20", b"1~x") == [Pasted("q\x1b[D"), Stroke("x", "x")]


def test_a_paste_is_bounded_and_ends_even_without_its_closing_mark():
    (paste,) = decode(b"\x1b[200~", *[b"a" * 65536] * 40)
    assert len(paste.text) == MAX_PASTE


FRAGMENTS = [
    b"\x1b",
    b"[",
    b"O",
    b"]",
    b"P",
    b"200~",
    b"201~",
    b";",
    b":",
    b"?",
    b"u",
    b"D",
    b"\xff",
]
FRAGMENTS += [b"1", b"3", b"55296", b"99999999999", b"\xe2\x96", b"\x07", b"\x1b["]
noise = st.lists(st.sampled_from(FRAGMENTS) | st.binary(max_size=4), max_size=40).map(b"".join)


@settings(max_examples=500)
@given(noise, st.integers(0, 80))
def test_any_bytes_decode_alike_however_they_are_cut_and_ctrl_c_still_works(data, cut):
    decoder = Decoder()
    found = decoder.feed(data[:cut]) + decoder.feed(data[cut:]) + decoder.flush()
    assert found == decode(data)
    assert all(it.name.isprintable() for it in found if isinstance(it, Stroke))
    assert decoder.feed(b"\x03")[-1] == Stroke("ctrl+c")


@pytest.mark.parametrize(
    ("data", "mouse"),
    [
        (b"\x1b[<0;1;1M", Mouse(Gesture.PRESS, 0, 0, 1)),
        (b"\x1b[<2;250;100m", Mouse(Gesture.RELEASE, 249, 99, 3)),
        (b"\x1b[<32;5;6M", Mouse(Gesture.DRAG, 4, 5, 1)),
        (b"\x1b[<64;5;6M", Mouse(Gesture.WHEEL_UP, 4, 5, 0)),
        (b"\x1b[<81;5;6M", Mouse(Gesture.WHEEL_DOWN, 4, 5, 0)),  # with Control
        (b"\x1b[M %&", Mouse(Gesture.PRESS, 4, 5, 1)),
        (b"\x1b[M#%&", Mouse(Gesture.RELEASE, 4, 5, 0)),
    ],
)
def test_the_mouse_however_the_report_is_cut(data, mouse):
    for cut in range(len(data)):
        assert decode(data[:cut], data[cut:]) == [mouse]


@pytest.mark.parametrize(
    "data", [b"\x1b[<66;5;6M", b"\x1b[<0;0;0M", b"\x1b[<0;5M", b"\x1b[M \xf0q"]
)
def test_a_mouse_report_that_is_of_no_use_is_no_key_either(data):
    assert decode(data) == []
