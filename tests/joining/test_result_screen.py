"""The result screen of a joined player's match."""

from tests.support.sessions import press
from tests.ui.driving import running
from tetris_tui.storage.notes import Note
from tetris_tui.ui.screens.game_over import GameOver


async def test_a_match_renews_the_thing_to_work_on(server):
    ann, bo = await server.join("ann"), await server.join("bo")
    storage = ann.player.storage
    storage.notes.write(Note.TO_WORK_ON, "Digging")
    anns, _ = await server.start_match(ann, bo)
    while not anns.game.is_over:
        press(anns, "hard_drop")
        await server.wait(0.2)
    await server.wait(4)
    async with running(player=ann.player) as ui:
        await ui.app.push_screen(GameOver(ann.player, anns.result))
        await ui.settled()
        await ui.until(lambda: all(work.name != "_renew_advice" for work in ui.app.workers))
        assert (await storage.overview.load()).to_work_on == ""  # one round shows no weakness
