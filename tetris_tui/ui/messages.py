"""The messages with which screens ask something of the App."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual.message import Message

from tetris_tui.formats.replay.values import Replay
from tetris_tui.play.config import GameConfig
from tetris_tui.settings.values import Settings
from tetris_tui.ui.destinations import Destination

if TYPE_CHECKING:
    from tetris_tui.formats.diagram import FumenPosition
    from tetris_tui.online.joining.player import JoinedPlayer


class Navigate(Message):
    """A request for a change of screen."""

    origin: object = None
    """The screen that asks. If that has closed since, nothing happens."""


@dataclass(eq=False, repr=False)
class Go(Navigate):
    """Leave every screen for this one."""

    destination: Destination
    notice: str = ""
    is_unasked: bool = False
    """Whether no key caused this, so that the player may not have had time to read a notice."""


@dataclass(eq=False, repr=False)
class Open(Navigate):
    """Show a screen over the present one."""

    destination: Destination


@dataclass(eq=False, repr=False)
class Play(Navigate):
    """Start a game, or go on, paused, from the end of `so_far`."""

    config: GameConfig
    so_far: Replay | None = None
    save_id: int | None = None
    fumen: "FumenPosition | None" = None
    comes_back: bool = False
    """Whether leaving the game leads back to the present screen."""


class Back(Navigate):
    """Leave a game for the screen that is under it."""


class PlayInRoom(Navigate):
    """Take one's seat in the match that has started."""


@dataclass(eq=False, repr=False)
class Joined(Message):
    """Go on as this player, who has joined a server."""

    player: "JoinedPlayer"
    then: Navigate


@dataclass(eq=False, repr=False)
class SettingsChanged(Message):
    """Use the player's settings, which have changed."""

    on_trial: Settings | None = None
    """Settings to show for now, in place of the player's own."""


@dataclass(eq=False, repr=False)
class ShowNotice(Message):
    """Show a short message in a corner."""

    text: str


@dataclass(eq=False, repr=False)
class PinNotice(Message):
    """Keep a short message in a corner of every screen, or with an empty one, stop."""

    text: str
