"""Practice and the finesse drill, on the screen."""

from textual import events

from tests.support.sessions import TETRIS_READY
from tests.ui.driving import playing, running
from tetris_tui.formats import fumen

PAGES = [
    fumen.Page(("XXX....XXX",), "#Q=[S](I)TZ"),
    fumen.Page(("XX........",), "[/b] \x1b[2J stays text"),
]


async def test_a_chosen_queue_and_its_undo():
    async with running(playing("practice", "O")) as ui:
        await ui.press("n t x enter")
        assert "unknown piece 'x'" in ui.text
        await ui.press("backspace s z enter")
        assert ui.app.game.piece.kind + ui.app.game.previews[:2] == "TSZ"
        await ui.press("u")
        assert ui.app.game.piece.kind == "O"


async def test_a_hint_names_the_players_keys():
    async with running(playing("practice", "IOOOOOO", TETRIS_READY)) as ui:
        await ui.press("h")
        await ui.until("End")
        await ui.press("x shift+right")
        assert await ui.until(lambda: "End" not in ui.text)


async def test_a_pasted_fumen_is_paged_through_and_a_board_is_copied():
    async with running(playing("practice")) as ui:
        ui.app.post_message(events.Paste(fumen.link(PAGES)))
        await ui.until("1/2")
        game = ui.app.game
        assert (game.board.rows, game.hold, game.piece.kind) == (("XXX....XXX",), "S", "I")
        await ui.press("]")
        await ui.until("[/b] [2J stays")
        await ui.press("f a")
        assert fumen.decode(ui.app.clipboard)[0].field == ("XX........",)
        assert ui.app.clipboard in "".join(ui.text.split())


async def test_practices_keys_work_after_the_window_has_lost_the_focus():
    async with running(playing("practice")) as ui:
        await ui.press("space")
        ui.app.post_message(events.AppBlur())
        await ui.press("u")
        assert ui.app.game.tally.pieces == 0


async def test_sprint_counts_finesse_faults_live():
    async with running(playing("sprint", "OO")) as ui:
        await ui.wait(2)
        await ui.press("left right space")
        assert "FINESSE   0%" in ui.text


async def test_a_top_out_in_practice_says_how_to_go_on_and_lists_no_moves():
    async with running(playing("practice")) as ui:
        await ui.press("space " * 20)
        assert "U undo" in ui.text
        assert "R restart" in ui.text
        assert not any(word in ui.footer for word in ("move", "drop", "hint"))


async def test_leaving_a_drill_that_has_a_tally_asks_first():
    async with running(playing("finesse")) as ui:
        await ui.press("space q")
        assert "Leave the drill?" in ui.text
        await ui.press("y")
        assert ui.is_on("MenuScreen")
