"""The editor loses no drawing, and its solutions lead on into practice."""

import pytest
from textual import events

from tests.support.sessions import new_player
from tests.ui.driving import playing, running
from tetris_tui.formats import fumen
from tetris_tui.formats.diagram import Diagram
from tetris_tui.ui.destinations import ToEditor
from tetris_tui.ui.messages import Go
from tetris_tui.ui.screens.training.editor import EditorScreen

DRAWN = ("X.........",)
OTHER = fumen.encode([fumen.Page(("XXXXXXXX..",) * 2, "2 -p *p2 -H avoid")])


def editing(diagram):
    return Go(ToEditor(diagram, "modern"))


@pytest.mark.parametrize(
    ("opening", "keys"), [(editing(Diagram()), "space"), (playing("practice"), "e space")]
)
async def test_leaving_practice_goes_back_to_the_drawing(opening, keys):
    async with running(opening) as ui:
        await ui.press(f"{keys} enter")
        await ui.until(lambda: ui.is_on("PlayScreen"))
        await ui.press("space r q")
        await ui.until(lambda: ui.is_on("EditorScreen"))
        assert ui.app.screen.diagram.board == DRAWN
        await ui.press("q")
        await ui.until("Leave the editor?")
        await ui.press("y")
        await ui.until(lambda: ui.is_on("MenuScreen"))


async def test_each_key_that_takes_something_away_says_how_to_undo_it():
    drawn = Diagram(("XX........",) * 2, "", "TSZ")
    async with running(editing(drawn)) as ui:
        editor = ui.app.screen
        destructive = []
        for binding in EditorScreen.BINDINGS:
            if binding.action not in ("play", "back", "help", "count", "redo"):
                await ui.press(binding.key)
                if ui.app.screen is not editor:
                    await ui.press("enter" if binding.action == "queue" else "escape")
                if len(editor.diagram.board) < 2 or not editor.diagram.queue:
                    assert "U undoes that." in ui.text, binding
                    destructive.append(binding.action)
                if editor.diagram != drawn:
                    await ui.press("u")
                assert editor.diagram == drawn
        assert destructive == ["sink", "clear"]


async def test_the_queue_prompt_opens_with_the_queue():
    async with running(editing(Diagram(queue="TSZ"))) as ui:
        await ui.press("n end i enter")
        assert ui.app.screen.diagram.queue == "TSZI"
        await ui.press("n backspace enter")
        await ui.until("U undoes that.")


async def test_a_cleared_drawing_is_not_left_without_a_question():
    async with running(editing(Diagram())) as ui:
        await ui.press("space c q")
        assert await ui.until("Leave the editor?")


async def test_a_paste_asks_before_it_replaces_a_drawing_and_its_comment_is_followed():
    async with running(editing(Diagram())) as ui:
        await ui.press("space")
        for answer, rows in (("enter", 1), ("y", 2)):
            ui.app.post_message(events.Paste(OTHER))
            await ui.until("Open another position?")
            await ui.press(answer)
            assert len(ui.app.screen.diagram.board) == rows
        await ui.press("p")
        await ui.until("6 of 42")


async def test_a_drawing_whose_saved_copy_is_deleted_is_unsaved_again():
    async with running(editing(Diagram()), new_player()) as ui:
        await ui.press("space w a enter")
        await ui.until("Saved as a.")
        await ui.press("b delete y")
        await ui.until(lambda: ui.is_on("EditorScreen"))
        await ui.press("q")
        assert await ui.until("Leave the editor?")


@pytest.mark.parametrize(
    ("keys", "kept"),
    [
        ("space", {"Unsaved 2": DRAWN}),
        ("space q", {"Unsaved 2": DRAWN}),
        ("space w a enter", {"a": DRAWN}),
        ("space q y", {}),
        ("", {}),
    ],
    ids=["unsaved", "under the question", "saved", "given up", "untouched"],
)
async def test_ctrl_c_keeps_a_drawing_that_would_be_lost(keys, kept):
    player = new_player()
    await player.storage.positions.save("Unsaved 1", OTHER)
    async with running(editing(Diagram()), player) as ui:
        for key in [*keys.split(), "ctrl+c"]:
            await ui.press(key)
    saved = await player.storage.positions.all()
    assert saved.pop("Unsaved 1") == OTHER
    assert {name: fumen.decode(text)[0].field for name, text in saved.items()} == kept


async def test_a_solution_is_shown_and_hints_follow_it():
    async with running(editing(Diagram(("XXX.......",) * 4, "", "LJOTZSI"))) as ui:
        await ui.press("p")
        await ui.until("Solved 1 of 1")
        shown = dict(ui.app.screen.query_one("BoardEditor").solution)
        assert sorted(shown.values()) == sorted("LJOTZSI" * 4)
        await ui.press("enter")
        await ui.until(lambda: ui.is_on("PlayScreen"))
        for left in range(7, 0, -1):
            await ui.press("h")
            await ui.until(lambda: (hint := ui.app.status.state.hint) and hint.keys)
            keys, outline, pieces_to_clear = ui.app.status.state.hint
            assert pieces_to_clear == left
            if not ui.app.game.lines:
                assert len({shown[cell] for cell in outline}) == 1
            for key in keys:
                ui.app.session.apply(key)
        assert ui.app.game.last_lock.clear.perfect
