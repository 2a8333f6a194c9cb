"""A moving picture of the App: a recorded sprint is played again, and what is sent is drawn."""

from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.support.sessions import COUNTDOWN
from tests.support.wired import wired
from tetris_tui.engine.reducer import reduce
from tetris_tui.formats.replay import replay_text
from tetris_tui.play.config import GameConfig
from tetris_tui.ui.messages import Play

_REPLAY = Path(__file__).parents[1] / "cases" / "replays" / "sprint.replay"
_SIZE = (120, 35)
_WIDTH, _HEIGHT = 8, 16
_FROM, _TO, _FRAME_MS = 20_000, 32_000, 60
_MOST_BYTES = 1_000_000

# In eighths of a character: left, top, right, bottom.
_BLOCKS = {"█": (0, 0, 8, 8), "▀": (0, 0, 8, 4), "▄": (0, 4, 8, 8), "▐": (4, 0, 8, 8)}
_BLOCKS |= {"▌": (0, 0, 4, 8), "▝": (4, 0, 8, 4), "▘": (0, 0, 4, 4)}
_BRAILLE = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))


@cache
def _draw_character(text, colour, background, is_bold):
    image = Image.new("RGB", (_WIDTH, _HEIGHT), f"#{background}")
    draw = ImageDraw.Draw(image)
    ink = f"#{colour}" if colour != "default" else "white"
    if box := _BLOCKS.get(text):
        draw.rectangle((box[0], 2 * box[1], box[2] - 1, 2 * box[3] - 1), ink)
    elif "⠀" <= text <= "⣿":
        for x, y in (dot for bit, dot in enumerate(_BRAILLE) if ord(text) >> bit & 1):
            draw.rectangle((1 + 4 * x, 1 + 4 * y, 2 + 4 * x, 2 + 4 * y), ink)
    else:
        font_file = "DejaVuSansMono-Bold.ttf" if is_bold else "DejaVuSansMono.ttf"
        font = ImageFont.truetype(font_file, 14)
        draw.text((0, 13), text, ink, font, anchor="ls")
    return image


def _draw_screen(screen):
    image = Image.new("RGB", (screen.columns * _WIDTH, screen.lines * _HEIGHT))
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            image.paste(
                _draw_character(cell.data, cell.fg, cell.bg, cell.bold), (x * _WIDTH, y * _HEIGHT)
            )
    return image


async def film(path):
    replay = replay_text.read(_REPLAY.read_bytes())
    frames = []
    moves = list(replay.tracks[0].moves)
    async with wired(Play(GameConfig.of(replay.setup)), size=_SIZE) as ui:
        await ui.send("\x1b[?31u", COUNTDOWN)
        for now in range(_FROM, _TO, _FRAME_MS):
            while moves[0][0] <= now * 1000:
                at, move = moves.pop(0)
                ui.app.session.record(move, at, reduce(ui.app.game, move, at))
            ui.app.player.time_source.seconds = COUNTDOWN + now / 1000
            ui.app.tick()
            ui.app.send_frame()
            frames.append(_draw_screen(ui.wire.screen))
    # One palette for all, so that a frame needs only the pixels that changed.
    samples = frames[::8]
    strip = Image.new("RGB", (samples[0].width, samples[0].height * len(samples)))
    for number, sample in enumerate(samples):
        strip.paste(sample, (0, number * sample.height))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=_FRAME_MS, loop=0, optimize=True)
    assert path.stat().st_size < _MOST_BYTES, path.stat().st_size
