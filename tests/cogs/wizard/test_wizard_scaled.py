from dataclasses import replace
from random import Random

import pytest

from bot.usecases.wizard import moves, score_moves, start_finish
from bot.usecases.wizard.state import token_of
from cogs.wizard.screens import wizard_screen
from tests.cogs.drafting import ATTRIBUTES, attributes, left, ranked, stored, use
from tests.core_rules.samples import scaled
from tests.sweeps import sample

RANK_PAGE, SCORES_PAGE = token_of("aptitude-scale", "priority"), token_of("aptitude-scale", "attributes")
SWORDSMAN = "6/3 7/3 7/4 7/4 5/3 7/3 6/3 5/3 5/3 5/3"
PRINTED = """Strength: 6/3\tEndurance: 7/3
Dexterity: 7/4\tReflexes: 7/4
Intelligence: 5/3\tPerception: 7/3
Willpower: 6/3\tWisdom: 5/3
Charisma: 5/3\tManipulation: 5/3"""
GROUPS = {"Body": "6/3", "Agility": "7/4", "Mind": "6/3", "Spirit": "5/3", "Social": "5/3"}


async def raise_by(panel, attribute, part, times=1):
    await panel.pick(attribute)
    for _ in range(times):
        await panel.press(f"+ {part}")
    return left(panel)


async def test_the_swordsman_click_by_click_in_the_games_own_order(table):
    panel = await ranked(table.alice, 3)
    assert "Raising Scale is free" in panel.text and "Lowering Scale returns 15 AP" in panel.text
    assert await raise_by(panel, "Reflexes", "Scale") == 50
    assert panel.stat("Reflexes") == "3/4"
    assert [await raise_by(panel, each, "Aptitude", 2) for each in ATTRIBUTES] == list(range(48, 29, -2))
    assert await raise_by(panel, "Dexterity", "Scale") == 10
    assert await raise_by(panel, "Dexterity", "Aptitude", 2) == 8
    assert await raise_by(panel, "Reflexes", "Aptitude", 2) == 6
    assert await raise_by(panel, "Strength", "Aptitude") == 5
    assert "Scale 4 costs 20 AP; you have 5" in panel.text and not panel.buttons["+ Scale"]
    assert await raise_by(panel, "Endurance", "Aptitude", 2) == 3
    assert await raise_by(panel, "Willpower", "Aptitude") == 2
    assert await raise_by(panel, "Perception", "Aptitude", 2) == 0
    assert all(f"{name} {score}" in panel.text for name, score in GROUPS.items())

    await (await panel.press("Next")).press("Finish")
    sheet = await table.alice.run("sheet")
    assert attributes(sheet) == SWORDSMAN
    assert {name: sheet.stat(name) for name in GROUPS} == GROUPS


@pytest.mark.parametrize(
    ("rank", "scores", "review", "xp"),
    [
        (4, "8 8 10/4 10/4 8 8 8 8 8 8", ["3 of it from spare points"], 3),
        (2, "8 8 8 8 8 8 8 8 8 6/2", ["36 of it from spare points", "7/2 Social"], 36),
        (3, "10/5 5 5 5 5 5 5 5 5 5", ["7/4 Body"], 0),
        (3, "8 8 8 8 8 8 8 8 8 8", ["⚠️ 1 free Scale-up is unused"], 0),
    ],
)
async def test_the_legal_builds_of_the_rules(table, rank, scores, review, xp):
    panel = await (await ranked(table.alice, rank)).type_scores(scores)
    assert (f"becomes {xp} XP" if xp else "All legal") in panel.text
    await panel.press("Next")
    assert all(phrase in panel.text for phrase in review)
    assert f"XP {xp} in hand" in (await panel.press("Finish")).text


async def test_points_must_be_spent_while_a_free_scale_up_would_make_room(table):
    panel = await (await ranked(table.alice, 4)).type_scores("8 " * 10)
    assert left(panel) == 5 and "free Scale-up would make room" in panel.text
    await panel.press("Next")
    assert not panel.buttons["Finish"] and "5 left" in panel.text


async def test_the_printed_table_is_read_and_points_in_a_group_are_explained(table):
    panel = await (await ranked(table.alice, 3)).type_scores("Str 6/3, end=7/3")
    assert left(panel) == 43
    await panel.type_scores("Agility 7")
    assert "Dexterity and Reflexes" in panel.text and left(panel) == 43
    await panel.type_scores("wi 5")
    assert "Willpower or Wisdom" in panel.text

    await panel.type_scores(PRINTED + "".join(f"\n{name}: {score}" for name, score in GROUPS.items()))
    assert (attributes(panel), left(panel)) == (SWORDSMAN, 0)
    assert "⛔" not in panel.text


async def test_changing_the_rank_reprices_the_build(table):
    panel = await (await ranked(table.alice, 3)).type_scores(PRINTED)
    # With no free Scale-up the swordsman costs 70 AP; each free one takes off 20.
    for rank, points in ((4, 55 - 30), (0, 25 - 70), (2, 45 - 70)):
        await (await panel.press("Back")).pick(f"Rank {rank}")
        assert (attributes(panel), left(panel)) == (SWORDSMAN, points)
    assert not (await panel.press("Next")).buttons["Finish"]

    await (await panel.press("Back")).pick("Dexterity")
    assert left(await panel.press("− Scale")) == -5
    await panel.press("Undo")
    for _ in range(3):
        await panel.press("Undo")
    assert "Rank 3 ✓" in panel.text
    assert left(await panel.press("Next")) == 0


def points_left(rank, scores):
    keys = [name.lower() for name in ATTRIBUTES]
    scales = [scores[f"{key}_scale"] for key in keys]
    free = min([0, 0, 0, 1, 2][rank], sum(scale > 3 for scale in scales))
    spent = sum(scores[key] - 3 for key in keys) + sum({2: -15, 3: 0, 4: 20, 5: 45}[s] for s in scales)
    return [25, 35, 45, 50, 55][rank] - spent + 20 * free


@pytest.mark.parametrize("seed", sample(range(4), 1))
async def test_any_moves_undos_and_rank_changes_are_priced_as_the_final_scores(table, seed):
    alice, rng = table.alice, Random(seed)
    draft = (await use(alice, start_finish.start, "Any", "aptitude-scale", False, None)).wizard.character.id
    builds = [(await use(alice, moves.choose, draft, RANK_PAGE, "3")).build]
    for _ in range(100):
        before, luck = builds[-1], rng.random()
        if luck < 0.2 and len(builds) > 1:
            builds.pop()
            assert (await use(alice, moves.undo, draft)).build == builds[-1]
        elif luck < 0.3:
            rank = rng.choice([each for each in "01234" if each != before.choices["priority"]])
            await use(alice, moves.choose, draft, RANK_PAGE, rank)
            builds.append(replace(before, choices={"priority": rank}))
        else:
            key = rng.choice(ATTRIBUTES[:4]).lower() + rng.choice(["", "_scale"])
            change = rng.choice([1, 1, -1])
            if not (await use(alice, score_moves.nudge, draft, SCORES_PAGE, key, change)).alerts:
                builds.append(
                    replace(before, scores={**before.scores, key: before.scores.get(key, 3) + change})
                )

        wizard = await use(alice, moves.look, draft)
        assert wizard.build == builds[-1]
        points = points_left(int(wizard.build.choices["priority"]), scaled(0).scores | wizard.build.scores)
        status = f"**{points} AP left**" if points >= 0 else f"**{-points} AP over budget**"
        assert status in str(wizard_screen(wizard.at("attributes")).to_components())
    assert len(builds) > 10
    assert [each.build for each in await stored(alice)] == builds[-1:]
