"""The random walk, with own counters and bonuses coming and going among its other moves."""

from random import Random

from tests.cogs.campaigns.test_random_walk import Walk
from tests.cogs.play.test_own_things import add, opened
from tests.cogs.playing import stored
from tests.cogs.sheets.whole import file_of


class OwnWalk(Walk):
    def __init__(self, table, rng):
        super().__init__(table, rng)
        self.models = self.models[:1]
        self.bonus, self.spent = 0, None

    async def change_bonus(self, who):
        if self.bonus:
            await (await (await opened(who.player, "Belt")).press("Remove")).press("Confirm")
        self.bonus = self.rng.randint(1, 5)
        await add(who.player, "Bonus", name="Belt", amount=str(self.bonus), to="might")

    async def spend(self, who):
        if self.spent is None:
            await add(who.player, "Counter", name="Grit", max="might + 20")
        await who.player.run("counter", name="grit", change="-1")
        self.spent = (self.spent or 0) + 1

    async def check(self, who, name):
        sheet = (await stored(self.table, name)).sheet
        might = 1 + len(who.bought("might"))
        assert (sheet.progress.xp, sheet.own_values["might"]) == (who.xp, might)
        assert sheet.values["might"] == might + self.bonus
        left = [] if self.spent is None else [might + self.bonus + 20 - self.spent]
        assert [counter.current for counter in sheet.counters] == left


async def test_own_things_outlast_every_move_and_change_no_price(table):
    walk = OwnWalk(table, Random(3))
    (who,) = walk.models
    await table.gm.install(walk.version.source)
    await who.player.import_file(file_of("whole", who.name, scores={"might": 1, "medkit": 2}))
    moves = [walk.award, walk.buy, walk.undo, walk.reopen, walk.upload, walk.update, walk.export]
    moves += [walk.change_bonus, walk.spend]
    for move in [move for _ in range(3) for move in walk.rng.sample(moves, len(moves))]:
        await move(who)
        await walk.check(who, who.name)
