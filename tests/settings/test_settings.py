"""Reading and saving `config.toml`."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from filelock import FileLock
from hypothesis import given, settings
from hypothesis import strategies as st

from tetris_tui.settings import file as settings_file
from tetris_tui.settings import writing
from tetris_tui.settings.keymap import COMMANDS, PRESETS
from tetris_tui.settings.reading import parse
from tetris_tui.settings.values import Settings

CLEAN = '[handling]\ndas_ms = 120\n\n[display]\nghost = false\n\n[keys]\nhold = ["left"]\n'
EXPECTED = Settings(das_ms=120, ghost=False, own_keys=(("hold", ("left",)),))


def load_without_mistakes(path):
    settings, mistakes = settings_file.load(path)
    assert not mistakes
    return settings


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
    assert load_without_mistakes(path) == EXPECTED


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[handling]\n\ndas_sm = 1", "line 3: unknown setting 'das_sm'; did you mean 'das_ms'"),
        ("\n[handlng]\ndas_ms = 1", "line 2: unknown section 'handlng'; did you mean 'handling'"),
        ("# das_ms = 1\ndas_ms = 1", r"line 2: das_ms belongs under \[handling\]"),
        ("[handling]\ndas_ms = -5", "line 2: das_ms must be a number from 0 to 1000"),
        ("[handling]\narr_ms = true", "line 2: arr_ms must be a number"),
        ("[handling]\narr_ms = 1\nARR_MS = 2", "line 3: arr_ms is set twice"),
        ("[handling]\narr_ms = 1\narr_ms = 2\n", "line 3: arr_ms is set twice"),
        ("[handling]\n[display]\n[handling]", "line 3: this is set twice"),
        ("[handling]\ndas = 7", 'line 2: das needs a unit: das = "7f" for frames, or das_ms = 7'),
        ("[handling]\ndas = '7f'\ndas_ms = 9", "line 3: das_ms is set twice"),
        ("[display]\npreviews = 2.5", "line 2: previews must be a number from 0 to 5"),
        pytest.param("a." * 10_000 + "a = 1", "line 1: too many dots", id="dotted key"),
        pytest.param("[" + "a." * 10_000 + "a]", "line 1: too many dots", id="dotted header"),
        pytest.param("a = " + "[" * 10_000, "line 1: ", id="nested"),
        ("[handling]\narr_ms 1\n", "line 2: expected '='"),
        ('[display]\nlook = "pink"', "line 2: look must be one of dark, light, patterns"),
        ('[keys]\nleft = "lfet"', "line 2: unknown key 'lfet' for left; did you mean 'left'"),
        ('[keys]\nleft = "a"\nhold = "A"', "line 3: the key 'a' is bound to both left and hold"),
        ('[keys]\nhold = "Ctrl+C"', "line 2: ctrl.c cannot be bound"),
    ],
)
def test_a_mistake_is_reported_by_line_and_cause(text, message):
    (mistake,) = parse(text).mistakes
    assert re.match(message, mistake)


@pytest.mark.parametrize(
    ("line", "changes"),
    [
        ("das_ms = 116.7", {"das_ms": 117}),
        ("das_ms = 116,7", {"das_ms": 117}),
        ("das_ms = 120ms", {"das_ms": 120}),
        ('das = "7f"', {"das_ms": 117}),
        ("DAS = 7.5F", {"das_ms": 125}),
        ('das_ms = "6 frames"', {"das_ms": 100}),
        ('das = "90 ms"', {"das_ms": 90}),
        ("arr = 0", {"arr_ms": 0}),
        ("arr_ms = 0.2", {"arr_ms": 1}),
        ('dcd = "1f"', {"dcd_ms": 17}),
        ("sdf = 6", {"soft_drop_factor": 6}),
        ("sdf = 41", {"soft_drop_factor": 0}),
        ("sdf = inf", {"soft_drop_factor": 0}),
        ("soft_drop_factor = 41", {"soft_drop_factor": 41}),
        ("das_cancel = yes", {"das_cancel": True}),
        ("held_keys = false", {"held_keys": "off"}),
    ],
)
def test_handling_as_players_state_it(line, changes):
    assert parse(f"[handling]\n{line}\n") == (Settings(**changes), ())


@pytest.mark.parametrize(
    "typo",
    ["arr_ms 1", "arr_ms = ", 'arr_ms = "1', "arr_ms = [1,", "arr_ms = [\n1,\n2", "arr = 1", "= ="],
)
def test_a_mistake_costs_that_one_setting(typo):
    settings, mistakes = parse(CLEAN.replace("das_ms", f"{typo}\ndas_ms"))
    assert (settings, [mistake[:7] for mistake in mistakes]) == (EXPECTED, ["line 2:"])


@pytest.mark.parametrize("header", ["[handlng]", "[handling", "[[handling]]"])
def test_a_typo_in_a_header_costs_nothing(header):
    settings, mistakes = parse(CLEAN.replace("[handling]", header))
    assert (settings, len(mistakes)) == (EXPECTED, 1)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (CLEAN.replace('["left"]', '[\n"left",\n]\nright "d"'), 11),
        (CLEAN.replace("hold", 'right =\n["d"]\nhold'), 8),
        (CLEAN.replace("[handling]", "[handling] arr_ms = 1"), 1),
    ],
)
def test_a_mistake_spares_its_neighbours(text, line):
    settings, (mistake,) = parse(text)
    assert settings == EXPECTED
    assert mistake.startswith(f"line {line}:")


def test_settings_under_an_unknown_header_are_skipped():
    settings, mistakes = parse("[old]\narr_ms = 1\ndas_ms = 2\n" + CLEAN)
    assert (settings, len(mistakes)) == (EXPECTED, 1)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace('["left"]', '[  # mine [really]\n  "left",\n]'),
        'handling.das_ms = 120\ndisplay = {ghost = false}\n["keys"]\n"hold" = """\nleft"""',
    ],
)
def test_long_lists_dotted_keys_and_inline_tables_are_read(text):
    assert parse(text) == (EXPECTED, ())


def test_a_file_of_something_else_is_given_up_on():
    mistakes = parse("a.b.c = 1\n" * 5000).mistakes
    assert len(mistakes) == 21
    assert "rest was not read" in mistakes[-1]


@settings(max_examples=300)
@given(st.integers(0, len(CLEAN)), st.text("[]{}=\"'.,#\n\\ 1a", max_size=5) | st.text(max_size=3))
def test_any_typo_gives_settings_or_a_line_number(offset, typo):
    text = CLEAN[:offset] + typo + CLEAN[offset:]
    settings, mistakes = parse(text)
    assert all(mistake.startswith("line ") for mistake in mistakes)
    if not mistakes:
        changed = replace(settings, arr_ms=5)
        assert parse(writing.update_text(text, settings, changed)) == (changed, ())


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_binds_every_command_with_no_clash(preset):
    keys = [key for command in COMMANDS for key in PRESETS[preset][command]]
    assert len(keys) == len(set(keys)) >= len(COMMANDS)


def test_a_players_key_is_taken_from_the_preset():
    assert parse('[keys]\nleft = "x"').settings.keys["rotate"] == ("up",)


def test_the_template_and_the_listing_read_back():
    assert parse(writing.make_template()).settings == Settings()
    assert parse(writing.format_settings(EXPECTED)).settings.keys == EXPECTED.keys


def test_saving_keeps_comments_spelling_and_line_ends(path):
    path.write_bytes(b"# mine\r\n[Handling]\r\nDAS_MS = 120  # fast\r\n")
    old = load_without_mistakes(path)
    new = replace(old, das_ms=90, ghost=False).with_keys("hold", ("x", ","))
    settings_file.save(path, old, new)
    assert path.read_bytes().startswith(b"# mine\r\n[Handling]\r\nDAS_MS = 90  # fast\r\n")
    assert load_without_mistakes(path) == new


def test_saving_keeps_what_was_edited_in_the_file_meanwhile(path):
    path.write_text("[handling]\narr_ms = 0\n")
    settings_file.save(path, Settings(), Settings(das_ms=90))
    assert load_without_mistakes(path) == Settings(das_ms=90, arr_ms=0)


def test_saving_keeps_a_short_name(path):
    path.write_text('[handling]\ndas = "7f"  # mine\nsdf = 6\n')
    old = load_without_mistakes(path)
    new = replace(old, das_ms=90, soft_drop_factor=41)
    settings_file.save(path, old, new)
    assert load_without_mistakes(path) == new
    assert 'das = "90ms"  # mine' in path.read_text()


def test_games_that_each_change_a_setting_at_once_keep_them_all(path):
    old = Settings()
    changes = [replace(old, das_ms=90), replace(old, ghost=False), replace(old, previews=2)]
    changes += [old.with_keys("hold", ("c", "m")), old.with_keys("left", ("j",))]
    changes += [old.with_keys("hold", ("c", "v"))]
    with ThreadPoolExecutor(len(changes)) as pool:
        list(pool.map(lambda new: settings_file.save(path, old, new), changes))
    kept = load_without_mistakes(path)
    assert (kept.das_ms, kept.ghost, kept.previews) == (90, False, 2)
    assert (sorted(kept.keys["hold"]), kept.keys["left"]) == (["c", "m", "v"], ("j",))
    assert {file.name for file in path.parent.glob(".*")} <= {".config.lock"}


def test_a_lock_that_a_killed_game_left_is_not_in_the_way(path):
    path.with_name(".config.toml.lock").mkdir()  # the lock of earlier releases
    code = "import filelock, os, sys; lock = filelock.FileLock(sys.argv[1]); lock.acquire(); "
    code += "os._exit(0)"
    subprocess.run([sys.executable, "-c", code, path.with_name(".config.lock")], check=True)
    settings_file.save(path, Settings(), Settings(das_ms=90))
    assert load_without_mistakes(path).das_ms == 90


def test_a_file_that_stays_locked_is_reported_and_left_alone(path, monkeypatch):
    monkeypatch.setattr(settings_file, "_LOCK_TIMEOUT_SECONDS", 0)
    path.write_text(CLEAN)
    with FileLock(path.with_name(".config.lock")), pytest.raises(ValueError, match="has locked it"):
        settings_file.save(path, EXPECTED, replace(EXPECTED, das_ms=90))
    assert path.read_text() == CLEAN


def test_reading_a_plain_file_imports_nothing_that_only_writing_needs(path):
    path.write_text(writing.make_template())
    code = "import pathlib, sys; from tetris_tui.settings import file; "
    code += "file.load(pathlib.Path(sys.argv[1])); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code, path], text=True).split()
    assert "tomllib" in modules
    assert {"tomlkit", "filelock", "msgspec"}.isdisjoint(modules)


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
