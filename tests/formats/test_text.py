"""Names, titles and chat lines on their way in."""

import pytest

from tetris_tui.formats.text import label


@pytest.mark.parametrize(
    "text", ["नमस्ते สวัสดี", "हिन्दी ज़िंदगी", "ที่นี่ น้ำ", "தமிழ்", "ကျော်", "Tiếng Việt", "ẹ\u0301"]
)
def test_writing_with_marks_stays_whole(text):
    assert label(text) == text


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("ก" + "\u0e49" * 30 + "ข", "ก\u0e49ข"),
        ("q\u0300\u0301\u0302\u0303\u0304\u0305", "q\u0300\u0301\u0302"),
        ("q\u0300\u200b\u0300\x1b\u0300", "q\u0300"),
        ("\u0301a \u0e49b", "a b"),
        ("a\ufe0f\u034f\u20dd", "a"),
    ],
)
def test_marks_that_are_piled_up_invisible_or_on_no_letter_are_cut(text, kept):
    assert label(text) == kept
