"""Waiting until an App has done its work, for just as long as that takes."""

import asyncio

_MOST_TURNS = 2_000
"""A task that never rests must not hold up a test for ever."""

_MOST_FRAMES = 10
"""One frame can lead to another: a footer, for one, is composed after the first."""


async def run_ready_tasks():
    """Give the event loop turns until every other task is waiting for something."""
    loop = asyncio.get_running_loop()
    for _ in range(_MOST_TURNS):
        await asyncio.sleep(0)
        has_due_timer = loop._scheduled and loop._scheduled[0].when() <= loop.time()
        if not loop._ready and not has_due_timer:
            return


def has_frame_due(app):
    """Tell whether the top screen is waiting for its timer, to scroll, lay out or paint."""
    if not app.screen_stack or app.return_code is not None:
        return False
    return app.screen._update_timer._active.is_set() or bool(app.animator._animations)


async def paint_due_frames(app):
    """Let every message be handled, and paint now what Textual would paint on its next frames."""
    await run_ready_tasks()
    for _ in range(_MOST_FRAMES):
        if not has_frame_due(app):
            return
        with app.screen._context():
            app.animator()
            app.screen._on_timer_update()
        await run_ready_tasks()
