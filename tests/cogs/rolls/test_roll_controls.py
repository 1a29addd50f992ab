import pytest

from core_rules import limits
from tests.cogs.playing import STANDARD_ARRAY, LoadedDice, medic
from tests.cogs.rolls.rolling import rogue, skilled_medic
from tests.core_rules.samples import small_game

SMALL = {"might": 4, "grace": 2}


async def controls(person, **options):
    return await (await person.run("sheet", **options)).press("Roll")


async def pick(panel, stat, *faces):
    """The messages that a pick posts."""
    dice = panel.person.table.app.rng = LoadedDice(*faces)
    answer = await panel.pick(stat)
    assert dice.faces == []
    return answer.followups


async def test_one_pick_is_one_roll_and_its_terms_last_for_that_roll_alone(table):
    await table.alice.typed("Tav", STANDARD_ARRAY, "5e", "Scores only")
    panel = await controls(table.alice)
    assert panel.private
    await (await panel.press("Difficulty, bonus")).submit(difficulty=" 15", bonus="− 1")
    assert "Difficulty 15 · bonus -1" in panel.text

    await table.restart()
    (roll,) = await pick(panel, "Strength", 14)
    assert not roll.private
    assert all(part in roll.text for part in ("[14] + 2 Strength − 1 penalty = 15", "Success", "was 35%"))

    (roll,) = await pick(panel, "Strength", 14)
    assert "[14] + 2 Strength = 16" in roll.text
    assert "The odds of 16 or more were 35%." in roll.text
    assert "in hand" in (await panel.press("Back")).text


async def test_secrecy_lasts_until_it_is_switched_off(table):
    await table.alice.typed("Tav", STANDARD_ARRAY, "5e", "Scores only")
    panel = await (await controls(table.alice)).press("To the GM")
    for _ in range(2):
        assert "Only you and the GMs will see it" in panel.text
        own, notice = await pick(panel, "Wisdom", 7)
        assert (own.private, notice.private) == (True, False)
        assert "= 7" in (await notice.seen_by(table.gm).press("See the roll")).text
    await panel.press("To the GM")
    assert [each.private for each in await pick(panel, "Wisdom", 7)] == [False]


async def test_a_roll_that_needs_a_skill_score_asks_for_it(table):
    await table.alice.premade("Mira")
    form = await (await controls(table.alice)).pick("Strength")
    table.app.rng = LoadedDice(1, 2, 6, 7, 8)
    (roll,) = (await form.submit(skill="5", difficulty="3", bonus="+1")).followups
    assert all(part in roll.text for part in ("5d10", "[1] [2] 6 7 8", "Failure", "was 50%"))


@pytest.mark.parametrize("typed", ["hard", "1.5", "2²", "1-2", "99999"])
async def test_a_bad_number_in_the_form_is_refused_by_name(table, typed):
    await table.alice.typed("Tav", STANDARD_ARRAY, "5e", "Scores only")
    panel = await controls(table.alice)
    refused = await (await panel.press("Difficulty, bonus")).submit(difficulty=typed)
    assert refused.text.startswith("The Difficulty ")
    assert "Difficulty" not in panel.text


async def test_only_those_who_may_roll_get_the_button(table):
    await table.alice.premade("Mira")
    await table.bob.typed("Kai", " ".join(["8/3"] * 10), "aptitude-scale", "Rank 3")
    await (await table.gm.run("setup")).press_raw("cs1:setup_sharing:1")
    assert "Roll" in (await table.gm.run("sheet", character="Mira")).buttons
    assert "Roll" not in (await table.bob.run("sheet", character="Mira")).buttons
    assert "Roll" not in (await table.bob.run("sheet")).buttons

    panel = await controls(table.alice)
    await table.alice.run("character retire", character="Mira")
    assert "is retired" in (await panel.pick("Strength")).text
    assert "Roll" not in (await table.alice.run("sheet", character="Mira")).buttons


async def test_an_npcs_roll_stays_private(table):
    await table.gm.import_file(medic("Warden", npc=True))
    form = await (await controls(table.gm, character="Warden")).pick("Strength")
    assert [each.private for each in (await form.submit(skill="5")).followups] == [True]


async def test_trained_skills_have_a_menu_of_their_own(table):
    await table.alice.import_file(skilled_medic())
    panel = await controls(table.alice)
    menus = {part["placeholder"]: part["options"] for part in panel.parts if "options" in part}
    assert list(menus)[:4] == ["Traits", "Skills", "Influence", "Untrained, Aca to Per"]
    trained = {each["label"]: each["description"] for each in menus["Skills"]}
    assert (len(trained), trained["Medical"]) == (7, "7d10, dice at or under 8")
    (roll,) = await pick(panel, "Sailing", *[5] * 6)
    assert "6 successes" in roll.text


async def test_advantage_is_for_one_roll(table):
    await table.alice.import_file(rogue())
    panel = await (await controls(table.alice)).press("Advantage")
    assert "[12] + 7 Stealth = 19" in (await pick(panel, "Stealth", 3, 12))[0].text
    assert "[3] + 7 Stealth = 10" in (await pick(panel, "Stealth", 3))[0].text


async def test_two_stats_are_picked_in_turn_or_completed_as_they_are_typed(table):
    pool = {"name": "Pool", "kind": "pool", "stats": "stats", "sides": 10, "at_or_over": 6, "two_stats": True}
    await table.gm.install(small_game(format=2, checks=[pool]))
    await table.alice.import_file({"format": 1, "name": "Vee", "ruleset": "small", "scores": SMALL})
    assert list(await table.alice.suggestions("roll", "stat", "mig + gr")) == ["Might + Grace"]

    panel = await controls(table.alice)
    assert await pick(panel, "Grace") == []
    (roll,) = await pick(panel, "Might", 1, 2, 3, 6, 7, 10)
    assert all(part in roll.text for part in ("Vee rolls Grace + Might", "3 successes"))
    await panel.pick("Grace")
    table.app.rng = LoadedDice(5, 6)
    assert "5 [6]\n1 success" in (await panel.press("Roll it alone")).followups[0].text


async def test_a_stat_that_the_rules_stopped_rolling_says_so(table):
    check = {"name": "Roll", "kind": "sum", "dice": "d6"}
    await table.gm.install(small_game(format=2, checks=[check | {"stats": "stats"}]))
    await table.alice.import_file({"format": 1, "name": "Vee", "ruleset": "small", "scores": SMALL})
    panel = await controls(table.alice)
    await table.gm.install(small_game(format=2, checks=[check | {"stats": "might", "dice": "2d4"}]))
    assert "can no longer be rolled" in (await panel.pick("Grace")).text
    assert "[1] + [2] + 4 Might = 7" in (await pick(panel, "Might", 1, 2))[0].text


async def test_the_most_stats_are_all_reached_by_paging(table):
    names = [f"S{number:03} {'😀' * 17}" for number in range(limits.STATS)]
    check = {"name": "😀" * 19 + "x", "kind": "sum", "stats": "stats", "dice": "d6", "advantage": True}
    step = {"stats": names, "min": 0, "budget": 0}
    await table.gm.install(small_game(step, format=2, checks=[check]))
    await table.alice.import_file({"format": 2, "name": "Vee", "ruleset": "small", "scores": {}})
    panel = await controls(table.alice)
    seen = panel.options
    for _ in range(2):
        seen += (await panel.press("›")).options
    assert seen == names
