"""An override of a private method fails silently if Textual renames it. These tests would not."""

import inspect

import pytest
from textual.app import App

from tetris_tui.terminal.app import TerminalApp

OVERRIDDEN = ["_build_driver", "_display", "_check_bindings", "_fatal_error", "_shutdown"]


@pytest.mark.parametrize("name", OVERRIDDEN)
def test_textual_still_has_the_method_with_the_same_parameters(name):
    ours, theirs = (inspect.signature(getattr(it, name)) for it in (TerminalApp, App))
    assert list(ours.parameters) == list(theirs.parameters)


async def test_textual_still_has_the_attributes():
    app = App()
    async with app.run_test():
        assert {"_capture_stdout", "_capture_stderr", "_exception", "_exit"} <= set(vars(app))
        assert {"_batch_count", "_keymap", "_driver", "_running"} <= set(vars(app))
        assert {"_layout_required", "_compositor"} <= set(vars(app.screen))
        assert "_parse_cache" in vars(app.stylesheet)
        assert [node for node, _ in app.screen._binding_chain] == [app.screen, app]
