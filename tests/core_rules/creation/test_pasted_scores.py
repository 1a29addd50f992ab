"""Scores as they are pasted from stat blocks, spreadsheets and other bots."""

import json
import re
from contextlib import suppress
from random import Random

import pytest

from core_rules import Build, read_game
from core_rules.creation.typed_scores import type_scores
from core_rules.errors import Refusal
from tests.core_rules.samples import (
    FIFTH,
    RAINWALL,
    SCALED,
    STARTER,
    SWORDSMAN,
    character,
    fifth,
    first_scores,
    rainwall,
    refusal,
    small_game,
    starts,
    whole_game,
)

# Name, score, modifier and saving throw.
FIGHTER = [
    ("Strength", 15, "+2", "+4"),
    ("Dexterity", 14, "+2", "+2"),
    ("Constitution", 13, "+1", "+3"),
    ("Intelligence", 12, "+1", "+1"),
    ("Wisdom", 10, "+0", "+0"),
    ("Charisma", 9, "-1", "-1"),
]
PAIRS = [
    *(("Strength", 6, 3), ("Endurance", 7, 3), ("Dexterity", 7, 4), ("Reflexes", 7, 4)),
    *(("Intelligence", 5, 3), ("Perception", 7, 3), ("Willpower", 6, 3), ("Wisdom", 5, 3)),
    *(("Charisma", 5, 3), ("Manipulation", 5, 3)),
]
MEDIC = rainwall().scores


def paste(game, text, step=None):
    build = Build({"priority": "3"} if game is SCALED else {}, starts(game))
    return type_scores(game, step or first_scores(game), build, text)


def each(pattern, joint="\n", rows=FIGHTER):
    return joint.join(
        pattern.format(name=name, N=name[:3].upper(), s=score, m=modifier, u=int(modifier), save=save)
        for name, score, modifier, save in rows
    )


def pairs(pattern, joint="\n"):
    return joint.join(pattern.format(name=name, a=aptitude, s=scale) for name, aptitude, scale in PAIRS)


def drawn(pattern, full="●", empty="○", joint="\n"):
    return joint.join(
        pattern.format(name=name.title(), s=score, dots=full * score + empty * (10 - score))
        for name, score in MEDIC.items()
    )


PLAIN = each("{N} {s}")
ABOVE = (
    "Tamsin Reed\nMedium humanoid, neutral good\nArmor Class 16 (chain mail)\nHit Points 11 (1d10 + 1)\n"
    "Speed 30 ft.\n"
)
BELOW = (
    "\nSaving Throws Str +4, Con +3\nSkills Athletics +4, Insight +2\nSenses passive Perception 10\n"
    "Challenge 1/2 (100 XP)\nShove. The target makes a DC 12 Strength saving throw or falls for 1 round."
)
BESIDE = [
    *("{N} {s} ({m})", "{N} {s}({m})", "{N}: {s} [{m}]", "{N} {m} ({s})", "{N} ({m}) {s}", "{N} {s} {m}"),
    *("{s} {name} ({m})", "{s} ({m}) {name}", "{m} {name} {s}", "{N} {s}/{m}", "{N} {s} / {m}"),
    *("{name}\t{s}\t{u}", "{name}\t{u}\t{s}", "{name} - {s} - {m}", "**{N}** {s} (*{m}*)", "{N} {s} ({u})"),
    *("{name}\n{m}\n{s}", "{N}\n{s} ({m})", "{m}\n{N}\n{s}", "{s}\n{m}\n{N}", "{name} {s}\n({m})"),
    *("{name}\n{N}\n{m}\n{s}", "{name} ({N}): {s}", "{N} {s} {m} {save}", "{N} {s} (mod {m}, save {save})"),
    *("{N} {s} ({m} mod, {save} save)", "{N}: {s} | Modifier: {m} | Saving Throw: {save}"),
    *("{name} score {s} modifier {m}", "{name} {s}, {name} Modifier {m}", "• {name}: {s} ({m})"),
    *("💪 __{name}__ = `{s}`", "{name}........{s}", "{name} {s} (rolled)", "> - **{name}:** {s} ({m})"),
]
BLOCKS = [
    *(each(pattern) for pattern in BESIDE),
    *(each(pattern, joint) for pattern in BESIDE[:6] for joint in (" ", ", ", " | ", " • ")),
    each("{N}", "/") + " " + each("{s}", "/"),
    each("{N}", " ") + "\n" + each("{s} ({m})", " "),
    each("{N}") + "\n" + each("{s} ({m})", " "),
    each("{N}") + "\n" + each("{s} ({m})"),
    each("{N}") + "\n" + each("{s}") + "\n" + each("{m}"),
    each("{N}", "\t") + "\n" + each("{s}", "\t") + "\n" + each("{m}", "\t"),
    each("{N}", "  ") + "\n" + each("{u}", "  ") + "\n" + each("{s}", "  "),
    each("{s}", " ") + "\n" + each("{N}", " "),
    f"|{each('{N}', '|')}|\n|{each(':-:', '|')}|\n|{each('{s} ({m})', '|')}|",
    f"| |{each('{N}', '|')}|\n|Score|{each('{s}', '|')}|\n"
    f"|Mod|{each('{m}', '|')}|\n|Save|{each('{save}', '|')}|",
    f"{each('{N}', ' ')}\nScore {each('{s}', ' ')}\nMod {each('{m}', ' ')}\nSave {each('{save}', ' ')}",
    f"Name\t{each('{N}', chr(9))}\tAC\nTamsin\t{each('{s}', chr(9))}\t16",
    f"Name,{each('{N}', ',')},AC\nTamsin,{each('{s}', ',')},16",
    each("{N} {s}", "  ") + "\n" + each("({m})", "    "),
    "STR DEX CON\n15 14 13\nINT WIS CHA\n12 10 9",
    "| Ability | Score |\n|--|--|\n" + each("| {N} | {s} |"),
    "| Ability | Save | Mod | Score |\n|--|--|--|--|\n" + each("| {N} | {save} | {m} | {s} |"),
    "| Ability | Score | Point cost | Notes |\n" + each("| {N} | {s} | 5 | good enough |"),
    "Ability,Score,Modifier\n" + each("{name},{s},{u}"),
    "MOD SAVE MOD SAVE\n" + each("{N} {s} {m} {save}", " "),
    "Ability Scores and Modifiers\n" + each("{N} {m} ({s})"),
    "Stats:\n" + each("{N}: {s}"),
    "```yaml\n" + each("{N}: {s}") + "\n```",
    "abilities:\n" + each("  {name}:\n    score: {s}\n    mod: {u}\n    save: {save}"),
    each("{name} {s}", ", ") + ", Strength Modifier +2",
    PLAIN + "\nSaving Throws\n" + each("{N} {save}"),
    "Saving Throws\n" + each("{N} {save}") + "\n" + PLAIN,
    PLAIN + "\n" + each("{N} {m}", ", "),
    PLAIN + "\nAthletics (STR): +4\nStealth (Dex) +2",
    "Armor Class\n16\nHP\n11\n" + each("{N}\n{s}") + "\nSpeed\n30",
    "Tamsin: " + each("{N} {s}", ", ") + ", AC 16, HP 11",
    "Tamsin " + each("{N} {s}", " ") + " AC 16 HP 11",
    json.dumps({"name": "Tamsin", "level": 1, "stats": {row[0]: row[1] for row in FIGHTER}, "hp": 11}),
    json.dumps({row[0]: {"score": row[1], "modifier": int(row[2])} for row in FIGHTER}, indent=2),
    "╔═════╦════╗\n" + each("║ {N} ║ {s} ║") + "\n╚═════╩════╝",
]
MEDIC_BLOCKS = [
    drawn("{name} {dots}"),
    drawn("{name}: {dots}", "•", ""),
    drawn("• {name} {dots}", "★", "☆"),
    drawn("{name} {dots} ({s})"),
    drawn("{dots} {name}", "■", "□"),
    drawn("{name} {dots}", "● ", "○ ", " | "),
    drawn("{name} {dots}").replace("●●●●●", "●●●●● "),
    drawn("{name} [{dots}]", "█", "░"),
    drawn("`{dots} {s}` {name}", "█", "░"),
    "Life Points 3/22\n" + drawn("{name} {s}"),
    "Dex\n" + drawn("{s} {name}") + "\nSenses: passive Perception 12\nSpeed 30 ft.",
    character().decode(),
]
SWORDSMAN_BLOCKS = [
    pairs("{name}\t{a}\t{s}"),
    pairs("{name}    {a}    {s}"),
    pairs("{name} {a} {s}"),
    pairs("{name},{a},{s}"),
    pairs("{name}\n{a}\n{s}"),
    pairs("{name}: Aptitude {a}, Scale {s}"),
    pairs("{name} {a} (Scale {s})"),
    pairs("{name} scale {s} aptitude {a}"),
    "Attribute\tAptitude\tScale\n" + pairs("{name}\t{a}\t{s}"),
    "| Attribute | Scale | Aptitude |\n" + pairs("| {name} | {s} | {a} |"),
    "Scale/Aptitude\n" + pairs("{name} {s}/{a}"),
    "Body\t" + pairs("{name}\t{a}\t{s}").replace("Dex", "Agility\tDex") + "\nBody\t6\t3",
    "Body\n" + pairs("{a}/{s} {name}").replace("7/4 Dex", "Agility\n7/4 Dex"),
    pairs("{name}", "\t") + "\n" + pairs("{a}", "\t") + "\n" + pairs("{s}", "\t"),
    pairs("{name}", " ") + "\nScale " + pairs("{s}", " ") + "\nAptitude " + pairs("{a}", " "),
    json.dumps(dict(SWORDSMAN.scores)),
]


@pytest.mark.parametrize("block", BLOCKS)
def test_a_block_of_abilities_is_read_alone_and_within_a_stat_block(block):
    for text in (block, ABOVE + block + BELOW, block.replace("-1", "−1").replace("\n", "\r\n\r\n")):
        assert paste(FIFTH, text).build == fifth((15, 14, 13, 12, 10, 9))


@pytest.mark.parametrize("block", [block for block in BLOCKS if "+1" in block and "{save}" not in block])
def test_no_layout_hides_a_score_that_disagrees_with_its_modifier(block):
    assert paste(FIFTH, block)
    if "Saving Throws\n" not in block:
        assert "Intelligence" in refusal(paste, FIFTH, block.replace("12", "14"))


def garbled(block):
    """The block with one word or number lost or mistyped."""
    for piece in re.finditer(r"[A-Za-z]{3,}|[+-]?\d+", block):
        for slip in ("", "zork"):
            yield block[: piece.start()] + slip + block[piece.end() :]


def cut(block):
    """The block with a line lost, or copied only in part."""
    lines = block.splitlines()
    for index in range(len(lines)):
        yield from map("\n".join, (lines[:index] + lines[index + 1 :], lines[:index], lines[index:]))


@pytest.mark.parametrize(
    ("game", "right", "block"),
    [
        *((FIFTH, fifth((15, 14, 13, 12, 10, 9)).scores, block) for block in BLOCKS),
        *((RAINWALL, MEDIC, block) for block in MEDIC_BLOCKS),
        *((SCALED, SWORDSMAN.scores, block) for block in SWORDSMAN_BLOCKS),
    ],
)
def test_a_damaged_block_is_refused_or_gives_only_right_scores(game, right, block):
    start = starts(game)
    texts = list(garbled(block))
    if game is not SCALED:  # without its heading, a column of Scales is a good column of Aptitudes
        texts += cut(block)
    for text in Random(block).sample(texts, min(len(texts), 15)):
        with suppress(Refusal):
            for stat, score in paste(game, text).build.scores.items():
                assert score in (right[stat], start[stat]), text


@pytest.mark.parametrize(
    "text",
    [
        each("{s} ({m})", " | "),
        "Stats: " + each("{s}", ", "),
        "Tamsin\nLevel 1\n" + each("{s}", " ") + "\nAC 16",
        "My rolls:\n" + each("{s}"),
    ],
)
def test_numbers_without_names_go_in_the_panels_order(text):
    assert paste(FIFTH, text).build == fifth((15, 14, 13, 12, 10, 9))


@pytest.mark.parametrize("text", MEDIC_BLOCKS)
def test_ways_to_paste_the_medic(text):
    assert paste(RAINWALL, text).build == rainwall()


@pytest.mark.parametrize("text", SWORDSMAN_BLOCKS)
def test_ways_to_paste_the_swordsman(text):
    assert paste(SCALED, text).build == SWORDSMAN


@pytest.mark.parametrize("subtitle", ["Mental", "Stats", "Racial: Str +2"])
def test_a_subtitle_does_not_turn_the_pairs_below_it_round(subtitle):
    text = "Scale/Aptitude\n" + pairs("{name} {s}/{a}").replace("Wisdom", f"{subtitle}\nWisdom")
    assert paste(SCALED, text).build == SWORDSMAN


def test_one_row_of_cells_is_an_aptitude_and_a_scale():
    scores = paste(SCALED, "Strength\t6\t4").build.scores
    assert (scores["strength"], scores["strength_scale"]) == (6, 4)


@pytest.mark.parametrize(
    ("game", "text", "reason"),
    [
        (FIFTH, "STR 15 (+2)\nDEX 14 (+3)", "Line 2, “DEX 14 (+3)”: “+3” does not go with Dexterity 14"),
        (FIFTH, "STR\n+3\n15", "Line 2, “+3”: “+3” does not go with Strength 15, which gives +2"),
        (FIFTH, PLAIN + "\nStrength Modifier +3", "Line 7, “Strength Modifier +3”: Strength Modifier is"),
        (FIFTH, PLAIN + "\nSTR +3", "Line 7"),
        (FIFTH, PLAIN + "\nSTR 14", "Line 7, “STR 14”: Strength is there twice"),
        (FIFTH, PLAIN + "\nSTR 15 → 14", "Line 7"),
        (FIFTH, PLAIN + "\nStrength 14 (tired)", "Line 7"),
        (FIFTH, PLAIN + "\nStrenght 14", "Did you mean Strength?"),
        (FIFTH, PLAIN.replace("DEX", "Dexterty"), "Line 2, “Dexterty 14”: “dexterty” is not one of the"),
        (FIFTH, PLAIN.replace("DEX", "DXE"), "Did you mean Dexterity?"),
        (FIFTH, PLAIN.replace("CHA 9", "CHR 9 (-1)"), "Did you mean Charisma?"),
        (FIFTH, PLAIN.replace("DEX", "Agility"), "“agility” is not one of the Abilities"),
        (FIFTH, each("{N} {s} ({m})").replace("DEX", "Agility"), "“agility” is not one of the Abilities"),
        (FIFTH, each("{s} {N}").replace("DEX", "Agility"), "“agility” is not one of the Abilities"),
        (FIFTH, each("{N}\n{s}").replace("DEX", "Agility"), "“agility” is not one of the Abilities"),
        (FIFTH, each("{N}\n{s}").replace("WIS", "Wisdon"), "Did you mean Wisdom?"),
        (FIFTH, "DEX STR CON INT WSI CHA\n15 14 13 12 10 9", "Did you mean Wisdom?"),
        (FIFTH, "|DEX|STR|CON|INT|WSI|CHA|\n|15|14|13|12|10|9|", "Did you mean Wisdom?"),
        (FIFTH, "FUE AGI RES MEN SAB PRE\n15 14 13 12 10 9", "Line "),
        (FIFTH, "15 14 13 12 10 9\n9 10 12 13 14 15", "12 of the 6"),
        (FIFTH, each("{N}", " ") + "\n15 14 13 12 10", "has no score"),
        (FIFTH, each("{N}", "\t") + "\n15\t14\t13\t12\t10\t9\n9\t10\t12\t13\t14\t15", "Line 3"),
        (FIFTH, each("{N} {m}"), "a score or a change"),
        (FIFTH, "Saves: " + each("{N} {save}", ", "), "no scores"),
        (FIFTH, "Ability | Base | Total\nSTR | 13 | 15\nDEX | 14 | x | 15 | 2", "Line 3"),
        (FIFTH, "STR 13 (15)", "“15” does not go with Strength 13"),
        (FIFTH, "STR 15 (rolled)\nSTR 13 when tired", "Line 2"),
        (FIFTH, "STR DEX 15\n14", "“str” has no score"),
        (FIFTH, "STR 15+2", "a score or a change"),
        (FIFTH, "STR 13 + 1", "a score or a change"),
        (FIFTH, PLAIN.replace("15", "13 (15 with the belt)"), "Line 1"),
        (FIFTH, each("{N} {s}", ", ") + " or 10", "“or”"),
        (FIFTH, PLAIN.replace("15", "high"), "Line 1"),
        (FIFTH, PLAIN.replace("15", "18"), "Line 1, “STR 18”: Strength is 18; it must be 8 to 15."),
        (FIFTH, "Strength █████░░░░░", "Add the number"),
        (FIFTH, "Tamsin\n" + each("{s}\n{N}") + "\n12\nAC", "has no name"),
        (FIFTH, "Chain mail (Str 13)\nDEX 14", "Line 1"),
        (FIFTH, "Chain mail: Str 13\nDEX 14", "Line 1"),
        (FIFTH, "~~STR 15~~\nDEX 14", "struck out"),
        (FIFTH, each("{N} {s}", ", ").replace("9", "HP 11"), "“hp”"),
        (FIFTH, "Tamsin: STR , DEX 14", "“str” has no score"),
        (SCALED, "Strength\nEndurance\n7\n3\nDexterity\n7\n4", "“strength” has no score"),
        (SCALED, pairs("{name} {a} {s}").replace("7 4", "4", 1), "Aptitude or Scale of Dexterity"),
        (SCALED, "Strength\t\t4", "Aptitude or Scale of Strength"),
        (SCALED, "Strength ●●●●●● ●●●", "one score or two"),
        (RAINWALL, "luck 3\nstr 5", "“luck” is not one of the Traits"),
        (RAINWALL, "Strength ●●●●○○○○○○ 5", "does not go with Strength 5"),
        (RAINWALL, "Strength ●●○●○", "one score or two"),
        (RAINWALL, "passive Perception 8\nstr 5", "Line 1"),
        (RAINWALL, "Mira\n" + drawn("{name} {s}") + "\nSpeed 30", "Line 8, “Speed 30”: Speed is worked out"),
        (SCALED, "Attribute\tScale\tAptitude\nStrength\t4", "do not fit the header row"),
        (SCALED, "Strength\t6\t3\t2", "has no name"),
        (SCALED, pairs("{name}\t{a}\t{s}") + "\nBody\t6\t4", "Line 11"),
        (FIFTH, "15, DEX 14, CON 13, INT", "“15” has no name"),
        (FIFTH, "15\nDEX: 14\nCON", "“15” has no name"),
        (FIFTH, "STR 15, DEX , CON 13,  12, WIS 10", "“dex” has no score"),
        (FIFTH, "STR\nDEX\n14\n13\nINT\n12\nWIS\n10", "“str” has no score"),
        (FIFTH, "16\nHP\n11\nSTR\n15\nDEX\nSpeed\n30", "“11” could go with the line above it"),
        (FIFTH, "15\nDEX\n14\nCON\nzork\nINT\n12\nWIS\n10", "“15” could go with the line above it"),
        (FIFTH, "DEX | CON | INT | WIS |\n|--|--|--|--|\n| 15 | 14", "has no score"),
        (RAINWALL, ": •••••••\nCharisma", "missing next to"),
        (RAINWALL, "1) 7\n2) 5\n3) 6\n4) 5\n5) 6\n6", "the number of its line"),
        (FIFTH, "CON +1 () | +1 (12)", "missing next to “+1”"),
        (STARTER, "2: Grit; : Grace, Wits", "missing next to “grace”"),
        (SCALED, "str 6/3 wil 6  5 cha 5", "“5” has no name"),
        (SCALED, pairs("{name},{a},{s}").replace("Reflexes", "Reflexes save"), "or Scale of Reflexes"),
        (STARTER, "Skills\n1 2 0", "Line 2"),
        (STARTER, "Lore 2\nRiding 1", "Lore is set in the Skills step"),
    ],
)
def test_a_doubtful_paste_is_refused_by_its_line(game, text, reason):
    assert reason in refusal(paste, game, text)


@pytest.mark.parametrize(
    ("text", "passed_over"),
    [
        (each("{N} {s} ({m})"), ()),
        ("15/14/13/12/10/9", ()),
        ("```yaml\n" + PLAIN + "\n```", ()),
        ("## **Tamsin**\nAC 16\n" + PLAIN + "\nSaves: Str +4", ("Tamsin", "AC 16", "Saves: Str +4")),
        ("| Ability | Score |\n|--|--|\n| STR | 15 |", ("| Ability | Score |",)),
        ("STR 15 +2 +4\nDEX 14 (nimble)", ("+4 in line 1", "nimble in line 2")),
        (each("{N} {s}", ", ") + ", AC 16", ("ac 16 in line 1",)),
        ("STR 15\n" + "word " * 30, ("word " * 13 + "word…",)),
    ],
)
def test_what_is_passed_over_is_listed(text, passed_over):
    assert paste(FIFTH, text).passed_over == passed_over


def test_another_steps_stats_are_passed_over_beside_this_steps():
    text = "Talents\nGrit +2\nGrace -1\nWits +1\nSkills\nLore 2\nRiding 1\nHealth 14"
    talents, skills = paste(STARTER, text), paste(STARTER, text, STARTER.scored_steps[1])
    start = starts(STARTER)
    assert talents.build.scores == start | {"grit": 2, "grace": -1, "wits": 1}
    assert talents.passed_over == ("Talents", "Skills", "Lore 2", "Riding 1")
    assert skills.build.scores == start | {"lore": 2, "riding": 1}
    assert "Health 14" in skills.passed_over


def test_a_number_between_two_entries_could_be_for_either():
    step = {"kind": "list", "name": "Skills", "entries": ["Fight", "Magic"], "max": 3, "budget": 6}
    game = whole_game(step)
    assert paste(game, "Fight, 2, Magic, 3").build.scores == {"fight": 2, "magic": 3}
    assert "missing next to “2”" in refusal(paste, game, "Fight, 2, Magic")


def test_a_modifier_is_whatever_the_game_derives_from_one_stat():
    game = read_game(small_game(derived=[{"name": "Heft", "formula": "might - 1", "signed": True}]))
    assert paste(game, "Might 4 (+3), Grace 2").build.scores == {"might": 4, "grace": 2}
    assert paste(game, "Might 3 4").build.scores["might"] == 4
    assert "which gives +3" in refusal(paste, game, "Might 4 (+2)")
    assert "has no name" in refusal(paste, game, "Grace 4 (+3)")


def test_two_numbers_that_could_each_be_the_score_are_refused():
    game = read_game(small_game(derived=[{"name": "Rest", "formula": "6 - might"}]))
    assert "Might could be 4 or 2" in refusal(paste, game, "Might 4 2")


def test_armor_class_is_not_an_abbreviation_in_a_stat_block():
    game = read_game(small_game({"stats": ["Acrobatics", "Grace"]}))
    assert paste(game, "ac 4").build.scores == {"acrobatics": 4, "grace": 1}
    assert paste(game, "Tamsin\nAC 4\nGrace 2").build.scores == {"acrobatics": 1, "grace": 2}


def test_dice_in_a_stat_block_are_not_a_dexterity():
    assert paste(RAINWALL, "Sword: d8\nStr 5").build.scores == starts(RAINWALL) | {"strength": 5}
