"""The records, the replay viewer and the review."""

import re
from pathlib import Path

from textual import events

from tests.support.games import topped_out
from tests.support.outside import as_file, ttrm
from tests.support.sessions import new_player
from tests.ui.driving import running
from tetris_tui.formats import any_replay
from tetris_tui.formats.replay.replay_text import read
from tetris_tui.storage import games, places
from tetris_tui.storage.database import Database
from tetris_tui.storage.records import GameEntry
from tetris_tui.ui.destinations import ToRecords, ToReplay, ToRounds
from tetris_tui.ui.drawing.glyphs import _PATTERNS as PATTERNS
from tetris_tui.ui.messages import Go
from tetris_tui.ui.text.readouts import outline
from tetris_tui.ui.widgets.seek_bar import SeekBar

REPLAY = topped_out()  # a piece a second


def viewer():
    return running(Go(ToReplay(REPLAY)))


async def test_the_viewer_seeks_steps_changes_speed_and_hands_over():
    async with viewer() as ui:
        view = ui.app.screen.view
        await ui.press("up up up up")
        ui.app.player.time_source.seconds += 0.5
        await ui.until(lambda: view.game.tally.pieces == 4)
        await ui.press("space right left , , .")
        assert view.game.now == 3_000_000
        await ui.press("t")
        assert ui.app.game.tally.pieces == 3
        assert ui.app.status.is_paused


async def test_on_a_server_the_bar_moves_by_whole_seconds_until_a_pause(monkeypatch):
    async with viewer() as ui:
        monkeypatch.setattr(type(ui.app.player), "is_remote", True)
        screen = ui.app.screen
        length = REPLAY.result.time
        await ui.until(lambda: screen.is_playing)
        screen.time = 1_500_000
        assert screen.query_one(SeekBar).share == 1_000_000 / length
        await ui.press("space")
        assert screen.query_one(SeekBar).share == 1_500_000 / length


async def test_the_bar_is_dragged_and_the_wheel_steps():
    async with viewer() as ui:
        view = ui.app.screen.view
        bar = ui.app.screen.query_one(SeekBar).region
        await ui.mouse(events.MouseDown, bar.x + 5, bar.y)
        assert view.game.now == round(REPLAY.result.time * 5 / (bar.width - 1))
        await ui.mouse(events.MouseMove, 79, 3)
        assert view.game.is_over
        await ui.mouse(events.MouseUp, 79, 3)
        await ui.mouse(events.MouseScrollUp, 40, 10)
        assert view.game.tally.pieces == REPLAY.result.pieces - 1


async def test_a_review_leads_into_practice_with_the_better_spot_and_back():
    async with viewer() as ui:
        await ui.press("v")
        await ui.until("The fall")
        await ui.press("down")
        screen = ui.app.screen
        turn = screen.review.turns[screen.at]
        verdict = screen.review.verdicts[screen.at]
        await ui.press("enter h")
        game = ui.app.game
        before = turn.game
        assert game.board == before.board
        assert game.piece == before.piece
        assert game.previews == before.previews
        await ui.until(lambda: outline(ui.app.status.state))
        assert outline(ui.app.status.state) == verdict.better[0].cells
        await ui.press("q")
        assert ui.app.screen == screen
        assert ui.app.session is None
        assert "BETTER" in ui.text


async def test_a_review_steps_through_every_piece_and_crops_none():
    async with running(Go(ToReplay(REPLAY)), look="patterns") as ui:
        await ui.press("v")
        await ui.until("The fall")
        await ui.press("left")
        last = ui.app.screen.review.turns[-1]
        assert f"Piece {last.number} at" in ui.text
        played = "".join(line[34:57] for line in ui.text.splitlines()[1:-1])
        assert played.count(PATTERNS[last.lock.piece.kind]) == 4
        await ui.press("right right space")
        assert "Piece 1 at" in ui.text
        assert "PLAYED +1" in ui.text


async def test_a_match_is_summed_up():
    async with running(Go(ToRounds(any_replay.read(as_file(ttrm()))))) as ui:
        await ui.press("m")
        await ui.until("Accuracy ")
        await ui.until(lambda: "Reviewing" not in ui.text and ui.app.screen._table.row_count == 2)
        await ui.press("down enter")
        assert await ui.until("REVIEW  accuracy")


async def test_a_cancelled_review_lets_its_bot_go():
    async with viewer() as ui:
        await ui.press("v escape")
        assert await ui.until(lambda: not ui.app.player.bot_pool.hired)


async def test_records_go_from_table_to_table_and_a_click_shows_a_replay():
    player = new_player()
    for replay in (topped_out("ultra"), REPLAY):
        player.storage.games.keep(GameEntry(replay, replay.setup.category, True))
    async with running(Go(ToRecords()), player) as ui:
        assert "Marathon, level 1" in ui.text
        await ui.press("right")
        assert "Marathon" not in ui.text
        await ui.click("▼")
        await ui.click("Latest games")
        assert "2 games" in ui.text
        await ui.click("Ultra")
        assert "ULTRA REPLAY" in ui.text


async def test_empty_records_offer_no_keys_that_do_nothing():
    async with running(Go(ToRecords())) as ui:
        assert "Latest games" in ui.text
        assert "No games yet" in ui.text
        assert ui.footer.split() == ["?", "help", "Esc", "back"]


async def test_records_measure_older_games_and_count_todays():
    Database(places.database_file(), print).write(
        lambda db: games.insert(db, "", GameEntry(REPLAY, REPLAY.setup.category, True))
    )
    async with running(Go(ToRecords()), size=(120, 35)) as ui:
        await ui.until(lambda: "No game has this figure" not in ui.text)
        assert re.search(r"Attempts +1 .*\n.*Finished +0, 0%", ui.text)
        await ui.press("c c")
        assert ui.text.count("Keys a piece") == 2


async def test_a_replay_shows_the_figures_and_effects_of_any_moment_however_it_is_reached():
    replay = read((Path(__file__).parents[1] / "cases/replays/sprint.replay").read_bytes())
    async with running(Go(ToReplay(replay))) as ui:
        await ui.press("space home" + " ." * 16)
        forwards = ui.app.export_screenshot()
        await ui.press("end home" + " ." * 20 + " ," * 4)
        assert ui.app.export_screenshot() == forwards
        assert "KPP" in ui.text
