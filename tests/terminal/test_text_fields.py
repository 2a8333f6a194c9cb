"""A text field asks the terminal for plain text, which iTerm2's input methods need."""

import pytest

from tests.support.sessions import COUNTDOWN, columns
from tests.support.wired import KITTY, wired
from tests.terminal.habits import csi
from tests.ui.driving import playing
from tetris_tui.terminal import modes
from tetris_tui.terminal.console_input import ConsoleInput
from tetris_tui.ui.messages import SettingsChanged

# The flags are those of the kitty keyboard protocol. 8 reports all keys, and 2 their releases.
TO_TEXT = b"\x1b[=5u"
TO_GAME = b"\x1b[=31u"
TEXT_ANSWER = csi("?5u")
OPEN_QUEUE = csi("110;;110u", "110;1:3u")


def is_asked_for_text(ui):
    return ui.wire.output.rfind(TO_TEXT) > ui.wire.output.rfind(TO_GAME)


async def test_a_field_takes_an_input_methods_text_and_then_keys_are_held_again():
    async with wired(playing("practice", "O")) as ui:
        await ui.send(KITTY)
        assert not is_asked_for_text(ui)
        await ui.send(OPEN_QUEUE)
        assert is_asked_for_text(ui)
        await ui.send(TEXT_ANSWER, "日本", 0.03, " ", 0.03, " ", 0.03, " ", "語")
        assert ui.app.focused.value.endswith("日本   語")
        assert ui.app.reports_releases
        await ui.send(csi("27u"))
        assert not is_asked_for_text(ui)
        await ui.send(KITTY, COUNTDOWN, csi("D"), 1.0)
        assert columns(ui.app.game) == [0, 1]


async def test_no_key_sticks_whose_release_is_lost_in_the_change():
    async with wired(playing("practice", "O")) as ui:
        await ui.send(KITTY, csi("57441;2u", "110:78;2;78u"), TEXT_ANSWER)
        assert not ui.app.input_queue.keys_down
        # Over a slow link, this Left is sent before the terminal hears that the field has closed.
        await ui.send(csi("27u"), csi("D"), KITTY, COUNTDOWN, 1.0)
        assert not ui.app.input_queue.keys_down
        assert columns(ui.app.game)[0] >= 3


async def test_a_held_enter_is_waited_out_because_its_repeats_would_submit_the_field():
    async with wired(playing("practice", "O")) as ui:
        ui.app.player.settings = ui.app.player.settings.with_keys("queue", ("enter",))
        ui.app.post_message(SettingsChanged())
        await ui.send(KITTY, 0.1, csi("13u"), 0.5, csi("13;1:2u"))
        assert (ui.app.is_typing, is_asked_for_text(ui)) == (True, False)
        await ui.send(csi("13;1:3u"))
        assert is_asked_for_text(ui)


async def test_leaving_from_a_field_restores_the_terminal_and_coming_back_asks_again():
    async with wired(playing("practice", "O")) as ui:
        await ui.send(KITTY, OPEN_QUEUE, TEXT_ANSWER)
        ui.wire.driver.stop_application_mode()
        assert ui.wire.is_restored
        ui.wire.driver.start_application_mode()
        await ui.send(KITTY)
        assert ui.wire.output.rfind(TO_TEXT) > ui.wire.output.rfind(b"\x1b[>31u")
    assert ui.wire.is_restored
    assert ui.wire.output.rfind(b"\x1b[<u") > ui.wire.output.rfind(b"\x1b[=")


@pytest.mark.parametrize(("answer", "held_keys"), [("", "auto"), ("", "on"), (KITTY, "off")])
async def test_a_terminal_without_the_protocol_is_sent_no_flags(answer, held_keys):
    async with wired(playing("practice", "O"), held_keys=held_keys) as ui:
        await ui.send(answer, "n")
        assert ui.app.is_typing
    assert b"\x1b[=" not in ui.wire.output


def test_a_windows_console_is_sent_no_flags():
    output, _ = ConsoleInput().take_requests(modes.KEYS_AS_TEXT + modes.KEYS_AS_EVENTS)
    assert output == ""
