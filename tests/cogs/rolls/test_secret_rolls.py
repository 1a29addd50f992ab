import json

from tests.cogs.playing import LoadedDice, house_rule, medic
from tests.cogs.privacy.test_privacy import downloaded

CHECK = {"stat": "strength", "skill": 5, "difficulty": 2, "to_gm": True}


async def roll_for_the_gms(person, **options):
    """What the roller sees, and what the channel sees."""
    person.table.app.rng = LoadedDice(1, 3, 7, 9)
    own = await person.run("roll", **CHECK | options)
    (notice,) = own.followups
    return own, notice


async def test_the_gm_and_the_roller_can_see_it_and_another_player_cannot(table):
    await table.alice.premade("Mira")
    own, notice = await roll_for_the_gms(table.alice)
    assert own.private
    assert "[1] [3] 7 9" in own.text
    assert not notice.private
    assert "Mira rolls in secret" in notice.text
    assert not any(part in str(notice.message.components) for part in ("Strength", "uccess", "[1]"))

    refused = await notice.seen_by(table.bob).press("See the roll")
    assert refused.private
    assert refused.text == "That roll is secret. Only a GM and whoever rolled it can see it."

    await house_rule(table, "Dice succeed at twice the skill")
    await table.restart()
    for person in (table.gm, table.gm, table.alice):
        seen = await notice.seen_by(person).press("See the roll")
        assert seen.private
        assert seen.markdown == own.markdown
    assert "Mira rolls in secret" in notice.text


async def test_a_gms_roll_is_closed_to_the_characters_player_and_never_names_an_npc(table):
    await table.alice.premade("Mira")
    await table.gm.import_file(medic("Warden", npc=True))
    _, notice = await roll_for_the_gms(table.gm, character="Mira")
    assert "That roll is secret" in (await notice.seen_by(table.alice).press("See the roll")).text
    _, notice = await roll_for_the_gms(table.gm, character="Warden")
    assert "Warden" not in notice.text
    assert "Warden rolls Strength" in (await notice.press("See the roll")).text


async def test_a_roll_that_is_refused_posts_nothing(table):
    await table.alice.premade("Mira")
    reply = await table.alice.run("roll", stat="strength", to_gm=True)
    assert reply.private
    assert reply.followups == []


async def test_only_the_latest_are_kept_and_they_crowd_out_nothing_else(table, monkeypatch):
    monkeypatch.setattr("bot.storage.queries.tickets.KEPT_FOR_EACH_PERSON", 2)
    await table.gm.premade("Mira")
    award = await (await table.gm.run("xp give", amount="10")).pick("Mira")
    notices = [(await roll_for_the_gms(table.gm))[1] for _ in range(3)]
    assert "no longer kept" in (await notices[0].press("See the roll")).text
    assert "2 successes" in (await notices[1].press("See the roll")).text
    await award.press("Confirm")
    assert "10 in hand" in (await table.gm.run("sheet")).text


async def test_they_are_in_a_players_download_and_go_with_their_data(table):
    await table.alice.premade("Mira")
    _, by_alice = await roll_for_the_gms(table.alice)
    _, by_gm = await roll_for_the_gms(table.gm, character="Mira")
    files = await downloaded(table.alice, "Download my data")
    you = json.loads(files[f"server-{table.guild.id}/you.json"])
    assert [each["roll"]["result"] for each in you["secret_rolls"]] == ["2 successes"]

    await (await table.alice.run("privacy")).press_raw("cs1:erase_own:0")
    for notice in (by_alice, by_gm):
        assert "no longer kept" in (await notice.seen_by(table.gm).press("See the roll")).text
