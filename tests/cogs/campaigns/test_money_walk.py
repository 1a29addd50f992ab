"""A seeded walk with coins, purchases and armour. Nothing is made or lost, whatever else happens."""

from collections import Counter
from random import Random

import pytest

from tests.cogs.campaigns.test_random_walk import Model
from tests.cogs.characters.updating import finished, update
from tests.cogs.play.test_money import delvers
from tests.cogs.playing import stored
from tests.cogs.wizard.test_rolling import OLD_SCHOOL
from tests.sweeps import IN_FULL

WORTH = {"silver": 12, "copper": 1}
PRICES = {"Mail": 480, "Padded coat": 120, "Shield": 96, "Rope": 18, "Torch": 5}
ARMOUR = {"Mail": 2, "Padded coat": 1, "Shield": 1}
MONEY = ("money", "")


class Walk:
    """Items are counted by name and note, and all money in copper."""

    def __init__(self, table, rng):
        self.table, self.rng, self.prices = table, rng, dict(PRICES)
        people = {"Mira": table.alice, "Vex": table.bob}
        self.models = [
            Model(name, player, None, items=Counter({MONEY: 720})) for name, player in people.items()
        ]
        self.worn = {name: set() for name in people}

    def _sum(self):
        coins = {
            coin: self.rng.randint(1, 30) for coin in self.rng.sample(list(WORTH), self.rng.randint(1, 2))
        }
        text = " ".join(f"{count} {coin}" for coin, count in coins.items())
        return text, sum(WORTH[coin] * count for coin, count in coins.items())

    def _something(self, who):
        """What to type, what that is, and how much of it."""
        items = sorted(key for key in +who.items if key != MONEY)
        if not items or self.rng.random() < 0.5:
            text, worth = self._sum()
            return text, MONEY, worth
        name, note = self.rng.choice(items)
        return f"{name} ({note})" if note else name, (name, note), 1

    def _lose(self, who, key, amount):
        if amount > who.items[key]:
            return 0
        who.items[key] -= amount
        if not who.items[key]:
            self.worn[who.name].discard(key)
        return amount

    async def _confirm(self, question):
        if "Confirm" in question.buttons:
            confirm = question.custom_id("Confirm")
            await question.press_raw(confirm)
            await question.press_raw(confirm)

    async def gain(self, who):
        text, worth = self._sum()
        await who.player.run("item add", name=f"+{text}")
        who.items[MONEY] += worth

    async def find(self, who):
        name, note = self.rng.choice(list(ARMOUR)), self.rng.choice(["", "dented"])
        await who.player.run("item add", name=name.lower(), note=note)
        who.items[name, note] += 1

    async def use_up(self, who):
        text, key, amount = self._something(who)
        await who.player.run("item remove", name=text)
        self._lose(who, key, amount)

    async def buy(self, who):
        name, count = self.rng.choice(list(PRICES)), self.rng.randint(1, 3)
        await self._confirm(await who.player.run("item buy", name=f"{count} {name}"))
        if self._lose(who, MONEY, self.prices[name] * count):
            who.items[name, ""] += count

    async def hand_over(self, who):
        (other,) = (each for each in self.models if each is not who)
        text, key, amount = self._something(who)
        await self._confirm(await who.player.run("item give", name=text, to=other.name))
        other.items[key] += self._lose(who, key, amount)

    async def equip(self, who):
        if wearable := sorted(key for key in +who.items if key[0] in ARMOUR):
            name, note = self.rng.choice(wearable)
            await who.player.run("item equip", name=f"{name} ({note})" if note else name)
            kept = {key for key in self.worn[who.name] if "Shield" in (name, key[0])}
            self.worn[who.name] = kept | {(name, note)}

    async def share(self, _):
        text, worth = self._sum()
        await self._confirm(await self.table.gm.run("item share", loot=text))
        gains = [(await self._held(each.name))[0][MONEY] - each.items[MONEY] for each in self.models]
        assert sorted(gains) == [worth // 2, worth - worth // 2]
        for each, gain in zip(self.models, gains, strict=True):
            each.items[MONEY] += gain

    async def new_rules(self, who):
        self.prices["Torch"] += 1
        await self.table.gm.install(OLD_SCHOOL.replace(b'"5 copper"', b"%d" % self.prices["Torch"]))
        await finished(await update(who.player))

    async def reopen(self, who):
        await self.new_rules(who)
        await (await self.table.gm.run("character reopen", character=who.name)).press("Confirm")
        await (await who.player.newchar(who.name, None)).press("Finish")

    async def export(self, who):
        await self.table.gm.import_file(await who.player.export(), name="Copy")
        await self.check(who, "Copy")
        await (await self.table.gm.run("character delete", character="Copy")).press("Confirm")

    async def _held(self, name):
        found, items = await stored(self.table, name), Counter()
        assert found.character.status == "active"
        for item in found.sheet.belongings:
            items[MONEY if item.name in WORTH else (item.name, item.note)] += item.quantity * WORTH.get(
                item.name, 1
            )
        return items, found.sheet.values["armour"]

    async def check(self, who, name):
        armour = sum(ARMOUR[each] for each in {worn for worn, _ in self.worn[who.name]})
        assert await self._held(name) == (+who.items, armour)


@pytest.mark.parametrize("seed", [1, 2, 3] if IN_FULL else [1])
async def test_money_and_items_are_conserved(table, seed):
    walk = Walk(table, Random(seed))
    await delvers(table)
    await (await table.gm.run("party create", name="Crew")).pick("Mira", "Vex")
    moves = [walk.gain, walk.find, walk.share, walk.new_rules, walk.reopen, walk.export]
    moves += [walk.use_up, walk.buy, walk.hand_over, walk.equip] * 2
    for step, move in enumerate([move for _ in range(4) for move in walk.rng.sample(moves, len(moves))]):
        who = walk.rng.choice(walk.models)
        print(step, move.__name__, who.name)  # shown if the walk fails
        await move(who)
        for each in walk.models:
            await walk.check(each, each.name)
