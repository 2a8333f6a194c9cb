"""What each terminal sends for what a player does.

The game is practice, with a T in columns 3 to 5 and only O pieces after it.
"""

from typing import NamedTuple


def csi(*sequences):
    """Join escape sequences, with the Control Sequence Introducer before each."""
    return "".join(f"\x1b[{sequence}" for sequence in sequences)


class Habit(NamedTuple):
    """One terminal's way of sending one thing, and what must come of it."""

    name: str
    sends: list
    """Each string is one read, and each number is that many seconds going by."""
    leads_to: dict
    keys: dict = {}
    """The keys to bind to commands, in place of the default ones."""
    has_protocol: bool = True
    """Whether the terminal has the kitty keyboard protocol."""


def held(press, repeat, release, seconds=1.2):
    """Return what a held key sends, if the system repeats it after 0.6 s and then every 50 ms."""
    return [press, 0.6, *[repeat, 0.05] * round((seconds - 0.6) / 0.05), release]


SPACE_UP = csi("32;1:3u")
LEFT_UP = csi("1;1:3D")
DOWN_UP = csi("1;1:3B")
ONE_PIECE = {"pieces": 1}
UNMOVED = {"left": 3, "facing": "N", "hold": None, "pieces": 0}
KONSOLE_REPEAT = csi("1;1:3B", "1;1:2B")
SHIFT_HOLDS = {"hold": ("right_shift",), "rotate": (".",), "left": ("/",)}
CONTROL_TURNS = {"rotate_180": ("right_control",)}

HABITS = [
    # Repeats sent as presses
    Habit("kitty: Space held", held(csi("32;;32u"), csi("32;1:2;32u"), SPACE_UP), ONE_PIECE),
    Habit("xterm.js: Space held", held(csi("32;;32u"), csi("32;;32u"), SPACE_UP), ONE_PIECE),
    Habit("WezTerm: Space held", held(csi("32;1;32u"), csi("32;1;32u"), SPACE_UP), ONE_PIECE),
    Habit("xterm.js: Space twice", [csi("32;;32u") + SPACE_UP] * 2, {"pieces": 2}),
    Habit("a release that was lost", [csi("32u"), 2.0, csi("32u")], {"pieces": 2}),
    # Repeats sent as release and repeat: a soft drop is 20 rows a second, from row 19
    Habit("Konsole: Down held", [*held(csi("B"), KONSOLE_REPEAT, DOWN_UP, 0.8), 0.5], {"row": 2}),
    Habit(
        "Konsole: Space held, each release in a read of its own",
        [csi("32u"), 0.6, *[SPACE_UP, csi("32;1:2u"), 0.05] * 5, SPACE_UP],
        ONE_PIECE,
    ),
    Habit(
        "Konsole: Left held, each release in a read of its own",
        [csi("D"), 0.1, *[LEFT_UP, csi("1;1:2D"), 0.05] * 5],
        {"left": 0},
    ),
    # A press that no release will follow
    Habit("Alacritty: the wheel", ["\x1bOB" * 3, "\x1bOA", 3.0], {**UNMOVED, "row": 19}),
    Habit("an arrow in its other form", ["\x1bOD", 1.0], {"left": 2}),
    Habit("an input method: plain text", ["a", 1.0], {"left": 2}, {"left": ("a",)}),
    Habit("an input method: text alone", [csi("0;;229u"), 1.0], {"left": 2}, {"left": ("å",)}),
    Habit("another window takes the focus", [csi("D", "O"), 1.0], {"left": 2}),
    Habit(
        "two keys of one move",
        [csi("D", "97u", "97;1:3u"), 1.0],
        {"left": 0},
        {"left": ("left", "a")},
    ),
    # A bound modifier
    Habit("Control, then C", [csi("57448;5u", "99;5u")], {"hold": "T"}, CONTROL_TURNS),
    Habit("Control, then Z", [csi("57448;5u", "122;5u")], {"facing": "E"}, CONTROL_TURNS),
    Habit("the other Control, then C", [csi("57442;5u", "99;5u")], {"quit": True}, CONTROL_TURNS),
    Habit("Control in a pause", ["p", csi("57448;5u", "99;5u")], {"quit": True}, CONTROL_TURNS),
    Habit(
        "Shift, then .", [csi("57447;2u", "46:62;2u")], {"hold": "T", "facing": "E"}, SHIFT_HOLDS
    ),
    Habit(
        "Shift, then /", [csi("57447;2u", "47:63;2;63u")], {"left": 3, "help": False}, SHIFT_HOLDS
    ),
    Habit(
        "Option, then Z as Ω",
        [csi("57443;3u", "122;3;937u")],
        {"facing": "W"},
        {"hold": ("left_alt",)},
    ),
    # A modifier that is not bound
    Habit("Super+R", [" ", csi("57444;9u", "114;9u")], {"pieces": 1, "asks": False}),
    Habit("Super+X with its text", [csi("120;9;120u")], UNMOVED),
    Habit("Alt+Space, Control+Left", [csi("32;3u", "1;5D"), 1.0], UNMOVED),
    Habit("xterm: Alt+Left", [csi("1;3D")], UNMOVED, has_protocol=False),
    Habit("Alt goes down in a slide", [csi("D", "57443;3u", "1;3:3D"), 1.0], {"left": 2}),
    Habit("Caps Lock and Num Lock", [csi("120;193;88u")], {"facing": "E"}),
    # Layouts
    Habit("kitty: German ?", [csi("223:63:45;2;63u")], {"help": True}),
    Habit("Alacritty: German ?", [csi("223:63;2;63u")], {"help": True}),
    Habit("kitty: German ö", [csi("246::59;u")], {"left": 2}, {"left": ("ö",), "right": (";",)}),
    Habit("kitty: German ö, by its place", [csi("246::59;u")], {"left": 4}, {"right": (";",)}),
    Habit("kitty: German Y is not Z", [csi("121::122;;121u")], UNMOVED),
    Habit("AltGr+8", [csi("56;;91u")], {"left": 2}, {"left": ("[",), "right": ("8",)}),
    Habit("AltGr+8 as Control and Alt", [csi("56;7;91u")], {"left": 2}, {"left": ("[",)}),
    Habit("AltGr+Q is not Q", [csi("113;;64u")], UNMOVED),
    Habit("kitty: Cyrillic", [csi("1103::122;;1103u")], {"facing": "W"}),
    Habit("Alacritty: Cyrillic", [csi("1103;;1103u")], {"facing": "W"}),
    Habit("Alacritty: Cyrillic Control+C", [csi("1089;5u")], {"quit": True}),
    Habit("tmux: Cyrillic", ["Ч"], {"facing": "E"}, has_protocol=False),
    Habit(
        "the layout changes in a slide",
        [csi("97u", "1092::97;1:3u"), 1.0],
        {"left": 2},
        {"left": ("a",)},
    ),
    # Walls without a held key
    Habit("xterm: Shift+Left", [csi("1;2D")], {"left": 0}, has_protocol=False),
    Habit("kitty: Shift+Left", [csi("1;2D", "1;2:3D")], {"left": 2}),
    Habit("PuTTY: End, Page Down", [csi("4~", "6~")], {"left": 7, "row": 0}, has_protocol=False),
    Habit("PuTTY: Home", [csi("1~")], {"left": 0}, has_protocol=False),
]
