"""A derived stat's initials stand for it only where they mean nothing else."""

from tests.cogs.sheets.whole import file_of
from tests.core_rules.samples import point_buy, whole_file


async def test_a_stats_own_name_comes_before_the_initials_of_another(table):
    derived = [{"name": "Sword Thrust", "formula": "20"}, {"name": "Basic Lift", "formula": "30"}]
    check = {"name": "Tests", "kind": "sum", "stats": ["stats"], "dice": "2d6"}
    await table.gm.install(
        whole_file(point_buy("Stats", ["ST", "DX"], budget=4), derived=derived, checks=[check])
    )
    await table.alice.import_file(file_of("whole", "Mira", scores={"st": 3, "dx": 1}))
    for typed in ("ST", "st + 1d4"):
        rolled = (await table.alice.run("roll", stat=typed)).text
        assert "ST" in rolled and "Sword Thrust" not in rolled
    assert "30" in (await table.alice.run("roll", stat="1d4 + BL")).text
