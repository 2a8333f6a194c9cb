"""Decoding and encoding fumens, and the `fumen` command."""

import json
from pathlib import Path
from random import Random
from urllib.parse import quote

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from tetris_tui import Facing, Piece
from tetris_tui.cli.fumen import command
from tetris_tui.formats.fumen.codec import MAX_LENGTH, MAX_PAGES, Page, decode, encode, link
from tetris_tui.rules.modern import MODERN

PUBLISHED = Path(__file__).parents[3] / "shared" / "cases" / "fumens.jsonl"

# Written by npm's tetris-fumen 1.1.3 from the pages that `test_a_fumen_of_the_reference` names.
SAMPLE = (
    "v115@bhC8DeG8AeE8RIaWAFLDmClcJSAVDEHBEooRBUoAVB?JHBAAvhBT0MAglPhxSHexSQaDAAeDAJe"
    "AgWrAUYHDBQDxRA?1dE6B0XHDBQpjRASoDfEkUL6Bl/K+BUr78AwZk2AFrvAA"
)
ODD_COMMENTS = [
    *("", "100%", "%41", "Tスピン 🙂", "é\x1b[2J\n", "#Q=", "#Q=[]()", "#Q=[T]()SZ", "#Q=[]()SZ"),
    *("#Q=[](T)SZ", "#Q=[I](O)TSZJLIOT", "#Q=[](T);done", "#Q=[S](T);#Q=[](I)O", "#Q=[] (T) SZ"),
]


def piece_on(kind, facing, x, y):
    """Return the piece whose leftmost column is x and whose lowest row is y."""
    piece = Piece(MODERN.new_piece(kind).shape, 0, 0, Facing[facing])
    return piece.moved(x - min(piece.cells)[0], y - piece.bottom)


def random_pages(random):
    def row():
        return random.choice("ILOZTJSX") + "".join(random.choices("...ILOZTJSX", k=9))

    pages = [Page()]
    for _ in range(random.choice([1, 3, 20, 80])):
        last = pages[-1]
        cells = last.next_cells
        rows = [cells[start : start + 10] for start in range(0, 240, 10)]
        if random.random() < 0.2:
            rows = [row() for _ in range(random.randint(1, 24))]
        while len(rows) > 1 and rows[0] == "." * 10:
            del rows[0]
        piece = piece_on(random.choice("IOTSZJL"), random.choice("NESW"), 0, random.randrange(20))
        piece = piece.moved(random.randrange(10 - max(piece.cells)[0]), 0)
        comment = random.choice(ODD_COMMENTS) if random.random() < 0.2 else last.next_comment
        flags = [random.random() < odds for odds in (0.8, 0.2, 0.2, 0.5)]
        piece = random.choice([piece, piece, None])
        pages.append(Page(tuple(rows[:-1]), comment, piece, rows[-1], *flags))
    return tuple(pages[1:])


def run(*arguments, **given):
    return CliRunner().invoke(command, arguments, **given)


@pytest.mark.skipif(not PUBLISHED.exists(), reason="the published fumens are not at hand")
def test_published_fumens_decode_as_in_the_reference():
    cases = [json.loads(line) for line in PUBLISHED.read_text(encoding="utf-8").splitlines()]
    assert len(cases) == 42
    for case in cases:
        pages = json.loads(run(case["fumen"], "--json").stdout)
        assert len(pages) == case["pages"]
        assert [page["comment"] for page in pages][: len(case["comments"])] == case["comments"]
        assert pages[-1]["field"] == case["last_field"]
        for key in ("field", "garbage_row", "piece"):
            assert pages[0][key] == case[key]
        assert decode(encode(decode(case["fumen"]))) == decode(case["fumen"])


def test_a_fumen_of_the_reference():
    pages = (
        Page(("XXX....XXX",), "#Q=[](T)IO", piece_on("I", "N", 3, 0), "XXXX.XXXXX", rises=True),
        Page(("XXXX.XXXXX",), "#Q=[T](O)", piece_on("O", "N", 0, 1), mirrors=True),
        Page(("........OO", "........OO", "XXXXX.XXXX"), "#Q=[](T)", locks=False),
        Page(("S.........",), "Tスピン 🙂 100%"),
    )
    assert decode(SAMPLE) == pages
    assert encode(pages) == SAMPLE
    assert link(pages) == "https://fumen.zui.jp/?" + SAMPLE


@pytest.mark.parametrize(
    "text",
    [
        "m" + SAMPLE[1:],
        "D" + SAMPLE[1:],
        SAMPLE.replace("?", ""),
        "http://fumen.zui.jp/?" + SAMPLE,
        "https://harddrop.com/fumen/?" + SAMPLE + "#top",
        "https://knewjade.github.io/fumen-for-mobile/#?d=" + SAMPLE,
        "https://knewjade.github.io/fumen-for-mobile/?lng=en&d=" + SAMPLE + "&page=2",
        "https://punsyuko.com/fumen/#" + SAMPLE,
        quote(SAMPLE, safe=""),
        quote(quote(SAMPLE, safe="")),
        "\r\n  ".join(quote(SAMPLE, safe="")),
        f'"{SAMPLE}"\n',
        f"\ufeff“{SAMPLE}”",
        f"`{SAMPLE}`",
        f"<{SAMPLE}>",
        f"try [this](https://fumen.zui.jp/?{SAMPLE}) one",
        f"Look: {SAMPLE}.",
    ],
    ids=range(17),
)
def test_fumens_are_taken_as_people_paste_them(text):
    assert decode(text) == decode(SAMPLE)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "not a fumen"),
        ("https://tinyurl.com/abc", "not a fumen"),
        ("v105@7eEfB", "v105, and only v115 and v110"),
        ("v115@", "cut short"),
        ("v115@vhAAg", "cut short"),
        ("v115@vhBAgH", "cut short"),
        (SAMPLE[:-1], "cut short"),
        ("v115@vh\x1bAAgH", r"'\\x1b' does not belong"),
        ("v115@RhA8GeE8EeB8JeA is the one", "cut short"),
        ("v115@RhA8GeE8Ee\nTry this one", "cut short"),
        (SAMPLE[:50] + " Thanks", "cut short"),
        ("v115@RhA8GeE8EeB8Je TSD", "cut short"),
        ("v115@vhGWSJSwBXmBUoBVhBZnB PCO", "cut short"),
        ("v115@RhA8GeE8EeB8JeAg I think", "cut short"),
        ("v115@AAvhAAgH", "a cell has no colour"),
        ("v115@vhARAA", "a piece lies outside the well"),
        ("v115@" + "A" * MAX_LENGTH, "the limit is 200,000 characters"),
        ("v115@" + ("vh/" + "AgH" * 64) * 79, "the limit is 5,000"),
    ],
    ids=range(18),
)
def test_anything_else_gets_one_line_with_the_cause(text, words):
    with pytest.raises(ValueError, match=words) as error:
        decode(text)
    assert str(error.value).isprintable()


@pytest.mark.parametrize(
    ("pages", "words"),
    [
        ([], "at least one page"),
        ([Page()] * (MAX_PAGES + 1), "too many pages"),
        ([Page(comment=letter * 4000) for letter in "ab" * 25], "too long"),
        ([Page(comment="é" * 1366)], "at most 4,095"),
        ([Page(("X" * 10,) * 24)], "at most 23 rows"),
        ([Page(("XXXX?XXXXX",))], "a fumen's row is 10 of"),
        ([Page(piece=piece_on("T", "N", 8, 0))], "inside its field"),
        ([Page(piece=piece_on("T", "N", 0, 23))], "inside its field"),
    ],
)
def test_what_a_fumen_cannot_hold_is_refused(pages, words):
    with pytest.raises(ValueError, match=words):
        encode(pages)


@pytest.mark.parametrize(
    "after",
    [
        " try this",
        ",JSZ,2,2,48",
        "。",
        "? Or not",
        "\nTry THIS One",
        " 94.5%",
        "/",
        " TetrisPerfectClearOpenerGuide2024",
        "v115@vhAAgH",
        "\tTSZ",
    ],
)
@pytest.mark.parametrize("before", ["", "mail d100@example.org: ", "見て"])
def test_a_fumen_is_found_among_other_words(before, after):
    (page,) = decode(f"{before}v115@RhA8GeE8EeB8JeAgH{after}")
    assert page.field == ("X.......XX", "XXX.....XX")


@given(st.lists(st.text("etaoinsTSZJLI2", min_size=1, max_size=9), max_size=30))
def test_no_words_after_a_fumen_are_taken_for_pages(words):
    assert decode(" ".join([SAMPLE, *words])) == decode(SAMPLE)


@pytest.mark.parametrize("width", range(1, 60, 7))
def test_a_fumen_wrapped_anywhere_keeps_all_its_pages(width):
    bare = SAMPLE.replace("?", "")
    lines = (bare[start : start + width] for start in range(0, len(bare), width))
    assert decode("\n".join([*lines, "Good luck"])) == decode(SAMPLE)


def test_version_110():
    """The pages are those that npm's tetris-fumen 1.1.3 reads."""
    assert decode("v110@7eAA4G") == (Page(),)
    first, second = decode("v110@deC3jbC3JwgblzRp1lYipbRJWHAjoo2AFrvAA7eAAoUHAjoo2AFrvAA")
    assert (first.field, first.piece) == (("XXX....XXX", "JJ.SSZZOOL"), piece_on("I", "N", 3, 1))
    assert (second.field, second.comment) == (("JJ.SSZZOOL",), "c %")


@pytest.mark.skipif(not PUBLISHED.exists(), reason="the published fumens are not at hand")
def test_more_published_fumens():
    for case in map(json.loads, PUBLISHED.with_name("more_fumens.jsonl").read_text().splitlines()):
        pages = decode(f"See {case['fumen']} Is It OK")
        assert (len(pages), list(pages[-1].field)) == (case["pages"], case["last_field"])


def test_the_most_pages_fit():
    assert len(decode(encode([Page()] * MAX_PAGES))) == MAX_PAGES


def test_a_last_run_that_is_too_long_is_let_pass():
    # 230 unchanged cells, and then 20 grey ones where 10 are left.
    assert decode("v115@lhT8AgH")[0].garbage_row == "X" * 10


@pytest.mark.parametrize(
    ("quiz", "placed", "after"),
    [
        ("#Q=[](T)SZ", "T", "#Q=[](S)Z"),
        ("#Q=[](T)SZ", "S", "#Q=[T](Z)"),
        ("#Q=[I](T)SZ", "I", "#Q=[T](S)Z"),
        ("#Q=[I](T)SZ", "S", "#Q=[I](T)SZ"),
        ("#Q=[I](T)", "T", "#Q=[](I)"),
        ("#Q=[](T)", "T", ""),
        ("#Q=[](T);#Q=[](I)O", "T", "#Q=[](I)O"),
        ("#Q=what", "T", "#Q=what"),
    ],
)
def test_a_quiz_advances_as_pieces_lock(quiz, placed, after):
    assert Page(comment=quiz, piece=piece_on(placed, "N", 0, 0)).next_comment == after


@given(st.integers().map(Random))
def test_pages_come_back_as_they_were(random):
    pages = random_pages(random)
    assert decode(encode(pages)) == pages


@given(st.text(max_size=200))
def test_any_comment_comes_back(comment):
    assert decode(encode([Page(comment=comment)]))[0].comment == comment


def test_half_an_emoji_becomes_a_replacement_character():
    assert decode(encode([Page(comment="a\ud83d")]))[0].comment == "a\ufffd"


@given(st.integers().map(Random), st.text(max_size=5))
def test_a_damaged_fumen_is_read_or_refused(random, noise):
    whole = encode(random_pages(random)[:6])
    for _ in range(40):
        start = random.randrange(len(whole))
        patch = random.choice([noise, "", *random.choices("ABgvh/+9%", k=6)])
        pages = ()
        try:
            pages = decode(whole[:start] + patch + whole[start + random.choice([0, 1, 1, 999]) :])
        except ValueError as error:
            assert str(error).isprintable()
        assert not pages or decode(encode(pages)) == pages


def test_the_command_draws_each_page():
    assert run(*SAMPLE.split("?")).stdout.split("\n\n")[:2] == [
        "Page 1 of 4\nComment: #Q=[](T)IO\nXXXiiiiXXX\nXXXX.XXXXX  (under the floor)",
        "Page 2 of 4\nComment: #Q=[T](O)\noo........\noo........\nXXXX.XXXXX",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_command_reads_standard_input(encoding):
    assert run("-", input=SAMPLE.encode(encoding)).stdout == run(SAMPLE).stdout


def test_a_comment_stays_text():
    comment = "[b]a\x1b]0;x\x07\x9b\u202e\r\nb"
    text = encode([Page(comment=comment)])
    assert run(text).stdout == "Page 1 of 1\nComment: [b]a]0;x  b\n..........\n"
    printed = run(text, "--json").stdout
    assert printed.isascii()
    assert json.loads(printed)[0]["comment"] == comment


def test_a_comment_that_the_terminal_cannot_show_is_no_crash():
    assert "T??? ? 100%" in CliRunner(charset="latin-1").invoke(command, [SAMPLE]).stdout


def test_the_command_refuses_with_status_2():
    result = run("-", input=b"\xff" * 10**6)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "too long" in result.stderr
