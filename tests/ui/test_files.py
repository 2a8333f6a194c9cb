"""The file picker, and watching another game's replay."""

import pytest
from textual import events

from tests.support.lobby import FakeServer
from tests.support.outside import as_file, key, ttr, ttrm
from tests.ui.driving import running
from tetris_tui.formats import any_replay
from tetris_tui.ui.destinations import ToFiles, ToReplay
from tetris_tui.ui.messages import Go


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "[b]match\x1b.ttrm").write_bytes(as_file(ttrm(("[red]ann", "bo"))))
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "my notes").write_text("not one")
    monkeypatch.chdir(tmp_path)
    return tmp_path


async def test_from_the_menu_to_a_round_its_other_side_and_a_take_over(folder):
    async with running() as ui:
        await ui.click("Files")
        await ui.click("[b]match.ttrm")
        await ui.until("[red]ann  2 - 0  bo")
        await ui.press("down s enter")
        await ui.until("PLAYING")
        assert ui.text.index("bo ★0") < ui.text.index("★1")
        await ui.press("space . s")
        await ui.until(lambda: "PAUSED" in ui.text and ui.app.screen.view.caption.title != "bo")
        await ui.press("t")
        await ui.until(lambda: ui.is_on("PlayScreen"))
        assert (ui.app.game.tally.pieces, ui.app.game.rules.name) == (2, "league")


async def test_a_dropped_file_that_is_no_replay_is_named_as_such(folder):
    async with running(Go(ToFiles())) as ui:
        await ui.click("home/")
        await ui.until("my notes")
        ui.app.post_message(events.Paste(f"'{folder / 'home' / 'my notes'}' "))
        await ui.until("Not a replay")
        await ui.press("backspace")
        await ui.until("match")


async def test_a_remote_player_has_no_picker():
    (ann,) = FakeServer().connect("ann")
    async with running(player=ann) as ui:
        assert "Lobby" in ui.text
        assert "Files" not in ui.text


async def test_a_round_that_differs_is_shown_with_a_notice_and_a_tall_well_fits():
    drops = [event for frame in range(0, 60, 3) for event in key(frame, "hardDrop")]
    (played,) = any_replay.read(as_file(ttr(drops, boardheight=50)))
    async with running(Go(ToReplay(played))) as ui:
        await ui.until(lambda: any("other figures" in notice for notice in ui.notices))
        await ui.press("end")
        assert len(ui.app.screen.view.game.board.rows) == 14
        await ui.press("v")
        await ui.until("Blunder")
        await ui.press("left")
        await ui.until("PLAYED")
        await ui.press("down down")
        await ui.until("BETTER")
