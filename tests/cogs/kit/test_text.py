import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cogs.kit.numbers import bar
from cogs.kit.text import bold, clip, fit, length, page_of, plain, plain_lines, text_pages
from cogs.kit.widgets import Screen
from tests.cogs.markdown import rendered

PIECES = [
    *"\\*_~|`[]()<>#-+=!&:@.'李😀éa1 ",
    *("**", "__", "~~", "||", "```", ">>> ", "-# ", "## ", "1. ", "2)", "---", "&amp;", "&#42;", ":smile:"),
    *("@everyone", "@here", "<@1>", "<@&1>", "<#1>", "<t:1:R>", "https://a.co", "[a](https://a.co)"),
]
lines = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join).map(str.strip).filter(bool)


@pytest.mark.parametrize("piece", [piece.strip() for piece in PIECES if piece.strip()])
def test_each_piece_of_markup_shows_as_typed(piece):
    for text in (piece, f"{piece} a {piece}", f"{piece}a{piece}", f"a\n{piece}"):
        assert rendered(plain(text)) == (text, set())
    assert rendered(f"## {plain(f'a {piece}')}") == (f"a {piece}", {"heading"})


@settings(max_examples=60)
@given(st.lists(lines, min_size=1, max_size=3))
def test_any_text_shows_as_typed(typed):
    text, line = "\n".join(typed), typed[0]
    assert rendered(plain(text)) == (text, set())
    assert rendered(f"## {plain(line)}") == (line, {"heading"})
    assert rendered(f"{bold(line)} won") == (f"{line} won", {"strong_open", "strong_close"})


def test_the_parser_does_find_markup_that_was_left_alone():
    _, found = rendered("# a\n||b|| <@1> https://a.co")
    assert found >= {"heading", "spoiler_open", "mention", "link_open"}


def test_invites_and_bare_addresses_are_broken_up_but_ordinary_text_is_untouched():
    assert "discord.gg" not in plain("discord.gg/abc") and "@everyone" not in plain("@everyone")
    assert plain("D'Arcy & Zoë, 1.5 m. 李 😀") == "D'Arcy & Zoë, 1.5 m. 李 😀"


def test_lengths_are_in_utf16_units_and_clipping_splits_no_character():
    assert length("a😀") == 3
    assert clip("😀😀😀", 6) == "😀😀😀"
    assert clip("😀😀😀", 4) == "😀…"


def test_what_does_not_fit_is_counted():
    shown = fit([f"line {number:02}" for number in range(50)], 40)
    assert shown == "line 00\nline 01\nline 02\n…and 47 more"


def test_paging_loses_nothing():
    text = "*word* " * 500 + "😀" * 1000
    pages = text_pages(plain_lines(text), 2000)
    assert max(map(length, pages)) <= 2000
    assert "".join(pages).replace("\n", "").replace("\\", "") == text
    assert page_of(["a", "b"], 7) == ("b", 1)


def test_bars():
    assert [bar(value, 0, 10) for value in (-1, 3, 12)] == ["░" * 10, "███░░░░░░░", "█" * 10]
    assert (bar(2, 0, 5), bar(50, 0, 100)) == ("██░░░", "█████░░░░░")


async def test_what_follows_a_list_is_kept_out_of_its_last_item():
    (container,) = Screen("- one", "- two", "-# A footnote", "- three\nMore").to_components()
    assert container["components"][0]["content"] == "- one\n- two\n\n-# A footnote\n- three\n\nMore"
