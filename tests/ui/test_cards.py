"""The result card, the chat log and the editor's colours, as a player sees them."""

from tests.support.lobby import FakeServer
from tests.support.sessions import COUNTDOWN
from tests.ui.driving import playing, running
from tests.ui.scenes import SCENES
from tetris_tui.online import commands


def inside(ui, selector):
    """Return the lines of text inside a widget's border."""
    region = ui.app.screen.query_one(selector).content_region
    lines = ui.text.splitlines()[region.y : region.bottom]
    return [line[region.x : region.right].rstrip() for line in lines]


async def test_a_long_chat_line_stays_text_and_cannot_pass_for_another_players():
    ann, bo = FakeServer().connect("ann", "bo")
    async with running(SCENES["lobby"].opening, ann) as ui:
        bo.send(commands.Say(f"[/b] {'x' * 40} ann: hello"))
        await ui.until("hello")
        first, *rest = filter(None, inside(ui, "ChatLog"))
        assert first.startswith("bo: [/b]")
        assert all(line.startswith(" ") for line in rest)
        assert "".join([first, *rest]).count("x") == 40


async def test_a_result_keeps_all_its_figures_when_the_window_shrinks_and_grows():
    async with running(playing("sprint"), size=(120, 35)) as ui:
        await ui.wait(COUNTDOWN)
        await ui.press("space " * 15)
        await ui.until("CLEARS")
        await ui.pilot.resize_terminal(80, 14)
        await ui.until(lambda: "CLEARS" not in ui.text)
        for label in ("Pieces/second", "Keys/piece", "Holds", "Finesse", "Faults", "Time"):
            assert ui.text.count(label) == 1
        await ui.pilot.resize_terminal(120, 35)
        await ui.until("CLEARS")
        assert ui.text.count("Faults") == 1


async def test_clicking_a_swatch_chooses_its_colour():
    async with running(playing("practice")) as ui:
        await ui.press("e")
        await ui.until("X<")
        await ui.click("Z", after="X<")
        assert "Z<" in ui.text
        assert "X<" not in ui.text
        assert ui.app.screen.query_one("BoardEditor").colour == "Z"
