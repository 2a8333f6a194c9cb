"""The words of the help."""

from typing import NamedTuple

from tetris_tui.engine.game import Game
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.play.controls import TAPS
from tetris_tui.rules.modes import FINESSE, Kind, Mode
from tetris_tui.rules.options import Values
from tetris_tui.rules.setup import new_game
from tetris_tui.settings.key_support import KeySupport
from tetris_tui.settings.keymap import COMMANDS
from tetris_tui.settings.values import Settings
from tetris_tui.ui.keymap import allows, how_to_quit, lost_keys
from tetris_tui.ui.text.figure_sets import FigureSet, figure_set_of
from tetris_tui.ui.text.wording import goal_text


class Topic(NamedTuple):
    """One page of the help."""

    title: str
    text: str
    terms: tuple[str, ...] = ()
    """The words from the GLOSSARY that the page explains."""


GLOSSARY = {
    "PPS": "Pieces placed a second.",
    "APM": "Attack a minute: the rows of garbage that your clears make.",
    "Fumen": "A board, or a game, as a link that other Tetris tools open.",
    "Tick": "The milliseconds that a piece takes to fall one row.",
    "Fault": "A piece placed with more presses than it needs.",
    "Best": "Your time, or your score, less your best game's at this point.",
    "KPP": "Keys pressed a piece.",
    "PPP": "Points a piece.",
    "B2B": "Back-to-back: Tetrises and spins with no plain clear between.",
    "APP": "Attack a piece.",
    "VS": "Attack and garbage rows cleared, in 100 seconds.",
    "Drought": "Pieces since the last I.",
    "Burn": "Lines since the last Tetris.",
    "Trans": "Your score when the level first rose.",
    "DAS": "Delayed auto-shift: the wait before a held key repeats.",
    "ARR": "Auto-repeat rate: the time between those repeats.",
    "DCD": "DAS cut delay: a held key's wait after a turn or a new piece.",
    "Ghost": "The shadow of the piece, where it would land.",
    "Finesse": "Placing each piece with the fewest keys.",
    "Accuracy": "100 if every placement was as good as the best one.",
    "Misdrop": "A fault that is one column or one turn away from a good move.",
    "Fall": "The end of a lost game, from the mistake that began it.",
}

TOPICS = {
    "continue": Topic(
        "Saved games",
        "A game that you leave is saved, and goes on from that moment. It is ranked as usual. "
        "One that you set aside becomes a replay in Records.",
    ),
    "settings": Topic(
        "Settings",
        "↑ and ↓ go from row to row. Enter switches, chooses, or saves what you typed; Esc takes "
        "typing back. Each change applies at once. DAS and ARR need a terminal that reports when "
        "a key is let go, such as kitty. Times are in milliseconds; type 7f for seven frames.",
        ("DAS", "ARR", "DCD", "Ghost", "Finesse"),
    ),
    "keys": Topic(
        "Keys",
        "Choose a command, and press the key that you want to add to it. A key that another "
        "command has moves over if you press it twice. Menu always has a key.",
        ("Fumen",),
    ),
    "train": Topic(
        "Train",
        "Puzzles, drills and a board editor. ← and → change a "
        "drill's option, and Tab goes to the rules. A build rate counts the 5,040 first bags, with "
        "hold and no half turns. Your marks are in Records too. On T-spins and Downstacking, S "
        "asks for the seed of a friend's puzzle.",
        ("Fumen",),
    ),
    "editor": Topic(
        "Editor",
        "Drag to paint. To erase, start on a cell of that colour, or use the right button. With "
        "keys, Space paints or erases at the cursor, Shift with an arrow draws a line, and "
        "I O T S Z J L or X chooses the colour. Paste a fumen to edit its board. A queue may be a "
        "pattern: *p7, I,*p4, [SZ]p2, [^T]p3 or *!.",
        ("Fumen",),
    ),
    "records": Topic(
        "Records",
        "Your latest games, and your top ten for each mode and set of options, with charts of "
        "your progress. Choosing a game shows its replay. Today's attempts count restarts too.",
        ("PPS", "KPP", "Finesse"),
    ),
    "files": Topic(
        "Replay files",
        "Open a replay that you have saved, or drop one on this window. Its name does not matter. "
        "Importing keeps the games for Insights, so that you can delete their files. "
        "Nothing is fetched, and we have no tie to TETR.IO or Jstris.",
    ),
    "insights": Topic(
        "Insights",
        "Your figures over many matches, beside your opponents'. Import your TETR.IO replays, or "
        "play the bot. From ten rounds on, it names three things to work on, each with your "
        "clearest positions and a drill. In a position, the coloured piece is the one that you "
        "played, and an outline is a better move.",
        ("APM", "PPS", "VS", "B2B"),
    ),
    "rounds": Topic(
        "Rounds",
        "A round shows both players. The one that you follow is on the left, and is the one whom "
        "you review or take over from. The figures here are the file's own.",
        ("APM", "PPS"),
    ),
    "result": Topic(
        "The result",
        "The game is kept in Records, with its replay. A review grades each piece, and "
        "shows better moves for your mistakes.",
        ("APM", "VS", "B2B", "Finesse", "Fault", "Fumen"),
    ),
    "replay": Topic(
        "Replay",
        "Click or drag the bar to seek; the wheel steps by a piece. If you take over, you play on "
        "from this moment, unranked.",
        ("Fumen",),
    ),
    "review": Topic(
        "Review",
        "Each piece is graded by comparing your line with a better one, both played out with the "
        "garbage that really came. The bars are the stack's height, and ▼ marks a spike; click a "
        "bar to go there. In practice from here, the hint outlines the better move. The worst "
        "mistakes of your own games join your puzzles, in Train.",
        ("Accuracy", "Misdrop", "Fall"),
    ),
    "habits": Topic(
        "The match",
        "Every round is reviewed, and the kinds of fault that cost most are named. Choosing a "
        "round opens its review.",
        ("Accuracy",),
    ),
    "bot": Topic("The bot", "It plays alone, under the versus rules.", ("PPS", "APM")),
    "online": Topic(
        "Online",
        "Join a server that a friend runs with `tetris-tui serve`. The game runs here, so your "
        "keys never wait for the link. You are known there by your SSH key, and if you have none, "
        "one is made for you.",
    ),
    "lobby": Topic(
        "Lobby",
        "Quick match pairs you with whoever waits. A room seats two to six players and bots, and "
        "is joined from the list or by its code; choosing one that is playing watches it. A "
        "challenge to you shows among the rooms. Choosing a player watches their game. Tab goes "
        "from list to list. In the chat, /mute NAME silences a player, and again lets them speak.",
    ),
    "ladder": Topic(
        "Ladder",
        "A rating starts at 1000, and counts only the skill that your matches make almost sure. It "
        "rises quickly at first. Leaving a match loses it.",
    ),
    "profile": Topic(
        "Profile",
        "To play as one player from two machines, get a code with one key and enter it with the "
        "other. To bring your handling and keys, paste your config.toml into Settings.",
    ),
    "room": Topic(
        "Room",
        "The match starts when everyone is ready. The first in the room is its host, who sets the "
        "rounds and rules, adds bots, and can start without the rest. A match has no pause. "
        "The host presses C for custom rules or a goal, with which no match is rated. A goal of "
        "lines is won by the first to clear them. A goal of time is won by the most attack among "
        "those still in; a team adds up all its players. A top-out still loses. "
        "With Teams on, W or a click moves you to the other team, and the host can move any seat "
        "by its number. Attacks go only to the other team, and the match is not rated.",
        ("APM",),
    ),
    "watch": Topic("Watching", "Another player's game, as they play it. A pause hides it."),
    "leaders": Topic(
        "Leaderboards",
        "Each player's best game on this server. A timed game does not count if it was paused or "
        "continued, or played at over 10 pieces a second.",
    ),
}

_TERMS = {
    FigureSet.RACE: ("KPP", "Finesse", "Best"),
    FigureSet.SCORE: ("PPP", "B2B", "Best"),
    FigureSet.ATTACK: ("APM", "APP", "VS", "B2B"),
    FigureSet.PRACTICE: ("APP", "APM"),
    FigureSet.SURVIVAL: ("KPP",),
    FigureSet.DIGGING: ("KPP",),
    FigureSet.CONSOLE: ("Drought", "Burn", "Trans", "Best"),
}
_COMMANDS_IN_EVERY_MODE = ("pause", "restart", "help", "menu")
_PRACTICE_COMMANDS = ("undo", "redo", "hint", "queue", "edit", "previous_page", "next_page")


def commands_of(mode: Mode, options: Values, settings: Settings) -> dict[str, str]:
    """Return the commands that do something in this mode, each with its words."""
    rules = new_game(mode.name, **options).rules
    commands = [command for command in TAPS if allows(rules, command)]
    commands += _COMMANDS_IN_EVERY_MODE
    if _has_fumen(mode, rules):
        commands.append("copy_fumen")
    if mode.kind is Kind.PRACTICE:
        commands += _PRACTICE_COMMANDS
    words = {command: COMMANDS[command] for command in commands}
    words |= mode.key_labels
    if mode.restarts_quickly:
        words["undo"] = "Undo a restart"
    return {command: label for command, label in words.items() if settings.keys[command]}


def topic_of(mode: Mode, options: Values, settings: Settings, key_support: KeySupport) -> Topic:
    """Write the help for a game: its goal, how keys repeat, and the terms on its screen."""
    game = new_game(mode.name, **options)
    rules = game.rules
    can_hold = key_support.reports_releases
    if not can_hold:
        held = "This terminal reports no key releases, so your system sets the repeat."
    elif pad := rules.pad:
        held = f"Held keys repeat as on the console: after {pad.das} frames, then every {pad.arr}."
    else:
        held = f"Held keys repeat after {settings.das_ms} ms, then every {settings.arr_ms} ms."
    lines = [
        f"{goal_text(mode, options)}.",
        held,
        *how_to_quit(settings, key_support),
        *lost_keys(settings, key_support),
    ]
    if mode.tip:
        lines.append(mode.tip)
    if mode.judges_finesse and not can_hold:
        lines.append("Repeats into a wall count as one press.")
    return Topic(mode.title, "\n".join(lines), _list_terms(mode, game))


def _list_terms(mode: Mode, game: Game) -> tuple[str, ...]:
    rules = game.rules
    terms = []
    if rules.dealing.previews and not (rules.gravity.floats or rules.pad):
        terms.append("PPS")
    terms += _TERMS.get(figure_set_of(mode.name, game), ())
    if mode is FINESSE:
        terms.append("Fault")
    if _has_fumen(mode, rules):
        terms.append("Fumen")
    terms += [option.label for option in mode.options if option.label in GLOSSARY]
    return tuple(dict.fromkeys(terms))


def _has_fumen(mode: Mode, rules: RuleSet) -> bool:
    return rules.scoring.has_chains and mode is not FINESSE
