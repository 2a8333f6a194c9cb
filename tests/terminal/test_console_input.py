"""A Windows console's records, through the decoder that every terminal's bytes go through."""

import pytest

from tetris_tui.terminal import modes, questions
from tetris_tui.terminal.console_input import ConsoleInput, FocusRecord, KeyRecord, MouseRecord
from tetris_tui.terminal.decoder import Decoder, Focus, Pasted
from tetris_tui.terminal.mouse import Mouse, MouseAction
from tetris_tui.terminal.strokes import Phase

SHIFT, LEFT_CONTROL, RIGHT_ALT, CAPS_LOCK, ENHANCED = 0x10, 0x08, 0x01, 0x80, 0x100
LEFT = KeyRecord(True, 0x25, 0x4B, state=ENHANCED)


def decode(*records, asked=modes.PUSH_KEYBOARD):
    """Return what the game makes of these records, after it has written `asked`."""
    console, decoder = ConsoleInput(), Decoder()
    decoder.feed(console.take_requests(asked)[1].encode())
    return decoder.feed(console.encode(records))


@pytest.mark.parametrize(
    ("record", "names"),
    [
        (LEFT, ("left",)),
        (KeyRecord(True, 0x20, 0x39, " "), ("space",)),
        (KeyRecord(True, 0x70, 0x3B), ("f1",)),
        (KeyRecord(True, 0x24, 0x47, state=ENHANCED), ("home",)),
        (KeyRecord(True, 0x64, 0x4B, "4"), ("left",)),
        (KeyRecord(True, 0x09, 0x0F, "\t", SHIFT), ("shift+tab", "tab")),
        (KeyRecord(True, 0x10, 0x36, state=SHIFT), ("right_shift",)),
        (KeyRecord(True, 0x11, 0x1D, state=LEFT_CONTROL), ("left_control",)),
        (KeyRecord(True, 0x5A, 0x2C, "Z", CAPS_LOCK, "Z"), ("z",)),
        (KeyRecord(True, 0x43, 0x2E, "\x03", LEFT_CONTROL, "C"), ("ctrl+c",)),
        (KeyRecord(True, 0xBF, 0x35, "?", SHIFT, "/"), ("?", "/")),
        (KeyRecord(True, 0xDB, 0x0C, "?", SHIFT, "ß"), ("?", "ß", "-")),
        (KeyRecord(True, 0xC0, 0x27, "ö", 0, "ö"), ("ö", ";")),
        (KeyRecord(True, 0x38, 0x09, "[", LEFT_CONTROL | RIGHT_ALT, "8"), ("[",)),
        (KeyRecord(True, 0x5A, 0x2C, "я", 0, "Z"), ("я", "z")),
    ],
)
def test_a_key_has_the_names_that_it_has_elsewhere_and_is_released(record, names):
    press, repeat, release = decode(record, record, record._replace(is_down=False, text=""))
    assert (press.names(), press.phase) == (names, Phase.PRESS)
    assert (repeat.phase, release.phase) == (Phase.REPEAT, Phase.RELEASE)


def test_with_held_keys_off_each_key_is_a_tap():
    shifted = LEFT._replace(state=SHIFT)
    records = KeyRecord(True, 0x10, 0x2A, state=SHIFT), shifted, shifted._replace(is_down=False)
    (tap,) = decode(*records, asked="")
    assert (tap.names()[0], tap.phase) == ("shift+left", Phase.TAP)


def test_the_mouse_and_the_focus():
    wheel_down = MouseRecord(1, 2, 0xFF880000, 4)
    records = [MouseRecord(3, 4, 0, 1), MouseRecord(3, 4, 1), MouseRecord(5, 4, 1, 1)]
    records += [MouseRecord(5, 4, 0), wheel_down, wheel_down._replace(buttons=0x780000)]
    assert decode(*records, FocusRecord(False)) == [
        Mouse(MouseAction.PRESS, 3, 4, 1),
        Mouse(MouseAction.DRAG, 5, 4, 1),
        Mouse(MouseAction.RELEASE, 5, 4, 1),
        Mouse(MouseAction.WHEEL_DOWN, 1, 2, 0),
        Mouse(MouseAction.WHEEL_UP, 1, 2, 0),
        Focus.LOST,
    ]


def keys_for(text):
    """Return a press and a release for each character."""
    return [
        KeyRecord(is_down, ord(character.upper()), 0, character)
        for character in text
        for is_down in (True, False)
    ]


def test_many_different_keys_at_once_are_a_paste_but_a_held_key_is_not():
    assert decode(*keys_for("v115@vhAAgH q")) == [Pasted("v115@vhAAgH q")]
    assert {stroke.key for stroke in decode(*keys_for("x" * 30))} == {"x"}


def test_text_with_no_key_is_a_tap_even_in_two_halves():
    (tap,) = decode(KeyRecord(True, 0, 0, "\ud83d"), KeyRecord(True, 0, 0, "\ude00"))
    assert (tap.text, tap.phase) == ("😀", Phase.TAP)


def test_no_request_about_input_reaches_the_console():
    console = ConsoleInput()
    asked = modes.PUSH_KEYBOARD + modes.MOUSE_ON + questions.ASK_MODES + questions.ASK_MODEL
    assert (console.take_requests(f"a{asked}b")[0], console.wants_mouse) == ("ab", True)
    assert (console.take_requests(modes.MOUSE_OFF)[0], console.wants_mouse) == ("", False)


def test_alt_gr_dead_keys_and_the_keypad_type_into_a_field():
    alt_gr = KeyRecord(True, 0x11, 0x1D, state=8), KeyRecord(True, 0x12, 0x38, state=ENHANCED | 9)
    bracket = KeyRecord(True, 0x38, 0x09, "[", 9, "8")
    accent = KeyRecord(True, 0xDD, 0x0D, "", 0, "´")
    letter = KeyRecord(True, 0x45, 0x12, "é", 0, "E")
    keypad = KeyRecord(True, 0x62, 0x50, "2")
    strokes = decode(*alt_gr, bracket, accent, letter, keypad)
    assert [stroke.character for stroke in strokes] == ["[", "é", "2"]


def test_a_paste_does_not_swallow_a_release():
    console, decoder = ConsoleInput(), Decoder()
    decoder.feed(console.take_requests(modes.PUSH_KEYBOARD)[1].encode() + console.encode([LEFT]))
    records = [*keys_for("v115@vhAAgH q"), LEFT._replace(is_down=False)]
    _, release = decoder.feed(console.encode(records))
    assert (release.key, release.phase) == ("left", Phase.RELEASE)
