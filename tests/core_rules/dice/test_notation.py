"""Reading, printing, rolling and wording the notation."""

from random import Random

import pytest

from core_rules import Refusal
from core_rules.dice.expression import Edge, names_in
from core_rules.dice.filling import fill, span, tidied, with_edge
from core_rules.dice.printing import notation
from core_rules.dice.reading import read_dice, read_roll
from core_rules.dice.rolling import roll
from core_rules.wording.dice import readings, working
from tests.cogs.playing import LoadedDice
from tests.core_rules.samples import refusal

MARKS = {"plain": "", "dropped": "~", "success": "*"}


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("D20", "1d20"),
        (" 2 D 6+ 3 ", "2d6 + 3"),
        ("２ｄ６＋３", "2d6 + 3"),
        ("+d4−1", "1d4 - 1"),
        ("d%", "1d100"),
        ("d00", "1d100"),
        ("4d6-L", "4d6dl1"),
        ("4d6 - h + 1", "4d6dh1 + 1"),
        ("4d6 - level", "4d6 - level"),
        ("10d6 t4 f1", "10d6>=4f1"),
        ("4df", "4dF"),
        ("4d6 KH 3", "4d6kh3"),
        ("4d6k3", "4d6kh3"),
        ("4d6d1", "4d6dl1"),
        ("4d6pl1", "4d6dl1"),
        ("4d6 drop lowest", "4d6dl1"),
        ("4d6 Keep the Highest 3 + 1", "4d6kh3 + 1"),
        ("2d20kl", "2d20kl1"),
        ("3d6!!", "3d6!"),
        ("3d6e6", "3d6!6"),
        ("3d6!>4", "3d6!>4"),
        ("2d6r1", "2d6rr1"),
        ("2d6 min 3", "2d6mi3"),
        ("8d10 ≥ 8", "8d10>=8"),
        ("8d10!10cs>7f1", "8d10>7f1!10"),
        ("3d6x10", "3d6 * 10"),
        ("((1d8+2))×2", "(1d8 + 2) * 2"),
        ("{1d8!, 1d6!}kh1", "max(1d8!, 1d6!)"),
        ("(d8,d6)kl", "min(1d8, 1d6)"),
        ("1d8[ Fire ]+2 [cold iron]", "1d8 [Fire] + 2 [cold iron]"),
        ("1d8+str mod-Sleight of Hand", "1d8 + str mod - Sleight of Hand"),
        ("(level/2)d(die)", "(level / 2)d(die)"),
    ],
)
def test_what_people_type(typed, read):
    assert notation(read_dice(typed)) == read


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("6x 4d6kh3", ("4d6kh3", 6, None, "")),
        ("/r 2d6", ("2d6", 1, None, "")),
        ("!ROLL 2x d6", ("1d6", 2, None, "")),
        ("roll d20", ("1d20", 1, None, "")),
        ("8d10>=8 + 2d6>=5", ("8d10>=8 + 2d6>=5", 1, None, "")),
        ("6#4d6", ("4d6", 6, None, "")),
        ("2xd20adv", ("1d20", 2, "advantage", "")),
        ("DIS d20+5", ("1d20 + 5", 1, "disadvantage", "")),
        ("d20+5 with advantage to hit", ("1d20 + 5", 1, "advantage", "to hit")),
        ("d20 adv +5 to hit", ("1d20 + 5", 1, "advantage", "to hit")),
        ("Stealth dis - 1d4", ("Stealth - 1d4", 1, "disadvantage", "")),
        ("2d6 damage", ("2d6", 1, None, "damage")),
        ("1d6 fire, I hope!", ("1d6", 1, None, "fire, I hope!")),
        ("d20 I kick the door", ("1d20", 1, None, "I kick the door")),
        ("d20#goblin 2 + d4", ("1d20", 1, None, "goblin 2 + d4")),
        ("Dex save dis # trap", ("Dex save", 1, "disadvantage", "trap")),
        ("3x Stealth", ("Stealth", 3, None, "")),
    ],
)
def test_what_goes_around_the_dice(typed, parts):
    read = read_roll(typed)
    assert (notation(read.expression), read.times, read.edge, read.comment) == parts


@pytest.mark.parametrize(
    ("typed", "difficulty"),
    [
        ("d20+5>=15", 15),
        ("d20+5 > 15 to hit", 16),
        ("d20+5 adv VS. 15", 15),
        ("d20 DC15 dis", 15),
        ("d20 adv + 4 vs AC 15", 15),
        ("Stealth + d4 vs dc 12 # guards", 12),
        ("Sleight of Hand difficulty 9", 9),
        ("4dF vs -1", -1),
        ("8d10>=8 vs 3", 3),
        ("d20 vs the ogre", None),
    ],
)
def test_a_difficulty_can_follow_the_dice(typed, difficulty):
    assert read_roll(typed).difficulty == difficulty


def test_a_name_with_signs_in_it_is_read_whole():
    read = read_roll("c++ + hand-to-hand - 1", ["C++", "C", "Hand-to-Hand"])
    assert names_in(read.expression) == ["C++", "Hand-to-Hand"]


def test_a_game_files_formulas_are_left_whole():
    text = "(2 if giant else 1)d(sizes[level]) + count(skills, score > 2) + bonus[level] + max(1d4, a) [luck]"
    dice = read_dice(text, formulas=True)
    assert names_in(dice) == [
        "(2 if giant else 1)",
        "(sizes[level])",
        "count(skills, score > 2)",
        "bonus[level]",
        "a",
    ]
    assert notation(dice) == text


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "nothing to roll"),
        ("2d6+", "stops short"),
        ("(2d6", "stops short"),
        ("2d6)", "“)”"),
        ("2d6q", "“q”"),
        ("2d6 3", "“3”"),
        ("1d8 1d6", "“1d6”"),
        ("1d8 d6", "“d6”"),
        ("d20; d6", "“; d6”"),
        ("1d8 [fire", "“[fire”"),
        ("4d6 drop worst", "“drop worst”"),
        ("4d6 keep highest three", "“keep highest three”"),
        ("d20+5, d8+3", "one roll at a time"),
        ("d20 advantge", "“advantge”"),
        ("d20 attack adv", "“attack adv”"),
        ("d20 adv dis", "“dis”"),
        ("d20 ac 15", "“ac 15”"),
        ("d20 vs 15 + 2", "“+ 2”"),
        ("d20 attack +5", "“attack +5”"),
        ("d20+5<=15", "2d6+1 vs 7"),
        ("2d20kh1>=15", "2d6+1 vs 7"),
        ("Stealth >= 15", "2d6+1 vs 7"),
        ("2d6>=7", "no face is one"),
        ("3d6<=12", "every face is one"),
        ("d20+1d4>=15", "last dice alone"),
        ("d20-1d4>=3", "last dice alone"),
        ("5+d20>=15", "last dice alone"),
        ("2d6*1.5", "whole numbers"),
        ("2d6²", "“²”"),
        ("4d6kh3dl1", "“dl1”"),
        ("4d6f1", "what succeeds"),
        ("(d4)d6", "Roll them first"),
        ("(d4,d6)", "keep one"),
        ("d0", "1 to 10,000 sides"),
        ("d10001", "1 to 10,000 sides"),
        ("d1!", "at most half"),
        ("d6!7", "no face would explode"),
        ("d6r<7", "every face"),
        ("d6ro<1", "no face"),
        ("d6mi7", "faces of the die"),
        ("2d6dl2", "no die would be kept"),
        ("d6/(d2-1)", "can be zero"),
        ("d6*99999*99999", "1,000,000,000"),
        ("600d6+401d6", "1,001 dice"),
        ("9" * 150 + "d6", "at most 1,000"),
        ("20x 51d6", "1,020 dice"),
        ("21x d6", "1 to 20 times"),
        ("d6+" * 67, "200 characters"),
        ("(" * 90 + "d6" + ")" * 90, "12 brackets"),
        ("d6 + luck", "“luck”"),
    ],
)
def test_what_is_refused_is_named(typed, reason):
    def make_ready():
        read = read_roll(typed)
        fill(read.expression, times=read.times)

    assert reason in refusal(make_ready)


@pytest.mark.parametrize(
    ("typed", "faces", "shown", "total", "reading"),
    [
        ("2d6+3", [4, 2], "[4, 2] + 3", 9, ""),
        ("4dF", [1, 0, -1, 1], "[+, 0, −, +]", 1, ""),
        ("4d6kh3", [3, 1, 6, 1], "[3, 1, 6, ~1~]", 10, "keep the highest 3"),
        ("4d6dh1", [3, 1, 6, 1], "[3, 1, ~6~, 1]", 5, "drop the highest"),
        ("2d6!", [6, 6, 1, 2], "[6!+6!+1, 2]", 15, "roll again and add on 6"),
        ("2d6ro<3", [2, 1, 3], "[~2~ 1, 3]", 4, "reroll 2 or less once"),
        ("d6r<2", [1, 1], "[~1~ 2]", 2, "reroll 1 until another comes up"),
        ("2d6mi3", [1, 5], "[1→3, 5]", 8, "each die is at least 3"),
        ("3d10>8", [8, 9, 10], "[8, *9*, *10*]", 2, "count each die that shows 9 or more"),
        (
            "2d10>=8!",
            [10, 8, 3],
            "[*10!*, *8*, 3]",
            2,
            "roll another die on 10, count each die that shows 8 or more",
        ),
        ("(1d8[fire]-1)/2", [6], "([6] fire − 1) ÷ 2", 2, "division rounds down"),
        ("max(d8,d6)", [2, 5], "(~[2]~, [5])", 5, "the highest of 2 rolls counts"),
    ],
)
def test_each_die_is_shown_and_the_reading_is_spelled_out(typed, faces, shown, total, reading):
    dice, loaded = fill(read_dice(typed)), LoadedDice(*faces)
    result = roll(dice, loaded)
    assert "".join(MARKS[style] + text + MARKS[style] for text, style in working(result)) == shown
    assert (result.total, "; ".join(readings(dice)), loaded.faces) == (total, reading, [])


def test_advantage_is_on_a_d20_or_else_the_first_dice():
    for typed, better in [
        ("5+d20+d4", "5 + 2d20kh1 + 1d4"),
        ("d4+2*(d6+d20)+d20", "1d4 + 2 * (1d6 + 2d20kh1) + 1d20"),
        ("2d6", "max(2d6, 2d6)"),
        ("9-d6", "9 - 2d6kl1"),
    ]:
        assert notation(with_edge(read_dice(typed), Edge.ADVANTAGE)) == better


def test_a_sheet_shows_dice_with_their_numbers_added_up():
    for might, shown in [(1, "1d8+3"), (-2, "1d8"), (-3, "1d8-1")]:
        filled = fill(read_dice("2 + 1d8 + might"), {"might": might}.get)
        assert notation(tidied(filled), spaced=False) == shown


PIECES = [
    *[
        "d6",
        "2d6",
        "4dF",
        "d%",
        "3d10",
        "d",
        "1",
        "2",
        "3",
        "10",
        "0",
        "(",
        ")",
        "(",
        ")",
        "+",
        "+",
        "-",
        "-",
        "*",
        "/",
        "x",
        ",",
        "max(",
        "min(",
        "{",
        "}",
        "kh",
        "kl",
        "dl",
        "k",
        "d1",
        "!",
        "!!",
        "e",
        "r",
        "ro",
        "mi",
        "ma",
        "f",
    ],
    *[
        ">",
        ">=",
        "<",
        "=",
        " ",
        " ",
        "[a]",
        "[",
        "]",
        "str",
        "dex mod",
        "adv",
        "#",
        "%",
        ".",
        "é",
        "٣",
        "t[",
        "_",
    ],
]


@pytest.mark.parametrize("formulas", [False, True])
def test_any_text_is_refused_or_prints_as_what_reads_back_as_itself(formulas):
    rng, accepted = Random(19), 0
    for _ in range(20_000):
        text = rng.choice(["", "3d6", "(a)d8"]) + "".join(rng.choices(PIECES, k=rng.randint(1, 6)))
        try:
            dice = read_dice(text, formulas=True) if formulas else read_roll(text).expression
        except Refusal:
            continue
        accepted += 1
        for spaced in (True, False):
            assert read_dice(notation(dice, spaced=spaced), formulas=formulas) == dice, text
        try:
            filled = fill(dice, lambda name: len(name) - 4)
        except Refusal:
            continue
        assert read_dice(notation(filled)) == filled, text
        result = roll(filled, rng)
        assert span(filled)[0] <= result.total <= span(filled)[1]
        assert working(result) and all(readings(filled))
    assert accepted > 1000
