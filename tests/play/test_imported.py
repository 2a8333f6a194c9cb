"""Watching another game's replay, and taking it over."""

from itertools import islice
from pathlib import Path

import pytest

from tests.support.outside import AFTER_ONE_LINE, as_file, key, ttr, ttrm
from tests.support.sessions import COUNTDOWN, continue_saved_game, open_session, press, wait
from tetris_tui.formats import any_replay
from tetris_tui.formats.fumen import games
from tetris_tui.formats.replay import replay_text
from tetris_tui.formats.replay.values import Result
from tetris_tui.play.config import GameConfig
from tetris_tui.play.playback import Playback
from tetris_tui.training.meter import measure

FRAME = 16_667


def first_round(content):
    return any_replay.read(as_file(content))[0]


def test_seeking_stepping_figures_and_fumen():
    played = first_round(ttrm())
    playback = Playback(played)
    own, other = playback.at(20 * FRAME)
    assert (own.piece.cells & {(0, 20)}, other.incoming_rows) == ({(0, 20)}, 2)
    assert playback.next_piece(26 * FRAME) == pytest.approx(35 * FRAME, abs=20)
    counts, _ = playback.counts_after(4)
    assert (counts.keys, counts.kinds) == (10, (1, 1, 0, 0, 0, 1, 1))
    assert [page.piece.kind for page in games.pages_of_replay(played)] == list("OJIL")


async def test_a_round_that_is_taken_over_goes_on_and_can_be_saved():
    so_far = Playback(first_round(ttrm())).until(80 * FRAME)
    session = await open_session(GameConfig.taking_over(so_far.setup), so_far=so_far)
    game = session.game
    assert (list(game.board.rows[::-1]), game.piece.kind, game.lines) == (AFTER_ONE_LINE, "S", 1)
    assert (game.rules.name, game.previews[:2], game.now // FRAME) == ("league", "TZ", 80)
    assert session.status.counts.keys == 10
    session.resume()
    wait(session, COUNTDOWN + 0.1)
    press(session, "hard_drop")
    session.close()

    again = await continue_saved_game(session.player)
    assert (again.game.board, again.game.tally.pieces) == (session.game.board, 5)
    again.close()


def test_a_replay_that_starts_from_a_position_keeps_its_result():
    text = (Path(__file__).parents[1] / "cases" / "replays" / "format-3.replay").read_text()
    replay = replay_text.read(text.encode())
    assert replay_text.write(replay) == text
    assert [Result.of(replay.final(seat)) for seat in (0, 1)] == [
        track.result for track in replay.tracks
    ]
    playback = Playback(replay)
    assert list(playback.at(0)[0].board.rows[::-1]) == AFTER_ONE_LINE
    assert measure(replay)[0].pieces == replay.result.pieces


def test_both_sides_keep_the_files_pieces_long_after_it_has_ended():
    played = first_round(ttrm())
    own, other = (track.position.queue for track in Playback(played).until(80 * FRAME).tracks)
    assert other[3:] == own == "".join(islice(played.runs[0].bags(), (len(own) + 4) // 7))[4:]
    assert len(own) > 1000


def test_a_blitz_is_taken_over_at_its_level():
    assert Playback(first_round(ttr(levels=True, startinglevel=3))).until(0).start().level == 3


def test_a_taller_well_is_taken_over_while_its_stack_fits_ours():
    drops = [event for frame in range(1, 60, 3) for event in key(frame, "hardDrop")]
    playback = Playback(first_round(ttr(drops, boardheight=50)))
    assert playback.until(0).start().piece.bottom == 21
    with pytest.raises(ValueError, match="does not fit"):
        playback.until(70 * FRAME)
