"""Steps and budgets that a level opens."""

from itertools import product

import pytest

from tests.cogs.characters.levelling import (
    KINDS,
    LEVEL,
    PATH,
    STATS,
    checked,
    decide,
    game,
    moved,
    novice,
    offers,
    opened,
    typing,
)
from tests.cogs.characters.updating import finished, reviewed, sheet_of
from tests.cogs.playing import give, stored, undo_latest, upload
from tests.cogs.upgrades.shopping import adjust, charge, values
from tests.core_rules.samples import catalogue, point_buy, whole_file
from tests.sweeps import sample
from tests.whole_characters import tick

GROWING = STATS | {"budget": "3 + level"}


async def by_xp(table):
    await give(table, "Mira", 300)


async def by_adjustment(table):
    await adjust(table, "Mira", "level", 2)


async def by_purchase(table):
    await give(table, "Mira", 2)
    for _ in range(2):
        await table.alice.buy("Level")


async def take(table, amount):
    await table.gm.run("xp take", character="Mira", amount=str(amount))


@pytest.mark.parametrize(("kind", "level_up"), sample(product(KINDS, [by_xp, by_adjustment, by_purchase]), 7))
async def test_a_step_of_level_3_is_offered_opens_and_survives_an_export(table, kind, level_up):
    step, answer, shown, _ = KINDS[kind]
    await novice(table, step | {"when": "level >= 3"})
    assert await offers(table) == []
    await level_up(table)
    assert await offers(table) == ["Level up"]
    report = await checked(table)
    assert report.legal
    assert report.warnings or kind == "free list"
    await moved(table)

    await decide(table, answer)
    assert shown in (await sheet_of(table)).text
    assert await offers(table) == []
    report = await checked(table)
    assert (report.legal, list(report.warnings)) == (True, [])
    assert shown in (await sheet_of(await moved(table))).text


@pytest.mark.parametrize("kind", sample(KINDS, 3))
async def test_an_answer_waits_while_its_level_is_lost_even_through_another_update(table, kind):
    step, answer, shown, _ = KINDS[kind]
    hobbies = catalogue("Hobbies", "Chess", optional=True)
    await novice(table, step | {"when": "level >= 3"}, hobbies, xp=300)
    await decide(table, answer)
    await take(table, 300)
    assert shown not in (await sheet_of(table)).text
    assert (await checked(table)).legal
    await decide(table, lambda panel: tick(panel, "Chess"))

    other = await moved(table)
    for server in (table, other):
        await give(server, "Mira", 200)
        assert shown in (await sheet_of(server)).text


async def test_a_file_cannot_have_what_its_ledger_has_no_level_for(table):
    await table.gm.install(game(PATH))
    file = {"format": 2, "name": "Mira", "ruleset": "whole", "choices": {"path": "sage"}}
    assert "not legal" in (await table.alice.import_file(file | {"scores": {"might": 4}})).text


@pytest.mark.parametrize("level_up", [by_xp, by_adjustment, by_purchase])
async def test_a_budget_grows_with_the_level(table, level_up):
    await novice(table, stats=GROWING)
    await level_up(table)
    points = 3 if level_up is by_xp else 2
    assert await offers(table) == ["Level up"]
    assert (await checked(table)).legal
    await decide(table, typing("might 3 grace 2"))
    assert await offers(table) == ["Level up"]
    await decide(table, typing(f"might 3 grace {1 + points}"))
    assert await offers(table) == []
    assert (await checked(table)).legal
    await moved(table)


async def test_a_grown_budget_cannot_be_overspent_or_used_to_rebuild(table):
    await novice(table, stats=GROWING, xp=100)
    panel = await opened(table)
    assert "can only add" in (await panel.type_scores("might 4 grace 1")).text
    await panel.type_scores("might 4 grace 2")
    assert not (await reviewed(panel)).buttons["Finish"]
    assert await values(table, "Mira", "might", "grace") == [2, 2]


async def test_a_list_that_the_shop_sells_is_not_handed_over_when_it_opens(table):
    sold = [{"name": "Rote", "stats": ["rotes"], "price": 3}]
    await novice(table, catalogue("Rotes", "Spark", when="level >= 3"), upgrades=sold, xp=200)
    assert await offers(table) == []
    assert "no step left to add" in (await table.alice.run("character update")).text


async def test_points_spent_at_a_lost_level_stay_and_export(table):
    await novice(table, stats=GROWING, xp=200)
    await decide(table, typing("might 4 grace 2"))
    await take(table, 200)
    assert await values(table, "Mira", "might") == [4]
    assert (await checked(table)).legal
    await moved(table)


async def test_a_reopened_level_4_character_is_reviewed_as_level_4(table):
    await novice(table, PATH, stats=GROWING, xp=300)

    async def answer(panel):
        await panel.type_scores("might 4 grace 3")
        await (await panel.press("Next")).pick("Champion")

    await decide(table, answer)
    await (await table.gm.run("character reopen", character="Mira")).press("Confirm")
    review = await table.alice.newchar("Mira", "whole")
    assert review.stat("Level") == "4"
    assert "Champion" in review.text
    await review.press("Finish")
    assert (await stored(table, "Mira")).character.status == "active"
    assert await values(table, "Mira", "might", "level") == [5, 4]


async def test_a_price_of_the_new_score_goes_with_a_ceiling_that_reads_the_level(table):
    sold = [{"name": "Training", "stats": ["stats"], "price": "new_score"}]
    await novice(table, stats=STATS | {"max": 2, "ceiling": "2 + level"}, upgrades=sold, xp=50)
    assert await charge(table, "Mira", "Might") == 3
    assert not (await table.alice.run("upgrade", stat="Might")).buttons.get("Confirm")
    await give(table, "Mira", 50)
    assert await charge(table, "Mira", "Might") == 4


@pytest.mark.parametrize("signed", [False, True])
async def test_a_budget_that_cannot_be_spent_is_refused(table, signed):
    reply = await upload(table.gm, whole_file(point_buy(budget=50, signed=signed)))
    assert "Confirm" not in reply.buttons
    assert "50" in reply.text


async def test_what_is_derived_from_an_own_entry_follows_it(table):
    skills = catalogue("Skills", own="Skill", max=3, budget=2, when="level >= 3")
    bonus = {"name": "Bonus", "each": "skills", "formula": "score + might + level"}
    await novice(table, skills, derived=[LEVEL, bonus], xp=200)

    async def answer(panel):
        await (await panel.press("Write your own")).submit(name="Sailing", score="2")

    await decide(table, answer)
    assert "Bonus 7" in (await sheet_of(table)).text
    await adjust(table, "Mira", "Sailing", 1)
    assert "Bonus 8" in (await sheet_of(await moved(table))).text
    await undo_latest(table, "Mira")
    assert "Bonus 7" in (await sheet_of(table)).text


async def test_one_of_a_unit_is_singular(table):
    await table.gm.install(whole_file(point_buy(budget=3, unit="boxes")))
    panel = await (await table.alice.newchar("Mira", "whole")).type_scores("1 1")
    assert "1 box left" in panel.text


async def test_typed_scores_are_read_at_the_characters_level(table):
    arts = point_buy("Arts", ["Fire", "Frost"], base=1, max="level", budget=3, when="level >= 3")
    await novice(table, arts, xp=300)
    await decide(table, typing("fire 4 frost 1"))
    assert await values(table, "Mira", "fire", "frost") == [4, 1]
    await moved(table)


@pytest.mark.parametrize("kind", ["point buy", "array", "list", "scaled"])
async def test_random_answers_a_step_that_a_level_opened(table, kind):
    await novice(table, KINDS[kind][0] | {"when": "level >= 3"}, xp=200)
    panel = await opened(table)
    await panel.press("Random")
    await finished(panel)
    assert await offers(table) == []


async def test_a_score_with_a_base_that_grows_survives_an_export(table):
    arts = point_buy("Arts", ["Fire", "Frost"], base="level", max=9, budget=2, when="level >= 3")
    await novice(table, arts, xp=200)
    await decide(table, typing("fire 5 frost 3"))
    await give(table, "Mira", 100)
    assert await values(await moved(table), "Mira", "fire", "frost") == [6, 4]


async def test_an_optional_first_step_is_not_taken_for_declined_before_its_level(table):
    await table.gm.install(whole_file(PATH | {"optional": True}, STATS, derived=[LEVEL]))
    await table.alice.import_file({"format": 2, "name": "Mira", "ruleset": "whole", "scores": {"might": 4}})
    await give(table, "Mira", 200)
    assert await offers(table) == ["Level up"]
