"""The bundled games' checks, from a sheet, with icepool as the witness for their odds."""

from dataclasses import replace
from fractions import Fraction

import icepool
import pytest

from core_rules import Build, bundled_games
from core_rules.character.build import OwnEntry
from core_rules.dice.expression import Edge
from core_rules.play.rollables import rollables
from core_rules.rulebook import house_rules
from core_rules.text.phrases import SLASH
from tests.core_rules.checks.rolling import by_outcome, chance, odds, ready, rolled
from tests.core_rules.samples import FIFTH, RAINWALL, fifth, rainwall, refusal, sheet

FATE = bundled_games()["fate"]
DOUBLED = house_rules.apply(RAINWALL, {"doubled_skill": True})
INFLUENCE = {"psychological": 3, "social": 2, "economic": 1, "mystical": -1, "cultural": -2, "force": -3}


def medic(game=RAINWALL, **scores):
    """Aptitude 7, Dexterity 6, Fortitude 6."""
    return sheet(game, rainwall(archetype="medic").with_scores(scores))


def rogue(**progress):
    """A Criminal, so with Alert and Stealth. Dexterity 14 + 2, Intelligence 12, Wisdom 10, Charisma 8."""
    build = fifth().with_scores({"dexterity_bonus": 2, "constitution_bonus": 1, "stealth": 1, "insight": 1})
    choices = {"class": "rogue", "background": "criminal", "species": "orc"}
    return sheet(FIFTH, replace(build, choices=choices), **progress)


@pytest.mark.parametrize("skill", range(1, 11))
@pytest.mark.parametrize(("game", "factor"), [(RAINWALL, 1), (DOUBLED, 2)], ids=["standard", "doubled"])
def test_a_rainwall_skill_rolls_its_traits_dice(game, factor, skill):
    die = icepool.d10.map(lambda face: icepool.Vector((int(face <= skill * factor), int(face == 10))))
    successes = (6 @ die).map(lambda hits, tens: 0 if skill >= 9 and tens >= 2 else hits, star=True)
    mira = medic(game, stealth=skill)
    for difficulty in range(1, 11):
        assert chance(mira, "Stealth", difficulty=difficulty) == successes.probability(">=", difficulty)
        by_hand = odds(mira, "Dexterity", skill=skill, difficulty=difficulty)
        assert odds(mira, "Stealth", difficulty=difficulty) == by_hand


def test_a_rainwall_skill_counts_its_archetype_and_yields_to_a_typed_score():
    mira = medic(medical=1)
    assert rolled(mira, "medical", [5, 6, 6, 6, 6, 6, 6]).terms == ("with Aptitude", "7d10", "skill 5")
    assert chance(mira, "medical", difficulty=4) == Fraction(1, 2)
    assert rolled(mira, "medical", [5, 6, 6, 6, 6, 6, 6], skill=6).result == "7 successes"


def test_an_own_skill_rolls_the_trait_that_the_player_named():
    build = rainwall().with_own("skills", OwnEntry("Sailing", score=5, linked="strength"))
    assert ready(sheet(RAINWALL, build), "sail").summary == "4d10, dice at or under 5"


@pytest.mark.parametrize("scores", [{}, {"science": 3}], ids=["no skills at all", "other skills"])
def test_an_untrained_skill_rolls_only_with_a_score(scores):
    mira = medic(**scores)
    assert "Stealth is untrained" in refusal(ready, mira, "Stealth")
    assert ready(mira, "Stealth", skill=2).summary == "6d10, dice at or under 2"


def test_influence_must_exceed_the_resistance():
    mira = medic(**INFLUENCE)
    for resistance in range(25):
        expected = (2 @ icepool.d10 - 3).probability(">", resistance)
        assert chance(mira, "Force", difficulty=resistance) == expected
    assert rolled(mira, "Social", [5, 5], difficulty=12).outcome == "Failure"
    assert f"Social is not on the sheet. {SLASH}character update" in refusal(ready, medic(), "Social")


def test_steps_that_were_skipped_offer_nothing_and_leave_short_names_as_they_were():
    assert [len(rollables(each)) for each in (medic(), sheet(FIFTH, fifth()))] == [7, 6]  # and Medical
    assert ready(medic(), "per", skill=1).subject.name == "Perception"
    assert "could be Perception or Performing" in refusal(ready, medic(science=1), "per")


@pytest.mark.parametrize("difficulty", range(-2, 10))
def test_fate_dice(difficulty):
    def outcome(total):
        if total <= difficulty:
            return "Tie" if total == difficulty else "Failure"
        return "Success with style" if total - difficulty >= 3 else "Success"

    expected = (4 @ icepool.Die([-1, 0, 1]) + 4).map(outcome)
    mira = sheet(FATE, Build({}, {"fight": 4}))
    assert odds(mira, "Fight", difficulty=difficulty) == by_outcome(expected)


def test_a_fate_total_is_named_on_the_ladder():
    report = rolled(sheet(FATE, Build({}, {"fight": 4})), "Lore", [1, 1, 0, -1], bonus=2)
    assert (report.result, report.aside, report.outcome) == ("3", "Good", "")


@pytest.mark.parametrize(
    ("typed", "added", "at_level_5"),
    [
        ("dex", 3, 3),
        ("dex save", 5, 6),
        ("Wisdom Save", 0, 0),
        ("stealth", 7, 9),
        ("Sleight", 5, 6),
        ("insight", 2, 3),
        ("Deception", -1, -1),
        ("init", 5, 6),
    ],
)
def test_what_fifth_edition_adds_to_a_d20(typed, added, at_level_5):
    assert ready(rogue(), typed).attempt.modifier == added
    assert ready(rogue(earned=6500), typed).attempt.modifier == at_level_5
    throws = {
        None: icepool.d20,
        Edge.ADVANTAGE: icepool.d20.highest(2),
        Edge.DISADVANTAGE: icepool.d20.lowest(2),
    }
    for edge, die in throws.items():
        assert chance(rogue(), typed, difficulty=15, edge=edge) == (die + added).probability(">=", 15)


def test_a_gms_adjustment_of_a_skills_modifier_is_rolled():
    assert ready(rogue(adjusted={"stealth_modifier": 2}), "Stealth").summary == "1d20 + 9"


def test_with_no_class_a_skill_is_its_abilitys_modifier():
    assert ready(sheet(FIFTH, fifth()), "Stealth").summary == "1d20 + 2"
    assert "Initiative is not on the sheet" in refusal(ready, sheet(FIFTH, fifth()), "Initiative")
