from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tetris_tui.settings import file as settings_file
from tetris_tui.settings import writing
from tetris_tui.settings.keymap import COMMANDS, PRESETS
from tetris_tui.settings.reading import parse
from tetris_tui.settings.values import Settings

CLEAN = '[handling]\ndas_ms = 120\n\n[display]\nghost = false\n\n[keys]\nhold = ["left"]\n'
EXPECTED = Settings(das_ms=120, ghost=False, own_keys=(("hold", ("left",)),))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "config.toml"


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-16-le"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.upper().encode(),
        CLEAN.title().encode(),
        ("# café\n" + CLEAN).encode("cp1252"),
        CLEAN.replace("120", '"120"').encode(),
        CLEAN.replace("120", "120.0").encode(),
        CLEAN.replace("false", '"off"').encode(),
        CLEAN.replace("das_ms", "das-ms").encode(),
        CLEAN.replace('["left"]', '"Left Arrow"').encode(),
        CLEAN.replace('["left"]', "Left").encode(),
        CLEAN.replace('"left"', "“left”").encode(),
        CLEAN.replace(" = ", "\xa0=\xa0").encode(),
    ],
)
def test_a_file_as_people_save_it(path, data):
    path.write_bytes(data)
    assert settings_file.load(path) == EXPECTED


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[handling]\n\ndas_sm = 1", "line 3: unknown setting 'das_sm'; did you mean 'das_ms'"),
        ("\n[handlng]\ndas_ms = 1", "line 2: unknown section 'handlng'; did you mean 'handling'"),
        ("# das_ms = 1\ndas_ms = 1", r"line 2: das_ms belongs under \[handling\]"),
        ("[handling]\ndas_ms = -5", "line 2: das_ms must be a whole number from 0 to 1000"),
        ("[handling]\narr_ms = true", "line 2: arr_ms must be a whole number"),
        ("[handling]\narr_ms = 1\nARR_MS = 2", "line 3: arr_ms is set twice"),
        ("[handling]\narr_ms = 1\narr_ms = 2\n", "line 3: this is set twice"),
        ("[handling]\narr_ms 1\n", "line 2: expected '='"),
        ('[display]\nlook = "pink"', "line 2: look must be one of dark, light, patterns"),
        ('[keys]\nleft = "lfet"', "line 2: unknown key 'lfet' for left; did you mean 'left'"),
        ('[keys]\nleft = "a"\nhold = "A"', "line 3: the key 'a' is bound to both left and hold"),
        ('[keys]\nhold = "Ctrl+C"', "line 2: ctrl.c cannot be bound"),
    ],
)
def test_a_mistake_is_told_by_line_and_cause(text, message):
    with pytest.raises(ValueError, match=message):
        parse(text)


@settings(max_examples=300)
@given(st.integers(0, len(CLEAN)), st.text("[]{}=\"'.,#\n\\ 1a", max_size=5) | st.text(max_size=3))
def test_any_slip_gives_settings_or_a_line_number(at, slip):
    try:
        assert isinstance(parse(CLEAN[:at] + slip + CLEAN[at:]), Settings)
    except ValueError as error:
        assert str(error).startswith("line ")


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_binds_every_command_with_no_clash(preset):
    keys = [key for command in COMMANDS for key in PRESETS[preset][command]]
    assert len(keys) == len(set(keys)) >= len(COMMANDS)


def test_a_players_key_is_taken_from_the_preset():
    assert parse('[keys]\nleft = "x"').keys["rotate"] == ("up",)


def test_the_template_and_the_listing_read_back():
    assert parse(writing.template()) == Settings()
    assert parse(writing.listing(EXPECTED)).keys == EXPECTED.keys


def test_saving_keeps_comments_spelling_and_line_ends(path):
    path.write_bytes(b"# mine\r\n[Handling]\r\nDAS_MS = 120  # fast\r\n")
    old = settings_file.load(path)
    new = replace(old, das_ms=90, ghost=False).with_keys("hold", ("x", ","))
    settings_file.save(path, old, new)
    assert path.read_bytes().startswith(b"# mine\r\n[Handling]\r\nDAS_MS = 90  # fast\r\n")
    assert settings_file.load(path) == new


def test_saving_keeps_what_was_edited_in_the_file_meanwhile(path):
    path.write_text("[handling]\narr_ms = 0\n")
    settings_file.save(path, Settings(), Settings(das_ms=90))
    assert settings_file.load(path) == Settings(das_ms=90, arr_ms=0)


def test_saving_through_a_link_keeps_the_link(path, tmp_path):
    (tmp_path / "dotfile").write_text(CLEAN)
    path.symlink_to(tmp_path / "dotfile")
    settings_file.save(path, EXPECTED, replace(EXPECTED, das_ms=90))
    assert path.is_symlink()
    assert "das_ms = 90" in (tmp_path / "dotfile").read_text()


def test_a_bad_file_is_never_overwritten(path):
    path.write_text("[handling]\ndas = 1\n")
    with pytest.raises(ValueError, match="line 2"):
        settings_file.save(path, Settings(), Settings(das_ms=90))
    assert path.read_text() == "[handling]\ndas = 1\n"
