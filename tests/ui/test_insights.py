"""The Insights screen, and importing from Files."""

import pytest

from tests.support.joined import JoinedServer
from tests.support.lobby import FakeServer
from tests.support.outside import as_file, ttr, ttrm
from tests.support.seasons import make_games, player_with_a_season, store_games
from tests.support.sessions import new_player
from tests.ui.driving import running
from tetris_tui.coach.insights.season import SummedGame
from tetris_tui.coach.insights.skills import SKILLS, Assessment, SkillGap
from tetris_tui.coach.insights.summary import GameSummary
from tetris_tui.engine.actions import SECOND
from tetris_tui.play.seasons import GameSource
from tetris_tui.ui.destinations import ToInsights, ToMenu
from tetris_tui.ui.messages import Go


async def test_from_nothing_through_an_import_to_my_figures(tmp_path, monkeypatch):
    (tmp_path / "match.ttrm").write_bytes(as_file(ttrm()))
    (tmp_path / "[b]wide.ttr").write_bytes(as_file(ttr(boardwidth=4)))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    async with running() as ui:
        await ui.click("Insights")
        await ui.until("Press I to import")
        await ui.press("i")
        await ui.until("match.ttrm")
        await ui.press("a")
        await ui.until("it has boardwidth")
        assert "Imported 1 file; 1 refused." in ui.text
        await ui.press("enter")
        await ui.until("Which player are you?")
        await ui.press("down enter")
        await ui.until("bo  0-1 in matches, 0-2 in rounds")
        await ui.until("Too few games")

        await ui.press("i")
        await ui.click("match.ttrm")
        await ui.until("Following bo")


async def test_a_weakness_leads_to_its_positions_and_to_its_drill():
    async with running(Go(ToInsights()), player_with_a_season()) as ui:
        await ui.until("of your T pieces")
        await ui.click("piece 3")
        await ui.until(lambda: ui.is_on("ReviewScreen") and ui.app.screen.at == 2)
        await ui.press("escape d")
        await ui.until(lambda: ui.is_on("PlayScreen"))
        setup = ui.app.session.config.setup
        assert (setup.mode, setup.option("rules")) == ("tspin", "league")
        await ui.press("q")
        await ui.until(lambda: ui.is_on("InsightsScreen"))


async def test_a_row_leads_to_its_rounds_and_a_round_to_its_replay():
    async with running(Go(ToInsights()), player_with_a_season()) as ui:
        await ui.until("of your T pieces")
        await ui.click("Opponents")
        await ui.click("[b]di")
        await ui.until("Against [b]di: 8-0 in rounds")
        await ui.press("enter")
        await ui.until("ann ★1")


async def test_every_page_shows_and_b_plays_the_bot_most_like_my_opponents():
    async with running(Go(ToInsights()), player_with_a_season(), size=(160, 44)) as ui:
        await ui.until("Against your opponents")
        for words in ("Cheese index", "DT Cannon", "Where the well is", "Cheese spike", "cy"):
            await ui.press("right")
            await ui.until(words)
        await ui.press("right")
        await ui.until("An estimate from published averages")
        await ui.until("Most like your opponents")
        (row,) = (line for line in ui.text.splitlines() if "Most like" in line)
        await ui.press("b")
        await ui.until(lambda: ui.is_on("PlayScreen"))
        assert ui.app.session.config.setup.option("level") == int(row.split()[1])


async def test_reviews_fill_in_behind_the_figures_and_can_be_stopped():
    store_games(make_games(2), is_reviewed=False)
    async with running(Go(ToInsights())) as ui:
        await ui.until("Too few games")
        await ui.press("r")
        await ui.until("Reviewed 0%")
        assert not ui.app.player.bot_pool.hired
        await ui.press("r")
        await ui.until("Accuracy")


async def test_a_game_is_removed_once_the_question_is_answered():
    store_games(make_games(6))
    async with running(Go(ToInsights())) as ui:
        await ui.until("8-4 in rounds")
        await ui.press("left")
        await ui.until("newest first")
        await ui.press("delete enter")
        assert len(await ui.app.player.storage.imports.summaries()) == 6
        await ui.press("delete y")
        await ui.until("6-4 in rounds")


async def test_the_menu_gives_the_rank_of_the_bots_level():
    async with running(Go(ToMenu("versus"))) as ui:
        await ui.press("left left")
        await ui.until("about D")
        await ui.press("right " * 9)
        await ui.until("about X+")


async def test_a_player_on_a_server_cannot_import():
    store_games(make_games(6))
    (ann,) = FakeServer().connect("ann")
    async with running(Go(ToInsights()), ann) as ui:
        await ui.until("There are no matches played here yet")
        await ui.press("i")
        assert ui.is_on("InsightsScreen")
        assert "import" not in ui.text


@pytest.fixture
async def server():
    server = JoinedServer()
    yield server
    await server.close()


async def test_a_player_who_has_joined_a_server_from_home_can_import(server, tmp_path, monkeypatch):
    (tmp_path / "match.ttrm").write_bytes(as_file(ttrm()))
    monkeypatch.chdir(tmp_path)
    guest = await server.join("ann")
    async with running(Go(ToInsights()), guest.player) as ui:
        await ui.until("Press I to import")
        await ui.press("i")
        await ui.until("match.ttrm")
        await ui.press("a")
        await ui.until("Imported 1 file")


async def test_an_import_tells_the_menu_what_to_work_on(tmp_path, monkeypatch):
    (tmp_path / "match.ttrm").write_bytes(as_file(ttrm()))
    monkeypatch.chdir(tmp_path)
    async with running(Go(ToMenu(row="files")), player_with_a_season()) as ui:
        assert "T-spins" not in ui.text
        await ui.press("enter")
        await ui.until("match.ttrm")
        await ui.press("a")
        await ui.until("Imported 1 file")
        await ui.app.workers.wait_for_complete()
        await ui.press("escape escape")
        await ui.until(lambda: ui.is_on("MenuScreen") and "T-spins" in ui.text)


async def test_going_back_after_an_import_shows_it_and_asks_who_i_am(tmp_path, monkeypatch):
    (tmp_path / "match.ttrm").write_bytes(as_file(ttrm()))
    monkeypatch.chdir(tmp_path)
    async with running(Go(ToInsights(GameSource.BOTS))) as ui:
        await ui.until("Press I to import")
        await ui.press("i")
        await ui.until("match.ttrm")
        await ui.press("a")
        await ui.until("Imported 1 file")
        await ui.press("escape escape")
        await ui.until("Which player are you?")
        await ui.press("escape l")
        await ui.until("Latest 50 imported")
        assert ui.is_on("InsightsScreen")


async def test_my_name_is_asked_for_only_among_imported_games():
    async with running(Go(ToInsights(GameSource.BOTS)), player_with_a_season()) as ui:
        await ui.until("There are no matches against bots yet")
        await ui.press("m")
        assert ui.is_on("InsightsScreen")


async def test_with_no_games_the_ranks_page_has_no_empty_chart():
    async with running(Go(ToInsights())) as ui:
        await ui.until("Press I to import")
        await ui.click("Ranks")
        await ui.until("The bot's levels")
        assert "your figures" not in ui.text


@pytest.mark.parametrize("skill", SKILLS, ids=lambda skill: skill.name)
async def test_each_weakness_starts_its_drill(skill, monkeypatch):
    assessment = Assessment([SkillGap(skill, 1, 2, score=-0.5, is_clear=True)])
    monkeypatch.setattr("tetris_tui.ui.screens.coach.insights.assess", lambda _: assessment)
    async with running(Go(ToInsights()), player_with_a_season()) as ui:
        await ui.until(f"D: play {skill.drill}")
        await ui.press("d")
        await ui.until(lambda: ui.is_on("PlayScreen"))
        assert ui.app.session.run.config.setup.mode == skill.drill


def player_among_long_names():
    """Return a player with two imports, where each name has the 16 letters that TETR.IO allows."""
    games = make_games(6, t_rate=0.15) + make_games(6, 2, batch=2, t_rate=0.15)
    for game in games:
        names = ["kazu_the_stacker", "mino-muncher_420"]
        for sides in game.summary.rounds:
            for side in sides:
                side.name = names[0] if side.name == "ann" else names[1]
        game.summary.names = names
    store_games(games)
    player = new_player()
    player.storage.imports.set_my_names(names[:1])
    return player


async def test_long_names_cut_no_number_short():
    async with running(Go(ToInsights(last=50)), player_among_long_names()) as ui:
        await ui.until("of your T pieces")
        assert "16-8 in rounds" in ui.text
        await ui.press("enter")
        await ui.until("mino-muncher_420      1  lost: pressure")
        await ui.press("escape")
        await ui.pilot.resize_terminal(160, 44)
        await ui.until(lambda: ui.text.count("mino-muncher_420, piece 3") == 5)
        assert "kazu_the_stacker  4-0 in matches" in ui.text


@pytest.mark.parametrize("width", [80, 112, 120, 160])
async def test_a_tall_window_shows_whether_each_of_the_four_findings_has_moved(width):
    async with running(Go(ToInsights()), player_among_long_names(), size=(width, 36)) as ui:
        await ui.until(lambda: ui.text.count("in the latest 6 matches") == 4)


async def test_a_charts_labels_are_whole_in_the_smallest_window():
    async with running(Go(ToInsights()), player_with_a_season()) as ui:
        await ui.until("of your T pieces")
        await ui.click("Endings")
        await ui.until("rounds won")
        upper, lower = (line.strip("│").split() for line in ui.text.splitlines()[-4:-2])
        assert upper == ["Surge", "Surge", "Cheese", "Spike", "Cheese", "Pressure", "Gave", "up"]
        assert lower == ["conflict", "spike", "spike", "pressure"]


async def test_games_without_a_round_of_mine_can_be_told_apart():
    sprint = GameSummary(1, "Jstris sprint", [], [], sprint_time=28 * SECOND)
    others = GameSummary(1, "TETR.IO versus", ["eve", "flo"], [])
    store_games([SummedGame(each.title, 1, 1, each) for each in (sprint, others)] + make_games(2))
    async with running(Go(ToInsights())) as ui:
        await ui.until("Too few games")
        await ui.press("left")
        await ui.until("Jstris sprint, 0:28.00")
        assert "eve v flo" in ui.text
