"""Practice: undo, queues, fumens and hints; and the finesse drill."""

from tests.support.sessions import (
    TETRIS_READY,
    config_of,
    continue_saved_game,
    eventually,
    kept_games,
    open_session,
    press,
    top_out,
    wait,
)
from tetris_tui import Action
from tetris_tui.formats.fumen.codec import Page, encode
from tetris_tui.formats.replay.values import Result
from tetris_tui.play.controls import TAPS
from tetris_tui.training.finesse import shortest_keys


async def open_practice(*args, **options):
    return await open_session(config_of("practice", *args, **options))


async def test_there_is_no_gravity_and_undo_and_redo_go_by_piece():
    session = await open_practice("OIT")
    wait(session, 100)
    press(session, "hard_drop")
    one = session.game.board
    press(session, "hold left hard_drop")
    two = session.game.board
    session.undo()
    assert (session.game.board, session.game.piece.kind, session.game.hold) == (one, "I", None)
    for step in (session.undo,) * 2 + (session.redo,) * 3:
        step()
    assert session.game.board == two
    session.undo()
    press(session, "right hard_drop")
    session.redo()
    replay = session.entry_of(session.run).replay
    assert replay.result.pieces == 2
    assert Result.of(replay.final()) == replay.result


async def test_a_new_piece_after_two_undos_leaves_nothing_to_redo():
    session = await open_practice("OOO")
    press(session, "hard_drop hard_drop")
    session.undo()
    session.undo()
    press(session, "left hard_drop")
    session.redo()
    assert session.game.board.rows == (
        "...OO.....",
        "...OO.....",
    )


async def test_a_top_out_can_be_undone_and_is_never_ranked():
    session = await open_practice("O" * 12, is_fair=True)
    top_out(session)
    session.undo()
    assert not session.game.is_over
    top_out(session)
    session.close()
    assert [game.merit for game in await kept_games(session.player)] == [None]


async def test_undo_takes_back_a_hold_a_new_queue_and_a_restart():
    session = await open_practice("OI")
    press(session, "hard_drop")
    session.restart()
    session.choose_queue("T")
    press(session, "hold")
    seen = []
    for _ in range(3):
        session.undo()
        seen.append((session.game.piece.kind, session.game.tally.pieces))
    assert seen == [("T", 0), ("O", 0), ("I", 1)]


async def test_the_last_board_that_was_played_is_saved():
    session = await open_practice("OI")
    press(session, "hard_drop")
    session.restart()
    session.close()
    assert (await continue_saved_game(session.player)).game.tally.pieces == 1


async def test_a_saved_game_keeps_all_the_pages_of_its_fumen():
    session = await open_practice()
    await session.open_fumen("v115@vhGWSJSwBXmBUoBVhBZnBTpB")
    await session.turn_page(2)
    press(session, "left")
    session.close()
    again = await continue_saved_game(session.player)
    assert again.state.page == (3, 7)
    await again.turn_page(-1)
    assert (again.state.page, again.game.piece.kind) == ((2, 7), "L")


async def test_each_restart_deals_another_queue_of_the_pattern():
    session = await open_practice()
    session.choose_queue("I,[SZ]!")
    dealt = set()
    for _ in range(40):
        session.restart()
        dealt.add(session.game.piece.kind + session.game.previews[:2])
    assert dealt == {"ISZ", "IZS"}


async def test_undo_keeps_fumens_up_to_a_size():
    session = await open_practice()
    for number in range(12):
        await session.open_fumen(
            encode(Page(comment=f"{number} {page}" + "a" * 4000) for page in range(38))
        )
    for _ in range(12):
        session.undo()
    assert session.state.comment.startswith("6 ")


async def test_a_hint_outlines_the_placement_and_its_keys_follow_the_piece():
    session = await open_practice("IOOOOOO", TETRIS_READY)
    session.ask_for_hint()
    await eventually(lambda: session.state.hint.outline)
    assert session.state.hint.outline == {(9, 0), (9, 1), (9, 2), (9, 3)}
    press(session, "rotate right_wall")
    await eventually(lambda: session.state.hint.keys == (Action.HARD_DROP,))
    session.close()
    assert not session.player.bot_pool.hired


async def test_a_hint_tells_of_a_perfect_clear():
    session = await open_practice("SOOTZJL", ["XXXXXX...."] * 2)
    session.ask_for_hint()
    await eventually(lambda: session.state.hint.keys)
    session.close()
    assert session.state.hint.pieces_to_perfect_clear == 2
    assert session.state.hint.keys[0] == Action.HOLD


async def test_the_drill_deals_the_same_piece_again_after_a_fault():
    session = await open_session(config_of("finesse"))
    target = session.deck.target
    commands = {action: command for command, action in TAPS.items()}
    best = " ".join(
        commands[action]
        for action in (*shortest_keys(session.game.rules, target), Action.HARD_DROP)
    )
    press(session, f"left right {best}")
    assert "too many" in session.state.fault
    assert (session.game.piece.kind, session.state.outline) == (target.kind, target.cells)
    press(session, best)
    state = session.state
    assert (state.hits, state.misses, state.streak, state.fault) == (1, 1, 1, "")
    assert session.restart_warning
