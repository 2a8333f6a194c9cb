"""A match under custom rules, between joined players."""

from tests.support.sessions import press


async def test_both_sides_play_by_the_rooms_rules(server):
    ann, bo = await server.join("ann"), await server.join("bo")
    anns, bos = await server.start_match(ann, bo, custom_rules="width=4 height=40 gravity=0.5")
    press(anns, "rotate hard_drop")
    await server.wait(0.5)
    (seen_by_bo,) = bos.state.opponents
    assert (anns.game.rules.width, anns.game.rules.visible_height) == (4, 40)
    assert anns.game.board.rows
    assert seen_by_bo.game.board == anns.game.board
