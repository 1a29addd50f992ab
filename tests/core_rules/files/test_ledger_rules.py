"""What a format 2 ledger may hold: baskets, pools, entries written in play, and requirements."""

import json

import pytest

from core_rules import Refusal, bundled_games, check_character
from core_rules.files.admission import admit
from core_rules.files.character_file import character_document, read_character, write_character
from tests.cogs.playing import award, purchase
from tests.cogs.sheets.whole import keeper, soldier, tracker

LEVEL_4 = award(2_700)


def as_bytes(document):
    return json.dumps(document).encode()


def check(document):
    return check_character(as_bytes(document))


def admitted(document):
    return admit(read_character(as_bytes(document)), bundled_games()[document["ruleset"]])


def exported(document):
    arrived = admitted(document)
    return json.loads(write_character(character_document("Mira", arrived.sheet, arrived.entries)))


def adjustment(stat, points):
    return {"kind": "adjustment", "stat": stat, "points": points}


def from_pool(stat, pool="ability_points", price=1, **keys):
    return {"kind": "purchase", "stat": stat, "points": 1, "pool": pool, "pool_points": price} | keys


def written(step, name, price=0, **words):
    return purchase(step, price) | {"written": {"name": name, **words}}


def test_requirements_are_judged_on_the_result_of_the_purchases():
    one_step = check(keeper(ledger=[award(2), purchase("drive", 1)]))
    assert one_step.problems == ["There cannot be more skills at +2 than at +1."]
    two_steps = check(keeper(ledger=[award(2), purchase("drive", 1), purchase("drive", 1)]))
    assert (two_steps.legal, two_steps.warnings, two_steps.scores["drive"]) == (True, [], 3)


def test_what_an_adjustment_breaks_is_a_warning_that_the_gm_sees():
    file = keeper(ledger=[adjustment("drive", 1)])
    report = check(file)
    assert (report.legal, report.warnings) == (True, ["There cannot be more skills at +2 than at +1."])
    assert report.warnings[0] in admitted(file).notes


def test_an_adjustment_to_something_else_excuses_no_purchase():
    assert not check(keeper(ledger=[award(1), purchase("drive", 1), adjustment("refresh", 1)])).legal


def test_a_purchase_may_rest_on_an_adjustment():
    stunts = [written("stunts", f"Stunt {number}") for number in range(5)]
    assert "Refresh" in check(keeper(ledger=stunts)).problems[0]
    report = check(keeper(ledger=[adjustment("refresh", 1), *stunts]))
    assert (report.legal, report.derived["refresh"]) == (True, 1)


def test_an_export_edited_to_break_a_rule_is_illegal_though_it_carries_its_game():
    file = exported(keeper()) | {"ledger": [award(1), purchase("drive", 1)]}
    assert not check(file).legal
    with pytest.raises(Refusal, match="more skills at"):
        admitted(file)
    # Calling it excused only gets it as far as a GM.
    assert "There cannot be more skills at +2 than at +1." in admitted(file | {"excused": True}).notes


def test_a_purchase_can_be_paid_from_a_pool_and_undone():
    undo = {"kind": "undo", "reverses": 2, "stat": "strength", "points": -1}
    undo |= {"pool": "ability_points", "pool_points": -1}
    feat = from_pool("Feats", "Ability points", 2, written="Grappler")
    report = check(soldier(ledger=[LEVEL_4, from_pool("strength"), undo, feat]))
    assert (report.legal, report.scores["strength"], report.scores["feats/grappler"]) == (True, 17, 1)
    assert (report.xp, report.derived["level"], report.derived["arcana_modifier"]) == (2_700, 4, -1)


@pytest.mark.parametrize(
    ("ledger", "problem"),
    [
        ([from_pool("strength")], "Ability points: 1 more is spent than has been earned"),
        ([LEVEL_4, *[from_pool("wisdom")] * 3], "Ability points: 1 more is spent"),
        ([LEVEL_4, purchase("strength", 0)], "takes the pool Grappler's point or the pool Ability points"),
        ([LEVEL_4, from_pool("strength", "luck")], "bought with the pool “luck”, but it takes"),
        ([LEVEL_4, from_pool("strength", price=-1)], "cannot be negative"),
        ([LEVEL_4, from_pool("strength", xp=-1)], "not both"),
        ([LEVEL_4, from_pool("strength", None)], "pool_points needs a pool"),
        ([LEVEL_4 | {"pool": "ability_points"}], "only a purchase or a spend is paid from a pool"),
        ([award(34_000), *[from_pool("strength")] * 4], "the highest that can be bought is 20"),
        (
            [LEVEL_4, from_pool("wisdom"), {"kind": "undo", "reverses": 2, "stat": "wisdom", "points": -1}],
            "does not give back exactly",
        ),
        ([LEVEL_4, from_pool("wisdom", with_previous=True)], "joins a purchase to a purchase"),
        ([LEVEL_4, from_pool("feats/grappler", price=2)], "has no stat “feats/grappler”"),
        ([LEVEL_4, from_pool("feats/lucky", price=2, written="Grappler")], "with written, stat must be"),
        ([LEVEL_4, from_pool("skills", price=2, written="Sailing")], "has no stat “skills/sailing”"),
    ],
)
def test_a_forged_ledger_is_illegal(ledger, problem):
    assert problem in check(soldier(ledger=ledger)).problems[0]


def test_a_pool_paid_too_little_is_shown_to_the_gm():
    notes = admitted(soldier(ledger=[LEVEL_4, from_pool("strength", price=0)])).notes
    assert "Strength +1: paid 0 from Ability points; here +1 costs 1." in notes


def test_an_entry_written_in_play_needs_its_words_only_once():
    rowing = written("skills", "Rowing", 2_500, linked="Strength")
    again = [
        purchase("Skills/ROWING", 2_500),
        purchase("Driving/Riding", 2_500),
        purchase("skills/Sailing", 2_500),
    ]
    arrived = admitted(tracker(ledger=[award(10_000), rowing, *again]))
    assert [arrived.sheet.values[key] for key in ("skills/rowing", "driving_riding", "skills/sailing")] == [
        2,
        1,
        6,
    ]
    assert arrived.entries[2].written.linked == "strength"
    assert arrived.notes == ["The file brings 5 ledger lines: 0 XP in hand and 10,000 earned."]


@pytest.mark.parametrize(
    ("entries", "problem"),
    [
        ([written("skills", "Rowing")], "must be linked to Aptitude"),
        ([written("skills", "Stealth", linked="strength")], "Skills already has “Stealth”"),
        ([written("tricks", f"Trick {number}") for number in range(99)], "101 entries of its own"),
        ([written("tricks", f"Trick {number}") for number in range(201)], "at most 100 entries"),
    ],
)
def test_an_entry_that_could_not_be_written_in_is_illegal(entries, problem):
    assert problem in check(tracker(ledger=entries)).problems[0]
