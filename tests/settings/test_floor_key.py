"""Terminal.app keeps Page Down for scrolling, and sends Shift+Down as Down."""

import pytest

from tetris_tui.settings.key_support import KeySupport
from tetris_tui.settings.keymap import PRESETS
from tetris_tui.settings.reading import parse
from tetris_tui.settings.values import Settings
from tetris_tui.storage import places
from tetris_tui.terminal.questions import TerminalReport

TERMINAL_APP_ANSWER = "[>1;95;0c"  # as Vim's term.c knows it
TERMINAL_APP = KeySupport(
    False, withheld=TerminalReport().with_answer(TERMINAL_APP_ANSWER).withheld_keys
)


@pytest.mark.parametrize("preset", PRESETS)
def test_every_command_of_a_preset_has_a_key_that_arrives_in_terminal_app(preset):
    assert not TERMINAL_APP.working_keys(("pagedown", "shift+down", "home", "end"))
    keys = Settings(preset=preset).keys
    assert [command for command in keys if not TERMINAL_APP.working_keys(keys[command])] == []


def test_a_file_that_binds_g_to_something_else_keeps_it_there():
    settings, mistakes = parse('[keys]\nhold = "g"\n')
    assert (mistakes, settings.keys["hold"]) == ((), ("g",))
    assert settings.keys["floor"] == ("pagedown", "shift+down")


def test_a_file_that_names_the_floors_keys_gains_none():
    settings, _ = parse('[keys]\nfloor = ["pagedown", "shift+down"]\n')
    assert settings.command_for("g") is None


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ("", ["Terminal.app", "for floor, use g", "left_wall, use shift+left"]),
        ('hold = "g"', ["for floor, no key arrives", "bind another key"]),
    ],
)
def test_doctor_names_the_keys_that_arrive(terminal, config, words):
    places.config_file().parent.mkdir(parents=True)
    places.config_file().write_text(f"[keys]\n{config}\n")
    doctor = terminal("doctor", size=(120, 30))
    doctor.until(lambda: b"\x1b[c" in doctor.output)
    doctor.send(f"\x1b{TERMINAL_APP_ANSWER}\x1b[?1;2c")
    assert doctor.status() == 0
    assert [phrase for phrase in words if phrase not in doctor.text] == []
