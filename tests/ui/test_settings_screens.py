from tests.ui.driving import new_app, playing, text_of, until
from tetris_tui.settings import file as settings_file
from tetris_tui.storage import places

TO_KEYS = ("p", "s", "enter")
BACK_TO_GAME = ("escape", "escape", "p")


def saved():
    return settings_file.load(places.config_file())


async def test_a_key_is_bound_by_pressing_it_and_applies_at_once():
    app = new_app(playing("marathon", "O"))
    async with app.run_test() as pilot:
        await pilot.press(*TO_KEYS, "enter", "comma", *BACK_TO_GAME, "comma", "left")
        assert min(x for x, _ in app.game.piece.cells) == 2
        await pilot.press("question_mark")
        assert "←, ," in text_of(app)
    assert saved().keys["left"] == ("left", ",")


async def test_a_clash_is_named_and_a_second_press_moves_the_key():
    app = new_app(playing("marathon", "O"))
    async with app.run_test() as pilot:
        await pilot.press(*TO_KEYS, "enter", "c")
        assert "C is already: Hold" in text_of(app)
        await pilot.press("c", *BACK_TO_GAME, "c")
        assert app.game.hold is None
    assert (saved().keys["left"], saved().keys["hold"]) == (("left", "c"), ())


async def test_a_typed_value_is_checked():
    app = new_app()
    async with app.run_test() as pilot:
        await pilot.press("up", "enter", "down", "down", "enter", *"9999", "enter")
        assert "from 0 to 1000" in text_of(app)
        await pilot.press("backspace", "backspace", "enter")
    assert saved().das_ms == 99


async def test_a_bad_file_is_told_of_and_left_alone():
    path = places.config_file()
    path.parent.mkdir(parents=True)
    path.write_text("[handling]\ndas_sm = [/b]\n")
    app = new_app()
    async with app.run_test(notifications=True) as pilot:
        await until(pilot, lambda: app.screen.query("Toast"))
        assert "line 2" in str(app.screen.query_one("Toast").render())
        await pilot.press("up", "enter", "down", "down", "right")
        assert app.player.settings.das_ms == 172
    assert path.read_text() == "[handling]\ndas_sm = [/b]\n"


async def test_notices_do_not_pile_up():
    app = new_app()
    async with app.run_test(notifications=True) as pilot:
        for number in range(50):
            app.tell(f"notice {number // 5}")
        await until(
            pilot, lambda: "notice 9" in [str(it.render()) for it in app.screen.query("Toast")]
        )
        assert len(app._notifications) <= 3
