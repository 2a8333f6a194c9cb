"""Text on its way in: files in any encoding, and names, titles and chat lines."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tetris_tui.formats.text import decode_text, label, sentence

SETTINGS = "[handling]\ndas_ms = 120\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, line_end):
    text = f'{SETTINGS}[player]\nname = "Zoë"\n'
    assert decode_text(text.replace("\n", line_end).encode(encoding)) == text


@pytest.mark.parametrize(
    ("comment", "encoding"),
    [
        ("Настройки игры", "cp1251"),
        ("Настройки игры", "cp866"),
        ("テトリスの設定です", "cp932"),
        ("テトリスの設定です。左右の移動を速くする", "cp932"),
        ("俄罗斯方块设置", "gbk"),
        ("俄羅斯方塊的設定檔，把這個數值調小", "big5"),
        ("설정 파일", "cp949"),
        ("żółć", "cp1250"),
    ],
)
@pytest.mark.parametrize("padding", ["", " "], ids=["one length", "a byte more"])
def test_a_comment_in_another_code_page_leaves_the_other_lines_whole(comment, encoding, padding):
    # Only a file of even length can be mistaken for UTF-16, so both lengths are tried.
    text = decode_text(f"# {comment}{padding}\n{SETTINGS}".encode(encoding))
    assert text.partition("\n")[2] == SETTINGS


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\x1a\ufeff"), max_size=40))
def test_valid_utf_8_is_never_taken_for_something_else(text):
    assert decode_text(text.encode()) == text


def test_windows_quotes_are_not_taken_for_latin_1():
    assert decode_text("left = “h”".encode("cp1252")) == "left = “h”"


@given(st.binary(max_size=40))
def test_any_bytes_give_text_with_one_kind_of_line_end(data):
    assert "\r" not in decode_text(data)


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


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("می\u200cروم", "می\u200cروم"),
        ("क्\u200cष", "क्\u200cष"),
        ("a\u200c\u200c\x1b\u200cb", "a\u200cb"),
        ("\u200ca\u200c b \u200cc\u200c", "a b c"),
        ("q\u0300\u200c\u0300", "q\u0300"),
        ("abcdefg\u200ch", "abcdefg"),
        ("a\u200db", "ab"),
    ],
)
def test_a_sentence_keeps_one_non_joiner_between_letters_and_a_name_keeps_none(text, kept):
    assert sentence(text, 8) == kept
    assert "\u200c" not in label(text)
