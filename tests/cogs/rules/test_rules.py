import pytest

from core_rules.files.game_file import starter_source
from tests.cast import SCALED, enlist
from tests.cogs.playing import house_rule


async def rules(person, topic):
    return (await person.run("rules", topic=topic)).text


async def test_rules_cover_stats_formulas_tables_prices_and_rulings(table):
    alice = table.alice
    assert "could be" in await rules(alice, "strength")
    assert "Did you mean Immunity?" in await rules(alice, "imunity")
    assert "Scale 4: Aptitude 6 to 10; 20 AP" in await rules(alice, "scales")
    assert "15 costs 9" in await rules(alice, "abilities")
    assert "System Reference Document 5.2.1" in await rules(alice, "5e")

    await alice.premade("Mira")  # her own game now comes first
    for topic, fact in {
        "strength": "physical power",
        "life": "Life Points = Mental Resilience + Physical Resilience",
        "prices": "Trait +1: 25,000 XP. At most 2",
        "quick sets": "10 8 6 3 3 3",
        "medic": "Aptitude 7",
        "checks": "natural 10s",
        "bought points": "Ruling:",
    }.items():
        assert fact in await rules(alice, topic)

    offered = await alice.suggestions("rules", "topic", "dex")
    assert next(iter(offered)) == "Dexterity (Rainwall)"
    assert "+0 at 10 or 11" in await rules(alice, offered["Dexterity Modifier (Fifth Edition)"])


async def test_the_panel_leads_to_every_topic_and_game(table):
    await table.alice.premade("Mira")
    panel = await table.alice.run("rules")
    assert panel.private
    assert "Archetype, Traits, Skills, Influence and Tricks" in panel.text
    while "Running out of Life Points" not in panel.options:
        await panel.pick("More topics")
    assert "GM's call" in (await panel.pick("Running out of Life Points")).text
    await panel.pick("Aptitude & Scale")
    assert "no dice rule" in (await panel.pick("Checks")).text


async def test_rules_say_what_this_server_enforces(table):
    alice, other = table.alice, await table.another_server()
    await alice.premade("Mira")
    await house_rule(table, "Traits: point budget", 36)
    await house_rule(table, "Price: Life Points", 1_100)
    await house_rule(table, "Dice succeed at twice the skill")
    await house_rule(table, "Merc allowed")
    await table.gm.install(starter_source())

    assert "36 points" in await rules(alice, "traits")
    assert "twice the skill" in await rules(alice, "checks")
    assert "Not allowed" in await rules(alice, "merc")
    assert "point budget: 33 → 36" in await rules(alice, "house rules")
    life_points = await rules(alice, "life points")
    assert all(fact in life_points for fact in ("+5: 1,100 XP", "Medic pays 1,000"))
    assert "1,200" not in life_points + await rules(alice, "hunter")  # no discount on 1,100
    assert "under a roof" in await rules(alice, "resting")

    assert "33 points" in await rules(other.alice, "traits")
    assert "under a roof" not in await rules(other.alice, "resting")


@pytest.mark.parametrize("has_a_character", [True, False])
async def test_words_that_name_no_topic_are_found_in_the_text(table, has_a_character):
    alice = table.alice
    if has_a_character:
        await alice.premade("Mira")
    for typed, topic in {"critical": "Checks", "damage": "Counters", "Difficulty": "Checks"}.items():
        panel = await alice.run("rules", topic=typed)
        assert f"{topic} · Rainwall" in panel.text or (topic in panel.options and not has_a_character)
        assert not has_a_character or "Fifth Edition" not in panel.text
    assert (await panel.pick("Checks")).text.startswith("Checks\n")
    assert "do not mention it" in await rules(alice, "@everyone zeppelins")


async def test_a_game_with_no_house_rules_says_so(table):
    await house_rule(table, "Abilities: point budget", 30, "5e")
    assert "27 → 30" in await rules(table.alice, "house rules")
    await table.alice.premade("Mira")
    assert "no house rules" in await rules(table.alice, "house rules")
    assert "no house rules" in await rules((await table.another_server()).bob, "house rules")


async def test_a_player_with_a_game_never_gets_the_quick_sets_of_another(table):
    await enlist(table.alice, "Kell", SCALED)
    await table.bob.newchar("Still a draft", "aptitude-scale")
    for player in (table.alice, table.bob):
        assert "no quick sets" in await rules(player, "quick sets")
        assert list(await player.suggestions("rules", "topic", "quick set")) == [
            "Quick sets (Aptitude & Scale)"
        ]
    assert "10 8 6 3 3 3" in await rules(table.alice, "Quick sets (Rainwall)")
