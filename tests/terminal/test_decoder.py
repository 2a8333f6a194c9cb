"""Decoding a terminal's bytes into keys, pastes, mouse reports and answers."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tetris_tui.terminal.decoder import MAX_PASTE, Decoder, Pasted
from tetris_tui.terminal.keyboard import Keyboard
from tetris_tui.terminal.mouse import Mouse, MouseAction
from tetris_tui.terminal.questions import TerminalReport
from tetris_tui.terminal.strokes import Phase, Stroke

KITTY = b"\x1b[?31u"


def new_decoder():
    return Decoder(Keyboard(lambda: 0))


def decode(*reads):
    decoder = new_decoder()
    return [item for data in reads for item in decoder.feed(data)] + decoder.flush()


def strokes_in(inputs):
    return [item for item in inputs if isinstance(item, Stroke)]


def names(*reads):
    return [stroke.names()[0] for stroke in strokes_in(decode(*reads))]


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
        (b"\x1b[1089::99;5u", "ctrl+c"),
        (b"\x1b[99;69u", "ctrl+c"),
        (b"\x1b[47:63;2;63u", "?"),
        (b"\x1b[57403;129;52u", "left"),  # keypad 4
        (b"\x1b[57417u", "left"),
        (b"\x1b[32;2u", "space"),
        (b"\x1b[27u", "escape"),
        (b"\x1b[57441;2u", "left_shift"),
    ],
)
def test_kitty_keys_do_not_depend_on_locks_or_shift(data, name):
    assert names(KITTY, data) == [name]


@pytest.mark.parametrize(
    ("data", "candidates"),
    [
        ("\x1b[1103::122;;1103u", ("я", "z")),
        ("\x1b[59::122;;59u", (";", "z")),  # Dvorak
        ("\x1b[223:63:45;2;63u", ("?", "ß", "-")),
        ("ψ", ("ψ", "c")),
        ("ז", ("ז", "z")),
    ],
)
def test_a_key_goes_by_what_it_types_and_then_by_its_place(data, candidates):
    assert decode(KITTY, data.encode())[-1].names() == candidates


# The press, repeat and release of Left, and then of Space.
EVENTS = [b"\x1b[1;1:1D", b"\x1b[1;1:2D", b"\x1b[1;1:3D"]
EVENTS += [b"\x1b[32;1:1u", b"\x1b[32;1:2u", b"\x1b[32;1:3u"]


@settings(max_examples=300)
@given(st.lists(st.lists(st.sampled_from(EVENTS), max_size=3).map(b"".join), max_size=8))
def test_whatever_is_sent_a_key_is_never_pressed_twice_or_released_unpressed(reads):
    decoded_down = set()
    for stroke in strokes_in(decode(KITTY, *reads)):
        if stroke.phase is Phase.RELEASE:
            assert stroke.key in decoded_down
            decoded_down.remove(stroke.key)
        else:
            assert stroke.phase is Phase.REPEAT or stroke.key not in decoded_down
            decoded_down.add(stroke.key)

    really_down = set()
    for event in b"".join(reads).split(b"\x1b")[1:]:
        key = "left" if event.endswith(b"D") else "space"
        if b":3" in event:
            really_down.discard(key)
        else:
            really_down.add(key)
    assert decoded_down == really_down


@pytest.mark.parametrize(
    ("answer", "report"),
    [
        (KITTY, TerminalReport(reports_releases=True)),
        (b"\x1b[?2026;2$y", TerminalReport(synchronizes=True)),
        (b"\x1b[?1007;2$y", TerminalReport(wheel_sends_arrows=False)),
        (b"\x1b[2;7R", TerminalReport(is_ambiguous_wide=True)),
        (b"\x1b[>0;136;0c", TerminalReport(name="PuTTY")),
        (b"\x1bP>|kitty(0.26.5)\x1b\\", TerminalReport(name="kitty(0.26.5)")),
        (b"\x1b[?62;22c", TerminalReport(is_complete=True)),
    ],
)
def test_an_answer_updates_the_report(answer, report):
    assert decode(answer) == [report]


@pytest.mark.parametrize("answer", [b"\x1b[?2026;0$y", b"\x1b[2;4R", b"\x1b[1;5R"])
def test_a_no_and_the_key_f3_leave_the_report_alone(answer):
    assert decode(answer) == []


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
    decoder = new_decoder()
    assert decoder.feed(b"\x1b") == []
    assert decoder.flush_delay < 0.05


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
    decoder = new_decoder()
    found = decoder.feed(data[:cut]) + decoder.feed(data[cut:]) + decoder.flush()
    assert found == decode(data)
    assert all("".join(stroke.names()).isprintable() for stroke in strokes_in(found))
    assert decoder.feed(b"\x03")[-1].names() == ("ctrl+c",)


@pytest.mark.parametrize(
    ("data", "mouse"),
    [
        (b"\x1b[<0;1;1M", Mouse(MouseAction.PRESS, 0, 0, 1)),
        (b"\x1b[<2;250;100m", Mouse(MouseAction.RELEASE, 249, 99, 3)),
        (b"\x1b[<32;5;6M", Mouse(MouseAction.DRAG, 4, 5, 1)),
        (b"\x1b[<64;5;6M", Mouse(MouseAction.WHEEL_UP, 4, 5, 0)),
        (b"\x1b[<81;5;6M", Mouse(MouseAction.WHEEL_DOWN, 4, 5, 0)),  # with Control
        (b"\x1b[M %&", Mouse(MouseAction.PRESS, 4, 5, 1)),
        (b"\x1b[M#%&", Mouse(MouseAction.RELEASE, 4, 5, 0)),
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
