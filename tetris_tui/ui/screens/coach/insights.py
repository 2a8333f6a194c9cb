"""Insights: a player's figures over many matches, and what they should work on."""

import asyncio
from dataclasses import replace
from functools import partial

from rich.cells import cell_len
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, HorizontalGroup
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static, Tab, Tabs

from tetris_tui.bot.process import BotError
from tetris_tui.coach.insights.examples import SkillName
from tetris_tui.coach.insights.season import NO_OPENER, SummedGame, count_names
from tetris_tui.coach.insights.skills import Assessment, assess
from tetris_tui.formats.replay.values import Replay
from tetris_tui.play.advice import store_advice
from tetris_tui.play.config import GameConfig
from tetris_tui.play.player import Player
from tetris_tui.play.season_reviews import POSITIONS_SHOWN, PlacedExample, SeasonReviews
from tetris_tui.play.seasons import GameSource, LoadedSeason, load_season, open_game, open_round
from tetris_tui.rules.modes import MODES, Kind
from tetris_tui.rules.setup import Setup
from tetris_tui.ui.destinations import ToFiles, ToReplay, ToReview, ToRounds, ToSeasonRounds
from tetris_tui.ui.dialogs.confirm import Confirm
from tetris_tui.ui.keymap import pair
from tetris_tui.ui.messages import Play
from tetris_tui.ui.screens.base import BACK, HELP, BaseScreen
from tetris_tui.ui.text import insight_words
from tetris_tui.ui.text.wording import percent
from tetris_tui.ui.widgets.insights import groups
from tetris_tui.ui.widgets.insights.advice import AdvicePage
from tetris_tui.ui.widgets.insights.example_card import ExampleCard
from tetris_tui.ui.widgets.insights.figures import FiguresPage
from tetris_tui.ui.widgets.insights.groups import GroupsPage
from tetris_tui.ui.widgets.insights.page import RoundsChosen
from tetris_tui.ui.widgets.insights.ranks import RanksPage
from tetris_tui.ui.widgets.labels import styled

_TABS = {
    "work": "Work on",
    "figures": "Figures",
    "openers": "Openers",
    "well": "Well",
    "endings": "Endings",
    "opponents": "Opponents",
    "ranks": "Ranks",
    "games": "Games",
}
_GROUPINGS = {
    "openers": groups.group_by_opener,
    "well": groups.group_by_well,
    "endings": groups.group_by_ending,
    "opponents": groups.group_by_opponent,
    "games": groups.group_by_match,
}
_SPANS = (None, 50, 20, 10, 5)
"""The numbers of latest matches that one key steps through. None is all of them."""
_SECONDS_BEFORE_REVIEWING = 0.3
"""The delay that lets a page be drawn first."""
_COLUMNS_FOR_LONG_SCOPE = 120
_GAPS_IN_HEADING = 7
_POSITION_KEYS = Binding.Group("position", compact=True)


class InsightsScreen(BaseScreen):
    """Shows one page at a time about a season of the player's matches."""

    BINDINGS = [
        *pair("left right", "turn", "pages", priority=True),
        Binding("tab", "turn(1)", priority=True),
        Binding("shift+tab", "turn(-1)", priority=True),
        Binding("d", "drill", "drill"),
        *(
            Binding(str(number), f"open_position({number})", "position", group=_POSITION_KEYS)
            for number in range(1, POSITIONS_SHOWN + 1)
        ),
        Binding("delete,backspace", "remove_game", "remove"),
        Binding("b", "play_bot", "bot"),
        Binding("r", "stop_reviews", "stop reviews"),
        Binding("r", "start_reviews", "review"),
        Binding("i", "import", "import"),
        Binding("m", "choose_names", "my name"),
        Binding("s", "next_source", "source"),
        Binding("l", "next_span", "latest"),
        HELP,
        BACK,
    ]

    topic = "insights"

    def __init__(self, player: Player, source: GameSource | None, last: int | None) -> None:
        super().__init__(player)
        self._source = source
        self._last = last
        self._loaded: LoadedSeason | None = None
        self._assessment = Assessment()
        self._reviews: SeasonReviews
        self._wants_reviews = not player.is_remote  # a server's bots are shared
        self._needs_loading = True
        self._page: Widget | None = None
        self._record = Static(id="record")
        self._scope = Static(id="scope")
        self._tabs = Tabs(*(Tab(title, id=f"tab-{name}") for name, title in _TABS.items()))
        self._tabs.can_focus = False
        self._frame = Container(id="page")

    def content(self) -> ComposeResult:
        yield HorizontalGroup(self._record, self._scope, id="season")
        yield self._tabs
        yield self._frame

    # Loading

    def on_screen_resume(self) -> None:
        if self._needs_loading:
            self._load_again()
        else:
            self._go_on_reviewing()

    def on_screen_suspend(self) -> None:
        """Leave the cores to whatever is opened from here."""
        self.workers.cancel_group(self, "reviews")

    def _load_again(self) -> None:
        self._needs_loading = False
        self.workers.cancel_group(self, "reviews")
        self.run_worker(self._load(), group="load", exclusive=True)

    async def _load(self) -> None:
        storage = self.player.storage
        has_asked_for_a_name = self._loaded is not None and self._loaded.needs_a_name
        loaded = await load_season(storage, self._source, self._last, self._show_counting)
        reviews = SeasonReviews(storage, loaded.season)
        await reviews.load()
        self._loaded = loaded
        self._reviews = reviews
        self._assessment = assess(loaded.season)
        if self._source is None and self._last is None:
            store_advice(storage, self._assessment)
        self._show_heading()
        self._go_on_reviewing()
        self.call_later(self._show_page)
        if loaded.needs_a_name and not has_asked_for_a_name and self.is_active:
            self.action_choose_names()

    def _show_counting(self, done: int, total: int) -> None:
        self._record.update(f"Going through your games, this once: {done} of {total}")

    def _show_heading(self) -> None:
        loaded = self._loaded
        assert loaded
        record = insight_words.describe_record(loaded.season) if loaded.season.matches else ""
        reviews = self._describe_reviews()
        scope = self._describe_scope(loaded.source)
        room = self.app.size.width - cell_len(record + reviews + scope) - _GAPS_IN_HEADING
        name = Content(" and ".join(loaded.me) or "INSIGHTS").truncate(max(1, room), ellipsis=True)
        self._record.update(styled((name.plain, "accent"), (f"  {record}", "strong")))
        self._scope.update(styled((reviews, "text"), (f"  {scope}", "dim")))

    def _describe_scope(self, source: GameSource) -> str:
        is_wide = self.app.size.width >= _COLUMNS_FOR_LONG_SCOPE
        names = insight_words.SOURCE_NAMES if is_wide else insight_words.BRIEF_SOURCE_NAMES
        return f"Latest {self._last} {names[source]}" if self._last else f"All {names[source]}"

    def on_resize(self) -> None:
        if self._loaded:
            self._show_heading()

    # Reviews, which fill in behind the figures

    def _describe_reviews(self) -> str:
        done = percent(100 * self._reviews.share_done)
        if self._reviews.share_done < 1:
            return f"Reviewing {done}" if self._wants_reviews else f"Reviewed {done}"
        accuracy = self._reviews.accuracy
        return "" if accuracy is None else f"Accuracy {percent(accuracy)}"

    @property
    def _has_rounds_to_review(self) -> bool:
        return self._loaded is not None and self._reviews.share_done < 1

    def _go_on_reviewing(self) -> None:
        if self._wants_reviews and self._has_rounds_to_review and self.is_active:
            self.run_worker(self._review(), group="reviews", exclusive=True)

    async def _review(self) -> None:
        await asyncio.sleep(_SECONDS_BEFORE_REVIEWING)
        try:
            await self._reviews.review_the_rest(self.player.bot_pool, self._show_reviews)
        except BotError as error:
            self.player.tell(str(error))
            self._wants_reviews = False
            self._show_reviews()

    def _show_reviews(self) -> None:
        self._show_heading()
        self.refresh_bindings()
        if isinstance(self._page, AdvicePage):
            self._page.show_examples()

    def action_stop_reviews(self) -> None:
        self._wants_reviews = False
        self.workers.cancel_group(self, "reviews")
        self._show_reviews()

    def action_start_reviews(self) -> None:
        self._wants_reviews = True
        self._go_on_reviewing()
        self._show_reviews()

    # Pages

    @on(Tabs.TabActivated)
    async def _show_page(self) -> None:
        if self._loaded is None:
            return
        page = self._page = self._make_page(self._loaded, self._tabs.active.removeprefix("tab-"))
        async with self._frame.batch():
            await self._frame.remove_children()
            await self._frame.mount(page)
        self.set_focus(next(iter(self.focus_chain), None))
        self.refresh_bindings()

    def _make_page(self, loaded: LoadedSeason, name: str) -> Widget:
        has_matches = bool(loaded.season.matches)
        lists_imports = name == "games" and bool(loaded.other_games)
        if name in _GROUPINGS and (has_matches or lists_imports):
            return GroupsPage(loaded, _GROUPINGS[name](loaded))
        if name == "figures" and has_matches:
            return FiguresPage(loaded)
        if name == "ranks":
            return RanksPage(loaded)
        if self._assessment.gaps:
            return AdvicePage(loaded, self._assessment, self._reviews)
        verdict = insight_words.describe_verdict(loaded, self._assessment)
        words = styled((verdict, "strong"), (f"\n\n{self._say_what_to_do(loaded)}", "text"))
        return Static(words, id="nothing-yet")

    def _say_what_to_do(self, loaded: LoadedSeason) -> str:
        if loaded.source is GameSource.IMPORTED and loaded.imported and not loaded.season.matches:
            return "Press M to say which player you are."
        more = "The other pages have your figures so far.\n" if loaded.season.matches else ""
        if self.player.is_remote:
            return f"{more}Play some rounds in a room, or press B to play the bot."
        return f"{more}Press I to import your TETR.IO replays, or B to play the bot."

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("drill", "open_position"):
            return isinstance(self._page, AdvicePage)
        if action == "remove_game":
            return self._game_under_cursor is not None
        if action == "stop_reviews":
            return self._has_rounds_to_review and self._wants_reviews
        if action == "start_reviews":
            return self._has_rounds_to_review and not self._wants_reviews
        if action == "import":
            return not self.player.is_remote
        if action == "choose_names":
            if self._loaded is None or self._loaded.source is not GameSource.IMPORTED:
                return False  # in the games played here, it is known which player this is
            return bool(count_names(self._loaded.imported))
        return True

    def action_turn(self, step: int) -> None:
        if step > 0:
            self._tabs.action_next_tab()
        else:
            self._tabs.action_previous_tab()

    # Which games

    def action_next_source(self) -> None:
        if self._loaded:
            sources = list(GameSource)
            if self.player.is_remote and not self._loaded.imported:
                sources.remove(GameSource.IMPORTED)
            current = self._source or self._loaded.source
            self._source = sources[(sources.index(current) + 1) % len(sources)]
            self._load_again()

    def action_next_span(self) -> None:
        place = _SPANS.index(self._last) if self._last in _SPANS else -1
        self._last = _SPANS[(place + 1) % len(_SPANS)]
        self._load_again()

    def action_import(self) -> None:
        self._source = None  # so that what is imported shows on the way back
        self._needs_loading = True
        self.open(ToFiles())

    def action_choose_names(self) -> None:
        from tetris_tui.ui.dialogs.my_names import MyNamesDialog

        assert self._loaded
        dialog = MyNamesDialog(count_names(self._loaded.imported), self._loaded.me)
        self.app.push_screen(dialog, self._set_names)

    def _set_names(self, names: list[str] | None) -> None:
        if names:
            self.player.storage.imports.set_my_names(names)
            self._load_again()

    @property
    def _game_under_cursor(self) -> SummedGame | None:
        row = self._page.row if isinstance(self._page, GroupsPage) else None
        return row.game if row else None

    def action_remove_game(self) -> None:
        assert isinstance(self._page, GroupsPage) and self._page.row
        cost = f"{self._page.row.title}.\nTo have it back, you would need its file."
        question = Confirm("Remove this imported game?", cost, "remove it")
        self.app.push_screen(question, partial(self._remove, self._game_under_cursor))

    async def _remove(self, game: SummedGame | None, is_sure: bool | None) -> None:
        if game and is_sure:
            await self.player.storage.imports.remove([game.id])
            self._load_again()

    # The ways on: to rounds, to a position, to a drill and to the bot

    def on_rounds_chosen(self, chosen: RoundsChosen) -> None:
        if chosen.group:
            self.open(ToSeasonRounds(chosen.title, chosen.group, chosen.statistic))
        else:
            self.player.tell("There is no such round yet.")

    async def on_groups_page_game_chosen(self, chosen: GroupsPage.GameChosen) -> None:
        rounds = await open_game(self.player.storage, chosen.game.id)
        imported_rounds = tuple(played for played in rounds if not isinstance(played, Replay))
        if len(imported_rounds) > 1:
            self.open(ToRounds(imported_rounds))
        elif rounds:
            self.open(ToReplay(rounds[0]))

    async def action_open_position(self, number: int) -> None:
        assert isinstance(self._page, AdvicePage)
        if placed := self._page.cards[number - 1].placed:
            await self._open_example(placed)

    async def on_example_card_chosen(self, chosen: ExampleCard.Chosen) -> None:
        await self._open_example(chosen.placed)

    async def _open_example(self, placed: PlacedExample) -> None:
        if replay := await open_round(self.player.storage, placed.played):
            first_number = replay.start().tally.pieces + 1
            self.open(ToReview(replay, placed.example.piece_number - first_number))

    async def action_drill(self) -> None:
        assert isinstance(self._page, AdvicePage) and self._loaded
        skill = self._page.gap.skill
        config = await self._configure(skill.drill)
        if skill.name is SkillName.OPENER:
            played = [name for name in self._loaded.season.by_opener if name != NO_OPENER]
            config = replace(config, topic=played[0] if played else "")
        self.navigate(Play(config, comes_back=MODES[skill.drill].kind is Kind.DRILL))

    async def action_play_bot(self) -> None:
        level = insight_words.bot_like_opponents(self._loaded.season) if self._loaded else None
        self.navigate(Play(await self._configure("versus", level=level)))

    async def on_ranks_page_bot_chosen(self, chosen: RanksPage.BotChosen) -> None:
        self.navigate(Play(await self._configure("versus", level=chosen.level)))

    async def _configure(self, mode: str, level: int | None = None) -> GameConfig:
        """Set up a game with the player's own options, but under the rules of imported matches."""
        options = (await self.player.storage.options.load())[mode]
        if level:
            options |= {"level": level, "pps": 0}
        if self._loaded and self._loaded.source is GameSource.IMPORTED:
            options["rules"] = "league"
        return GameConfig.of(Setup.of(mode, options=options))
