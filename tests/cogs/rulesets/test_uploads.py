import json
import re

import pytest

from bot.fairness.worker import LARGE_GAME
from bot.storage.tables import tickets
from core_rules import read_game
from core_rules.files.game_file import starter_source
from tests.bench.large_games import many_discounts
from tests.cogs.playing import house_rule, upload
from tests.faults.stored import rows
from tests.game_strategies import to_toml
from tests.hosting import transact
from tests.planted_games import veterans


def with_budget(budget, **keys):
    step = {"kind": "point_buy", "name": "Talents", "stats": ["Grit", "Wits"], "min": 0, "max": 9}
    return to_toml({"id": "road", "name": "Road", "steps": [step | {"budget": budget}], **keys})


async def propose(table, toml):
    return await upload(table.gm, toml if isinstance(toml, str) else toml.decode())


async def test_an_upload_announces_and_samples_what_builds_will_get_under_the_house_rules(table):
    await table.gm.install(with_budget(9))
    await house_rule(table, "Talents: point budget", 11, "road")
    proposal = await propose(table, with_budget(12, starting_xp=5))

    _, sample, changes, overruled = re.split(
        "A sample character|What changes|Your house rules still apply", proposal.text
    )
    assert "Starting XP: 0 → 5" in changes
    assert "budget" not in changes
    assert "point budget: 12 → 11" in overruled
    assert sum(map(int, re.findall(r"\d+", sample))) == 11

    await proposal.press("Confirm")
    assert "The budget is 11 points" in (await table.alice.run("rules", topic="talents")).text


async def test_a_house_rule_set_after_the_upload_is_carried_over_too(table):
    await table.gm.install(with_budget(9))
    proposal = await propose(table, with_budget(12))
    await house_rule(table, "Talents: point budget", 11, "road")
    await proposal.press("Confirm")
    assert "The budget is 11 points" in (await table.alice.run("rules", topic="talents")).text


async def test_an_older_summary_does_not_replace_a_newer_version(table):
    for budget in (9, 10):  # with no version before them, and then with one
        older = await propose(table, with_budget(5))
        await table.gm.install(with_budget(budget))
        assert "nothing was installed" in (await older.press("Confirm")).text
        assert f"The budget is {budget} points" in (await table.alice.run("rules", topic="talents")).text


async def test_a_summary_drops_no_house_rule_that_it_did_not_warn_of(table):
    await table.gm.install(with_budget(9))
    proposal = await propose(table, with_budget(9).replace(b"Talents", b"Gifts"))
    await house_rule(table, "Talents: point budget", 11, "road")
    assert "nothing was installed" in (await proposal.press("Confirm")).text
    assert "The budget is 11 points" in (await table.alice.run("rules", topic="talents")).text


@pytest.mark.parametrize("game_id", ["road", "fate"])
async def test_removing_a_game_names_the_house_rules_that_go_with_it(table, game_id):
    await table.gm.install(with_budget(9, id=game_id))
    question = await table.gm.run("ruleset remove", game=game_id)
    assert "house rule" not in question.text
    await house_rule(table, "Talents: point budget", 11, game_id)

    await question.press("Confirm")
    assert "This drops 1 house rule for good:\n- Talents: point budget" in question.text
    assert "uploaded" in (await table.gm.run("ruleset list")).text
    assert "Removed Road" in (await question.press("Confirm")).text


async def test_a_ticket_as_the_first_release_stored_it_still_installs(table):
    proposal = await propose(table, starter_source())
    [(payload,)] = await rows(table.url, "SELECT payload FROM tickets")
    assert json.loads(payload)["format"] == 1
    old = {"game": read_game(starter_source()).as_json, "source": starter_source().decode()}
    await transact(table.url, lambda connection: connection.execute(tickets.update().values(payload=old)))
    assert "Installed Lantern Road" in (await proposal.press("Confirm")).text


async def test_a_large_game_is_checked_installed_and_house_ruled_like_any_other(table):
    source = many_discounts("guilds", options=15)
    assert len(source) > LARGE_GAME
    refused = await propose(table, source.replace(b"budget = 10", b"budgte = 10"))
    assert "Did you mean budget?" in refused.text
    await table.gm.install(source)
    assert "point budget: 12" in (await house_rule(table, "Skills: point budget", 12, "guilds")).text
    assert "The budget is 12 points" in (await table.alice.run("rules", topic="guilds: skills")).text


async def test_the_sample_character_has_the_starting_xp(table):
    sample = (await propose(table, veterans())).text.partition("A sample character")[2]
    assert re.search(r"Level\W+4\b", sample) and re.search(r"Might\W+8\b", sample)
