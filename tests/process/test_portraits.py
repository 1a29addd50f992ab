"""A portrait, as discord.py's own HTTP layer and a real child process meet it."""

from tests.cogs.characters.test_portraits import picture, shows_portrait, upload
from tests.sweeps import only_in_full


@only_in_full
async def test_a_roll_with_a_portrait_arrives_in_time_over_a_slow_line(table, discord):
    await table.alice.premade("Mira")
    assert (await upload(table.alice, picture("JPEG", (4000, 3000)))).files
    discord.uplink_bits_per_second = 64_000
    roll = await table.alice.run("roll", stat="Strength", skill=5)
    assert shows_portrait(roll)
    assert not roll.private
