"""Gaining a level: what the table hears, Level up, milestones, and marking one's own XP."""

from pathlib import Path

import pytest

from bot.fairness.pacing import paced
from bot.usecases.xp import awards
from tests.cogs.characters.levelling import LEVEL, PATH, checked, game, moved, novice, offers
from tests.cogs.characters.updating import finished, reviewed, update
from tests.cogs.playing import actor, give, house_rule, stored, undo_latest, upload
from tests.cogs.sheets.whole import file_of, soldier
from tests.core_rules.samples import catalogue, choice, point_buy

RECIPES = Path(__file__).parents[3] / "docs" / "recipes"


async def standing(table, name):
    found = await stored(table, name)
    return found.sheet.values["level"], found.character.progress.xp


async def adjust(table, name, stat, amount):
    return await table.gm.run("character adjust", character=name, stat=stat, amount=amount, reason="Story")


async def crew(table):
    """Two dwarf Fighters with Constitution 14, who gain 9 Hit Points a level."""
    await table.alice.import_file(soldier("Tav"))
    await table.bob.import_file(soldier("Bo"))
    await (await table.gm.run("party create", name="Crew")).pick("Tav", "Bo")


async def test_level_up_opens_the_shop_on_the_levels_points_for_that_player_alone(table):
    pools = [{"name": "Boosts", "size": "2 * (level >= 4)", "lasting": True}]
    pools += [{"name": "Lessons", "size": 1, "lasting": True}]
    upgrades = [
        {"name": "Boost", "stats": ["stats"], "price": 1, "pool": "boosts"},
        {"name": "Lesson", "stats": ["hobbies"], "price": 1, "pool": "lessons"},
    ]
    hobbies = catalogue("Hobbies", "Chess", "Darts", pool="lessons")
    await table.gm.install(game(hobbies, pools=pools, upgrades=upgrades))
    for person, name in ((table.alice, "Tav"), (table.bob, "Bo")):
        await person.import_file(file_of("whole", name, scores={"might": 2, "grace": 2, "chess": 1}))
    await (await table.gm.run("party create", name="Crew")).pick("Tav", "Bo")
    quiet = await give(table, "Tav", 100)
    assert "Level 1 → 2" in quiet.text
    assert not quiet.buttons

    award = await table.gm.run("xp give", party="Crew", amount="200")
    assert list(award.buttons) == ["Level up: Tav"]
    for other in (table.bob, table.gm):
        refused = await award.seen_by(other).press("Level up: Tav")
        assert refused.private and "Only its own player" in refused.text

    shop = await award.seen_by(table.alice).press("Level up: Tav")
    assert shop.private and "Might +1" in shop.options
    assert not [label for label in shop.options if label.startswith(("Chess", "Darts"))]
    assert "200 XP for Crew" in award.text
    for left in (["Level up"], []):
        shop = await award.seen_by(table.alice).press("Level up: Tav")
        await (await shop.pick("Might +1")).press("Confirm")
        assert await offers(table) == left
    assert "nothing left to decide" in (await award.seen_by(table.alice).press("Level up: Tav")).text


async def test_level_up_asks_what_the_level_opened_and_what_follows_from_it_and_nothing_else(table):
    hobbies = catalogue("Hobbies", "Chess", budget=1, optional=True)
    oath = choice("Oath", "Iron", "Oak", when="champion")
    await novice(table, hobbies, PATH, oath, features=[{"name": "Second Breath", "when": "level >= 3"}])
    award = await give(table, "Mira", 200)
    assert "Level 1 → 3\n- gains Second Breath\n- to decide: Path" in award.text

    panel = await award.seen_by(table.alice).press("Level up")
    assert "Step 1 of 2: Path" in panel.text
    await panel.pick("Champion")
    await panel.pick("Iron")
    assert (await reviewed(panel)).options == ["Path", "Oath"]
    assert await offers(table) == ["Level up"]
    assert "Hobbies" in (await reviewed(await update(table.alice))).options

    await finished(await award.seen_by(table.alice).press("Level up"))
    assert (await stored(table, "Mira")).character.build.choices == {"path": "champion", "oath": "iron"}
    assert await offers(table) == ["Add Hobbies"]


async def test_a_milestone_gives_each_the_xp_of_their_next_level_and_is_undone_as_one(table):
    await crew(table)
    await give(table, "Bo", 350)
    award = await table.gm.run("xp milestone", party="Crew", reason="The bridge")
    assert "Tav (alice): now 300 XP · Level 1 → 2 · Hit Points 13 → 22" in award.text
    assert await standing(table, "Bo") == (3, 900)
    assert (await checked(table)).legal

    undone = await undo_latest(table, "Tav")
    assert "Bo (bob): 900 → 350 XP · Level 3 → 2" in undone.text
    assert "+300" not in undone.text
    assert [await standing(table, name) for name in ("Tav", "Bo")] == [(1, 0), (2, 350)]

    award = await table.gm.run("xp milestone", party="Crew", level=2)
    assert "Left out: Bo, already at level 2." in award.text
    picker = await (await table.gm.run("xp milestone", level=20)).pick("Tav")
    await picker.press("Confirm")
    assert await standing(table, "Tav") == (20, 355_000)
    assert "Tav is at the highest level" in (await table.gm.run("xp milestone", character="Tav")).text


async def test_adjusting_the_level_moves_the_xp_with_it_and_stays_within_the_game(table):
    await crew(table)
    await adjust(table, "Tav", "Level", 2)
    await give(table, "Tav", 300)
    assert await standing(table, "Tav") == (3, 1200)
    for amount, level in ((-3, 0), (33, 36)):
        assert f"has no level {level}" in (await adjust(table, "Tav", "Level", amount)).text
    assert "has no level 21" in (await table.gm.run("xp milestone", character="Tav", level=21)).text
    assert await standing(table, "Tav") == (3, 1200)
    await adjust(table, "Tav", "Level", -1)
    assert await standing(table, "Tav") == (2, 300)


async def test_a_milestone_follows_the_characters_own_table_and_what_was_added_to_its_level(table):
    calling = choice("Calling", "Thief", {"name": "Elf", "adds": {"level": 1}})
    level = {"name": "Level", "formula": "1 + xp_earned / (100 if thief else 400)"}
    await table.gm.install(game(calling, derived=[level]))
    for name, player in (("Thief", table.alice), ("Elf", table.bob)):
        keys = {"scores": {"might": 2, "grace": 2}, "choices": {"calling": name}}
        await player.import_file(file_of("whole", name, **keys))
    await table.gm.run("xp milestone", character="Thief, Elf", level=4)
    assert [await standing(table, name) for name in ("Thief", "Elf")] == [(4, 300), (4, 800)]


async def test_a_game_without_levels_has_no_milestone(table):
    await table.alice.premade("Mira")
    assert "Nothing changed" in (await table.gm.run("xp milestone", character="Mira")).text
    assert (await stored(table, "Mira")).entries == []


async def test_a_table_can_start_at_level_3(table):
    await table.gm.install(game(PATH))
    await house_rule(table, "Starting level", 3, game="whole")
    panel = await (await table.alice.newchar("Mira", "whole")).type_scores("2 2")
    await (await panel.press("Next")).pick("Sage")
    await finished(panel)
    assert await standing(table, "Mira") == (3, 200)
    assert "start at level 3, with 200 XP" in (await table.alice.run("rules", topic="Overview")).text

    assert "gives every character level 21" in (await house_rule(table, "Starting level", 21, game="5e")).text
    await house_rule(table, "Starting level", 3, game="5e")
    panel = await (await table.bob.newchar("Bo", "5e")).press("All random")
    await panel.press("Finish")
    assert (await stored(table, "Bo")).character.progress.xp == 900


async def test_a_character_below_a_new_starting_level_catches_up_when_it_updates(table):
    await novice(table, PATH, xp=50)
    await house_rule(table, "Starting level", 3, game="whole")
    assert await standing(table, "Mira") == (1, 50)
    review = await (await update(table.alice)).pick("Sage")
    assert "To reach the starting level: +150 XP" in review.text
    await review.press("Finish")
    assert await standing(table, "Mira") == (3, 200)
    assert (await checked(table)).legal


async def test_a_derived_stat_stays_in_its_range_whatever_is_bought_or_adjusted(table):
    guard = {"name": "Guard", "formula": "might + level", "min": 1, "max": 4, "passes_on": True}
    derived = [LEVEL, guard, {"name": "Wall", "formula": "guard * 10"}]
    await novice(table, derived=derived, upgrades=[{"name": "Guard", "stats": ["guard"], "price": 1}], xp=5)
    assert "Guard 5, but Guard is never above 4" in (await adjust(table, "Mira", "Guard", 2)).text
    assert "Guard 0, but Guard is never below 1" in (await adjust(table, "Mira", "Guard", -3)).text
    await table.alice.buy("Guard")
    assert "Guard is never above 4" in (await table.alice.run("upgrade", stat="Guard")).text

    await give(table, "Mira", 300)
    values = (await stored(table, "Mira")).sheet.values
    assert (values["guard"], values["wall"]) == (4, 40)
    assert "− 3 to stay in range" in (await (await table.alice.run("sheet")).press("Explain")).text
    await moved(table)


@pytest.mark.parametrize(
    ("keys", "mistake"),
    [
        ({"derived": [LEVEL | {"min": 3, "max": 2}]}, "min of 3 is above its max of 2"),
        ({"derived": [LEVEL | {"formula": "1"}], "starting_level": 3}, "gives every character level 3"),
    ],
)
async def test_a_range_or_a_starting_level_that_cannot_be_is_refused(table, keys, mistake):
    assert mistake in (await upload(table.gm, game(**keys))).text


async def test_players_mark_their_own_xp_only_where_the_game_says_so(table):
    log = await table.keep_a_log()
    await table.gm.install((RECIPES / "moves.toml").read_bytes())
    await (await (await table.alice.newchar("Mira", "moves")).press("All random")).press("Finish")
    marked = await table.alice.run("xp mark", reason="Missed the jump")
    assert not marked.private and "Mira marks 1 XP" in marked.text and "GM" not in marked.text
    assert log()[-1] == "alice marked 1 XP for Mira: Missed the jump"
    await table.alice.run("xp mark", amount="2")
    await table.alice.run("xp mark", amount="-2")
    await table.bob.run("xp mark", character="Mira")
    assert (await stored(table, "Mira")).character.progress.xp == 3
    await undo_latest(table, "Mira")
    assert (await stored(table, "Mira")).character.progress.xp == 1

    await table.bob.premade("Bo")
    assert "it is a GM who gives XP" in (await table.bob.run("xp mark")).text
    assert (await stored(table, "Bo")).character.progress.xp == 0


async def test_an_option_of_a_later_level_can_have_premade_scores(table):
    arts = point_buy("Arts", ["Fire", "Frost"], budget=5, when="level >= 3")

    def with_scores(**scores):
        return choice("Path", {"name": "Adept", "scores": scores}, "Sage", when="level >= 3"), arts

    assert "Change the scores" in (await upload(table.gm, game(*with_scores(fire=4, frost=4)))).text
    await novice(table, *with_scores(fire=4, frost=1))
    panel = await (await give(table, "Mira", 200)).seen_by(table.alice).press("Level up")
    await finished(await panel.pick("Adept"))
    values = (await stored(table, "Mira")).sheet.values
    assert (values["fire"], values["frost"]) == (4, 1)


async def test_a_milestone_goes_to_a_crowd_and_counts_what_happens_meanwhile(table, monkeypatch):
    names = [f"Hero {number}" for number in range(30)]
    await table.gm.install(game())
    for name in names:
        await table.alice.import_file(file_of("whole", name, scores={"might": 2, "grace": 2}))

    async def interrupted(sheets):
        async for each in paced(sheets):
            yield each
        await table.app.run(actor(table.gm), awards.give, "150", "Hero 1", None, "")

    monkeypatch.setattr("bot.application.request.paced", interrupted)
    reply = await table.gm.run("xp milestone", character=", ".join(names))
    assert "A milestone for 30 characters" in reply.text
    assert [await standing(table, name) for name in names[:3]] == [(2, 100), (3, 200), (2, 100)]
