"""`make pictures`: the docs' pictures, from the real App."""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from tests.ui.film import film
from tests.ui.scenes import SCENES

_FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
_SHOWN = (
    "large-result",
    "large-menu",
    "large-versus",
    "large-records",
    "opener",
    "editor",
    "review",
    "large-insights",
    "lobby",
)


async def _draw(name):
    scene = SCENES[name]
    app = scene.app()
    async with app.run_test(size=scene.size) as pilot:
        await scene.act(pilot)
        picture = app.export_screenshot(simplify=True)
    # A picture in a page may not fetch fonts.
    picture = re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL)
    (_FOLDER / f"{name.removeprefix('large-')}.svg").write_text(picture)


def main():
    _FOLDER.mkdir(exist_ok=True)
    for work in (*map(_draw, _SHOWN), film(_FOLDER / "play.gif")):
        with tempfile.TemporaryDirectory() as home:
            os.environ.update(HOME=home, XDG_CONFIG_HOME=home, XDG_DATA_HOME=home)
            asyncio.run(work)


if __name__ == "__main__":
    main()
