"""Game files that a summary of changes, an upgrade or a formula could get silently wrong."""

from core_rules.files.game_file import bundled_sources
from tests.cogs.playing import upload
from tests.core_rules.samples import point_buy, small_game, whole_file


async def test_the_summary_of_an_upload_lists_every_change(table):
    source = bundled_sources()["aptitude-scale"].decode().replace('id = "aptitude-scale"', 'id = "ours"')
    source = source.replace('name = "Aptitude & Scale"', 'name = "Ours"')
    await table.gm.install(source)
    for before, after in (
        ("cost = 15", "cost = 16"),
        ("spare_xp = 3", "spare_xp = 4"),
        ("g_xp = 0", "g_xp = 7"),
    ):
        source = source.replace(before, after)
    lines = (await upload(table.gm, source)).text.splitlines()
    for subject, change in (("Scale", "15 → 16"), ("XP", "3 → 4"), ("Starting XP", "0 → 7")):
        assert any(subject in line and change in line for line in lines), change


async def test_an_id_that_a_stat_and_a_step_share_is_never_passed_over(table):
    sold = [{"name": "Any", "stats": ["body"], "price": 5}]
    step = {"name": "Body", "stats": ["Body", "Grace"]}
    refused = await upload(table.gm, whole_file(point_buy(**step, budget=6), upgrades=sold).decode())
    assert "“body” is a stat and also a step" in refused.text
    assert "Confirm" not in refused.buttons

    # Release 1.0 accepted this in format 1, so it can still be installed.
    warned = await upload(table.gm, small_game(step, upgrades=sold).decode())
    assert "here it means only the stat" in warned.text
    assert warned.buttons["Confirm"]


async def test_a_stat_called_min_can_be_used_in_a_formula(table):
    derived = [{"name": "Guard", "formula": "10 * min + min(min, grace)"}]
    await table.gm.install(small_game({"stats": ["Min", "Grace"]}, derived=derived))
    assert (await table.alice.typed("Mira", "4 2", "small", choice=None)).stat("Guard") == "42"
