"""What screens ask of the App. They name one another, and never import one another."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from textual.message import Message

from tetris_tui.formats.replay.values import Replay
from tetris_tui.play.config import GameConfig
from tetris_tui.settings.values import Settings

if TYPE_CHECKING:
    from tetris_tui.formats.diagram import FumenPosition

ScreenName = Literal[
    "menu",
    "play",
    "bot",
    "train",
    "editor",
    "game-over",
    "settings",
    "keys",
    "records",
    "files",
    "rounds",
    "replay",
    "review",
    "habits",
    "lobby",
    "room",
    "watch",
    "leaders",
    "ladder",
    "profile",
]


class Navigate(Message):
    origin: object = None
    """The screen that asks. If that has closed since, nothing happens."""


@dataclass
class Go(Navigate):
    """Leave every screen for this one."""

    screen: ScreenName
    arguments: Mapping[str, object] = field(default_factory=dict)
    notice: str = ""
    is_unasked: bool = False
    """It comes by itself, so the player may not have had time to read a notice."""


@dataclass
class Open(Navigate):
    """Show a screen over the present one."""

    screen: ScreenName
    arguments: Mapping[str, object] = field(default_factory=dict)


@dataclass
class Play(Navigate):
    """Start a game, or go on, paused, from the end of `so_far`."""

    config: GameConfig
    so_far: Replay | None = None
    save_id: int | None = None
    bookmark: "FumenPosition | None" = None
    comes_back: bool = False
    """Whether leaving the game leads back to the present screen."""


class Back(Navigate):
    """Leave a game for the screen that is under it."""


class PlayInRoom(Navigate):
    """Take one's seat in the match that has started."""


@dataclass
class SettingsChanged(Message):
    on_trial: Settings | None = None
    """To be shown for now, in place of the player's own."""


@dataclass
class ShowNotice(Message):
    text: str
