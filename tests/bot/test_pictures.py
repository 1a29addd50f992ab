import asyncio
import io
import json
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import pytest
from PIL import Image

from bot.pictures import Subject, alt_text, drawing, missing_fonts
from bot.pictures.bars import bar
from bot.pictures.content import content
from core_rules import Build, bundled_games, limits, read_game
from core_rules.character.ledger import Progress
from core_rules.character.state import CharacterState
from core_rules.creation.random_builds import random_build
from core_rules.files.character_file import read_character
from core_rules.files.game_file import starter_source
from core_rules.files.report import inspect_offline
from core_rules.play.sheet import Sheet
from tests.cogs.sheets.heroes import hero
from tests.cogs.sheets.whole import BARROW, adventurer, keeper, laden, soldier, tags_in, tracker
from tests.core_rules.recipes.cookbook import NAMES, recipe
from tests.core_rules.samples import point_buy, whole_game
from tests.sweeps import only_in_full, sample

needs_pdftotext = pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")

GAMES = {**bundled_games(), "starter": read_game(starter_source())}
HUNTER = Build(
    {"archetype": "hunter"},
    {"aptitude": 4, "charisma": 6, "dexterity": 5, "perception": 7, "fortitude": 5, "strength": 6},
)
PLAYED = Progress(4_300, 54_300, {"perception": 2}, {"fortitude": 1}, {"life_points": 7})
GOLD, VIOLET = (0xFF, 0xC2, 0x47), (0xC9, 0xA0, 0xFF)


def draw_card(subject):
    return asyncio.run(drawing.draw_card(subject))


def draw_pdf(subject):
    return asyncio.run(drawing.draw_pdf(subject))


def hunter(progress=PLAYED, name="Maren", **words):
    return Subject(name, Sheet(GAMES["rainwall"], CharacterState(HUNTER, progress)), **words)


def someone_from(game):
    return Subject("Someone", Sheet(game, CharacterState(random_build(game, Random(1)))))


def all_raised(game):
    return Subject("Someone", Sheet(game, CharacterState(Build(scores=dict.fromkeys(game.step_of, 2)))))


def from_file(character, *games):
    judged = inspect_offline(read_character(json.dumps(character).encode()), games)
    return Subject(character["name"], judged.sheet)


def rows_drawn(shown):
    return [row for block in shown["blocks"] for cluster in block["clusters"] for row in cluster["rows"]]


def game_with(stats, derived=(), low=0, high=5):
    source = f"""
        id = "made-up"
        name = "Made Up"
        derived = [{", ".join(f'{{ name = "{name}", formula = "999999999" }}' for name in derived)}]
        [[steps]]
        kind = "point_buy"
        name = "Skills"
        stats = {json.dumps(stats)}
        min = {low}
        max = {high}
        budget = {len(stats) * (low + high) // 2}
    """
    return read_game(source.encode())


def picture(subject):
    return Image.open(io.BytesIO(draw_card(subject)), formats=["PNG"]).convert("RGB")


def pdftotext(subject, *options):
    done = subprocess.run(
        ["pdftotext", *options, "-", "-"], input=draw_pdf(subject), capture_output=True, check=True
    )
    return done.stdout.decode().replace("\u200b", "")


def unspaced(text):
    return "".join(text.split())


def printed(subject):
    return unspaced(pdftotext(subject, "-raw"))


def pips(*args):
    """A letter for each pip's kind, in capitals if it is solid."""
    letters = {"empty": ".", "start": "s", "negative": "n", "bought": "b", "adjusted": "a"}
    return "".join(letters[p.kind].upper() if p.solid else letters[p.kind] for p in bar(*args).pieces)


@pytest.fixture
def embedded_fonts_only(monkeypatch):
    monkeypatch.setattr(drawing, "_USE_SYSTEM_FONTS", False)


@pytest.mark.parametrize(
    ("span", "value", "bought", "adjusted", "expected"),
    [
        ((0, 5), 3, 0, 0, "SSS.."),
        ((0, 5), 4, 1, 1, "SSBA."),
        ((0, 5), 2, 0, -2, "SSaa."),
        ((0, 5), 3, 2, -1, "SSBa."),
        ((-2, 3), -1, 0, 0, ".N..."),
        ((-2, 3), 1, 2, 0, ".bB.."),
        ((-2, 3), -2, 0, -3, "AAa.."),
        ((0, 3), 5, 0, 2, "SSSAA"),
        ((0, 0), 0, 0, 0, "."),
    ],
)
def test_a_bar_shows_where_each_point_came_from(span, value, bought, adjusted, expected):
    assert pips(span, value, bought, adjusted) == expected


def test_a_wide_range_is_drawn_in_stretches():
    assert [(p.left, p.right, p.kind) for p in bar((-100, 100), 50, 10).pieces] == [
        (0, 0.5, "empty"),
        (0.5, 0.7, "start"),
        (0.7, 0.75, "bought"),
        (0.75, 1, "empty"),
    ]


def test_bars_keep_one_scale_when_a_score_is_off_the_end():
    subject = hunter(Progress(adjusted={"aptitude": -6}))
    traits = content(subject, card=True)["blocks"][0]["clusters"][0]["rows"]
    assert {row["bar"]["zero"] for row in traits} == {2 / 12}


@pytest.mark.parametrize(
    ("progress", "expected"),
    [
        (Progress(), set()),
        (Progress(bought={"reflex": 1}), {GOLD}),
        (Progress(adjusted={"strength": -1}), {VIOLET}),
        (PLAYED, {GOLD, VIOLET}),
    ],
)
def test_the_card_marks_only_the_changes_that_happened(progress, expected):
    colours = {colour for _, colour in picture(hunter(progress)).getcolors(1 << 24)}
    assert colours & {GOLD, VIOLET} == expected


@needs_pdftotext
@pytest.mark.parametrize("game", sample([*GAMES.values(), *map(recipe, NAMES)], 4), ids=lambda game: game.id)
def test_every_game_fits_its_pdf_and_one_card_with_all_that_a_character_has(game):
    # Fifth edition's card has two columns, and its PDF goes on with the texts of features and gear.
    someone, pages, width = (
        (from_file(hero("fighter", 1)), 3, 1950) if game.id == "5e" else (someone_from(game), 1, 1000)
    )
    subject = replace(someone, name="W" * limits.CHARACTER_NAME, player="Ada", description="word " * 60)
    text = pdftotext(subject, "-raw")
    assert text.count("\f") == pages
    scores, hidden = subject.sheet.scores, game.expand(game.definition.sheet.hide)
    had = [stat for step in game.scored_steps for stat in step.all_stats if scores.get(stat.id)]
    had = [stat.name for stat in had if stat.id not in hidden]
    for words in (subject.name, game.definition.credit, *had):
        assert unspaced(words) in unspaced(text)
    assert "PDF" not in json.dumps(content(subject, card=True))
    card = picture(subject)
    assert card.width == width
    assert card.height < 2900


@needs_pdftotext
def test_a_full_card_keeps_its_first_page_whole_and_the_pdf_has_every_action():
    action = {"roll": "1d20", "result": "2d6", "effect": "damage", "description": "Take aim."}
    features = [{"name": f"Gift {n}", "actions": action | {"name": f"Strike {n}"}} for n in range(60)]
    counters = [{"name": f"Use {n}", "max": 3} for n in range(30)]
    pages = [{"name": "Turn", "sections": ["Counters"]}, {"name": "More"}]
    game = whole_game(
        point_buy("Stats", ["Might"], min=0, budget=2),
        features=features,
        counters=counters,
        sheet={"pages": pages},
    )
    subject = all_raised(game)
    card = json.dumps(content(subject, card=True))
    assert "Use 29" in card and "Strike 59" not in card and "more in the PDF" in card
    assert picture(subject).height < 3300
    assert unspaced("Strike 59 1d20 · 2d6 damage Take aim.") in printed(subject)


@needs_pdftotext
def test_pictures_follow_the_layout_and_only_the_pdf_has_whole_descriptions():
    file = adventurer(ledger=[{"kind": "award", "xp": 1000}], conditions=["Furious"])
    sheet = inspect_offline(read_character(json.dumps(file).encode()), [recipe(BARROW)]).sheet
    subject = Subject("Mira", sheet)
    card, text = json.dumps(content(subject, card=True)), printed(subject)
    in_order = ["Furious", "16 (+3)", "Axe 1d20+4", "three times from level 5", "Mail Ounces: 480", "35.75"]
    places = [text.index(unspaced(words)) for words in in_order]
    assert places == sorted(places) and "bonus" not in text
    assert all(words in card for words in ("Furious", "1d20+4", "5 crowns", "Mail", "35.75"))
    assert "three times" not in card and picture(subject).height < 2900


@needs_pdftotext
@pytest.mark.parametrize(
    ("character", "expected"),
    [
        (
            keeper(belongings=[{"name": "Rope", "quantity": 2, "note": "Tarred"}]),
            [
                *("HIGH CONCEPT Retired lighthouse keeper", "+3 Good Notice · Will", "The other 9 are at +0"),
                *(
                    "Storm sense +2 to Notice at sea",
                    "MILD MODERATE SEVERE",
                    "Rope × 2 Tarred",
                    "SKILL POINTS",
                ),
            ],
        ),
        (
            soldier(),
            ["Dwarf Fighter 1", "17 (+3)", "Save +5", "+5 Athletics •", "• Proficient", "−1 Arcana"],
        ),
        (tracker(), ["Stealth Dexterity 7", "Sailing Fortitude 5", "Read the water She knows"]),
    ],
    ids=["fate", "5e", "rainwall"],
)
def test_the_pdf_has_a_whole_characters_words_links_and_labels(character, expected):
    text = printed(from_file(character))
    assert [words for words in expected if unspaced(words) not in text] == []


@needs_pdftotext
@only_in_full
def test_a_character_at_the_limits_is_whole_in_the_pdf_and_the_card_says_what_it_lacks():
    game, character = laden()
    subject = from_file(character, read_game(game))
    assert tags_in(printed(subject).lower()) == tags_in(json.dumps(character, ensure_ascii=False))
    shown = content(subject, card=True)
    assert [block["title"] for block in shown["blocks"]] == ["Skills", "Things", "Story"]
    assert all("more in the PDF" in block["remark"] for block in shown["blocks"])
    assert shown["left-out"] == "The PDF has Belongings and 89 more choices."
    card = picture(subject)
    assert card.height < 2.5 * card.width


@needs_pdftotext
def test_the_pdf_has_the_numbers_that_the_rules_give():
    text = printed(hunter(player="Ada", description="A tracker.", notes="Owes a favour."))
    # Life Points are Aptitude 4 + Charisma 6 + Fortitude 6 + Strength 6.
    # Reflex is Dexterity 5 + Perception 9.
    for words in (
        *("ARCHETYPE Hunter", "PLAYER Ada", "A tracker.", "Owes a favour."),
        *("LIFE POINTS 15 / 22", "XP 4,300 of 54,300 earned"),
        *("Perception 9 +2", "Fortitude 6 +1", "14 Reflex", "bought with XP", "adjusted by a GM"),
    ):
        assert unspaced(words) in text


@needs_pdftotext
def test_scales_and_groups_are_written_as_pairs():
    game = GAMES["aptitude-scale"]
    progress = Progress(bought={"strength": 4, "strength_scale": 1})
    text = printed(Subject("Ix", Sheet(game, CharacterState(Build({"priority": "2"}, {}), progress))))
    for words in ("Rank 2", "Strength 7/4 +4 Scale +1", "5/3 Body"):
        assert unspaced(words) in text


@needs_pdftotext
def test_a_character_who_is_down_is_marked():
    assert "0/21Down" in printed(hunter(Progress(damage={"life_points": 21})))


@needs_pdftotext
@pytest.mark.parametrize(
    "markup", ['#panic("x") *b* _i_ $x$ `r` <l> @r', "\\ ]] // ~ -- 'q' ||s|| **b** \\u{41} /* = H"]
)
def test_markup_is_printed_as_typed(markup):
    subject = hunter(name=markup, player=markup, description=markup, notes=markup)
    assert printed(subject).count(unspaced(markup)) == 4
    assert picture(subject).width == 1000
    noted = [{"name": markup[:40].strip(), "note": markup}]
    whole = keeper(
        texts={"high_concept": markup, "trouble": "Debts"}, own={"stunts": noted}, belongings=noted
    )
    assert printed(from_file(whole)).count(unspaced(markup[:40])) == 5


@needs_pdftotext
@pytest.mark.parametrize(
    "words", ["W" * 18, "W" * 24, "W" * 64, "1-" * 32, "-" * 64, "W\u00a0" * 32, "!" * 64]
)
def test_long_words_stay_inside_the_margins(words):
    game = game_with([f"{words[:36]} x{n}" for n in range(13)], [f"{words[:36]} y{n}" for n in range(5)])
    subject = replace(someone_from(game), name=words, player=words, description=words * 4, notes=words * 20)
    right_edges = re.findall(r'xMax="([\d.]+)"', pdftotext(subject, "-bbox"))
    # A4 is 595 points wide and the margin is 51; punctuation may hang a little into it.
    assert max(map(float, right_edges)) < 550


@needs_pdftotext
@pytest.mark.parametrize(
    "notes",
    ["Q" * 4000, "Q\n" * 2000, "Q" + "\n" * 3998 + "Q" + "\nQ" * 6, "QQQ " * 1000],
    ids=["word", "lines", "blank lines", "words"],
)
def test_long_notes_are_cut_on_the_card_and_whole_in_the_pdf(notes):
    subject = hunter(notes=notes, notes_on_card=True)
    assert content(subject, card=True)["left-out"] == "The PDF has the rest of the notes."
    assert picture(subject).height < 2200
    text = pdftotext(subject, "-raw")
    assert text.count("Q") == notes.count("Q")
    assert text.count("\f") <= 3


def test_sixty_skills_and_short_notes_all_fit_on_the_card():
    subject = replace(
        all_raised(game_with([f"Skill {n}" for n in range(60)])), notes="One.\n\nTwo.", notes_on_card=True
    )
    shown = content(subject, card=True)
    assert (len(rows_drawn(shown)), shown["notes"], shown["left-out"]) == (60, "One.\n\nTwo.", "")
    assert picture(subject).height < 2400


@needs_pdftotext
def test_the_largest_game_gives_a_sane_card_and_a_complete_pdf():
    stats = [f"Skill {n:03}" for n in range(limits.STATS)]
    derived = [f"Total {n:03}" for n in range(limits.DERIVED)]
    subject = all_raised(game_with(stats, derived, low=-10, high=10))
    shown = content(subject, card=True)
    counts = [re.fullmatch(r"…and (\d+) more in the PDF\.", block["remark"])[1] for block in shown["blocks"]]
    assert len(rows_drawn(shown)) + sum(map(int, counts)) == len(stats + derived)
    assert picture(subject).height < 3400
    text = printed(subject)
    assert [name for name in stats + derived if unspaced(name) not in text] == []


@pytest.mark.usefixtures("embedded_fonts_only")
@pytest.mark.parametrize("letters", ["éñ", "ŁŐ", "ệữ", "ЖЩ", "їґ", "Ψή"])
def test_accents_cyrillic_and_greek_need_no_system_font(letters):
    def drawn(letter):
        return draw_card(hunter(name=letter, description=letter, notes=letter))

    # Every letter that no font has is drawn as the same box.
    box = drawn("龍")
    assert box == drawn("剣")
    assert box not in map(drawn, letters)


@pytest.mark.usefixtures("embedded_fonts_only")
def test_missing_fonts_are_named_by_package():
    assert missing_fonts() == ["fonts-noto-cjk", "fonts-noto-color-emoji", "fonts-noto-core"]


def test_unprintable_characters_are_dropped():
    assert draw_card(hunter(name="Ma\x00r\ud800e\u202en", notes="\x07")) == draw_card(hunter())


def test_threads_do_not_mix_up_their_characters():
    subjects = [hunter(name=f"Hunter {n}") for n in range(4)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(draw_card, subjects))
    assert together == [draw_card(subject) for subject in subjects]
    assert len(set(together)) == 4


def test_the_card_has_the_notes_only_when_asked():
    assert draw_card(hunter(notes="A spy")) == draw_card(hunter())
    assert content(hunter(notes="A spy", notes_on_card=True), card=True)["notes"] == "A spy"
    assert content(hunter(notes="A spy"), card=False)["notes"] == "A spy"


def test_an_npcs_card_names_no_player():
    npc = Subject("Maren", Sheet(GAMES["rainwall"], CharacterState(replace(HUNTER, npc=True))), player="Ada")
    assert content(npc, card=True)["facts"] == [("Archetype", "Hunter"), ("Role", "NPC")]


def test_drawing_leaves_typsts_memory_to_a_child(monkeypatch):
    started, popen = [], subprocess.Popen

    def watched(*args, **kwargs):
        started.append(popen(*args, **kwargs))
        return started[-1]

    monkeypatch.setattr(subprocess, "Popen", watched)
    assert draw_card(hunter()).startswith(b"\x89PNG")
    assert [child.returncode for child in started] == [0]


def test_alt_text_reads_out_the_card():
    assert alt_text(hunter()).startswith(
        "Character card for Maren (Rainwall). Archetype: Hunter. Life Points: 15 of 22. "
        "Luck: 0 of 6. XP: 4,300 in hand, 54,300 earned. Traits: Aptitude 4, Charisma 6, Dexterity 5, "
    )


@pytest.mark.parametrize("name", ["A", "🐉" * 64, "A" + "🐉" * 63])
def test_alt_text_is_cut_to_the_limit_after_a_whole_score(name):
    game = game_with([f"Skill {n}" for n in range(200)], low=10, high=20)
    text = alt_text(replace(someone_from(game), name=name))
    assert 1000 < len(text.encode("utf-16-le")) // 2 <= 1024
    assert re.search(r"Skill \d+ \d\d…$", text)


def test_a_label_with_a_slash_is_not_drawn_as_a_score_and_a_scale():
    game = whole_game(point_buy(budget=3, labels={1: "1/2", 2: "2-3"}))
    subject = Subject("Rat", Sheet(game, CharacterState(Build(scores={"might": 1, "grace": 2}))))
    (cluster,) = content(subject, card=True)["blocks"][0]["clusters"]
    assert [(row["score"], row["scale"]) for row in cluster["rows"]] == [("1/2", ""), ("2-3", "")]
