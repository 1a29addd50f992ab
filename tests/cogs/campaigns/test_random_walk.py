"""A seeded walk through the real bot. A model written from the docs says what everyone must hold."""

import json
from collections import Counter
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

import pytest

from tests.cogs.characters.updating import finished, update
from tests.cogs.playing import give, stored
from tests.cogs.sheets.whole import file_of
from tests.cogs.upgrades.shopping import basket_of
from tests.core_rules.samples import catalogue, point_buy, whole_file
from tests.engines import both_engines
from tests.sweeps import IN_FULL

ROUNDS = 8
KEY_OF = {"Medkit": "medkit", "First aid kit": "medkit", "Rope": "rope", "Gold": "gold"}


class Version(NamedTuple):
    medkit: str = "Medkit"
    has_rope: bool = True
    is_gear: bool = True
    price: int = 5
    spare_points: int = 3

    @property
    def gear(self):
        return [self.medkit, "Rope"] if self.has_rope else [self.medkit]

    @property
    def spare_xp(self):
        return self.spare_points * 10

    @property
    def source(self):
        entries = [{"name": name, "id": KEY_OF[name]} for name in self.gear]
        return whole_file(
            point_buy("Stats", ["Might"], pool="points", ceiling=999),
            catalogue("Gear", *entries, gear=self.is_gear, max=9, ceiling=999, budget=2),
            pools=[{"name": "Points", "size": 1 + self.spare_points, "spare_xp": 10}],
            upgrades=[{"name": "Shop", "stats": ["stats", "gear"], "price": self.price}],
        )


@dataclass
class Model:
    """One character as the rules have it."""

    name: str
    player: object
    version: Version
    xp: int = Version().spare_xp
    let_off: int = 0
    """XP for spare points that could not be taken back, because it was spent."""
    items: Counter = field(default_factory=lambda: Counter(medkit=2))
    actions: list = field(default_factory=list)
    """What can be undone, oldest first. Each is a list of (what was bought or None, XP)."""
    let_off_before: dict = field(default_factory=dict)
    """What stood let off when each purchase was made, by the `id` of its action."""

    def bought(self, key):
        return [line for action in self.actions for line in action if line[0] == key]

    def give_back(self, actions):
        """Refund each purchase, newest first, if it can be given back."""
        for action in reversed(actions):
            for place, (key, xp) in reversed(list(enumerate(action))):
                if key == "might" or (key and self.items[key]):
                    self.items[key] -= key != "might"
                    self.xp -= xp
                    del action[place]
        self.actions = [action for action in self.actions if action]

    def move_to(self, version):
        """The rules change. Gear of a removed entry goes back, and is refunded as far as it does."""
        before = self.xp
        if ropes := [] if version.has_rope else self.bought("rope"):
            returned = min(len(ropes), self.items["rope"])
            paid = -sum(xp for _, xp in ropes)
            kept = paid * (len(ropes) - returned) // len(ropes)
            self.items["rope"] -= returned
            self.xp += paid - kept
            for action in self.actions:
                action[:] = [line for line in action if line[0] != "rope"]
            spent = [("spent", -kept)] * bool(kept)
            self.let_off_before[id(spent)] = self.let_off
            self.actions = [action for action in (*self.actions, spent) if action]
        change = version.spare_xp - self.version.spare_xp
        due = max(change - min(self.let_off, max(change, 0) + self.xp - before), -self.xp)
        self.xp, self.let_off, self.version = self.xp + due, self.let_off + due - change, version


class Walk:
    def __init__(self, table, rng):
        self.table, self.gm, self.rng, self.version = table, table.gm, rng, Version()
        self.models = [Model("Mira", table.alice, self.version), Model("Vex", table.bob, self.version)]

    async def award(self, who):
        amount = self.rng.randint(1, 20)
        await give(self.table, who.name, amount)
        who.xp += amount
        who.actions.append([(None, amount)])

    async def buy(self, who):
        for_sale = [name for name in who.version.gear if name != "Rope" or self.version.has_rope]
        names = self.rng.choices(["Might", *for_sale, *for_sale], k=self.rng.randint(1, 3))
        names = names[: who.xp // self.version.price]
        if names and who.version.is_gear:
            await (await basket_of(who.player, *names)).press("Confirm")
            keys = [KEY_OF.get(name, "might") for name in names]
            who.xp -= self.version.price * len(keys)
            who.items.update(key for key in keys if key != "might")
            who.actions.append([(key, -self.version.price) for key in keys])
            who.let_off_before[id(who.actions[-1])] = who.let_off

    async def undo(self, who):
        if not who.actions or not who.version.is_gear:
            return
        place = self.rng.randrange(min(len(who.actions), 4))
        panel = await self.gm.run("xp undo", character=who.name)
        menu = next(part for part in panel.parts if "options" in part)
        question = await panel.select(menu["custom_id"], [menu["options"][place]["value"]])
        if "Confirm" in question.buttons:
            await question.press("Confirm")
        action = who.actions[-1 - place]
        (key, xp), before = action[0], who.xp
        if key not in (None, "spent"):
            who.give_back([action])
        elif xp <= who.xp:
            who.xp -= xp
            del who.actions[-1 - place]
        if key:  # what was let off since then is set against the refund
            taken = max(min(who.xp - before, who.let_off - who.let_off_before[id(action)]), 0)
            who.xp, who.let_off = who.xp - taken, who.let_off - taken

    async def add(self, who):
        name = self.rng.choice(["Gold", *who.version.gear * who.version.is_gear])
        await who.player.run("item add", name=name)
        who.items[KEY_OF[name]] += 1

    async def _some_item(self, who):
        names = list(await who.player.suggestions("item remove", "name"))
        return self.rng.choice(names) if names else None

    async def use_up(self, who):
        if name := await self._some_item(who):
            await who.player.run("item remove", name=name)
            who.items[KEY_OF[name]] -= 1

    async def hand_over(self, who):
        (other,) = (each for each in self.models if each is not who)
        if name := await self._some_item(who):
            await (await who.player.run("item give", name=name, to=other.name)).press("Confirm")
            who.items[KEY_OF[name]] -= 1
            other.items[KEY_OF[name]] += 1

    async def reopen(self, who):
        await self.update(who)
        if not who.version.is_gear:
            return
        await (await self.gm.run("character reopen", character=who.name)).press("Confirm")
        await (await who.player.newchar(who.name, None)).press("Finish")
        who.give_back(who.actions)
        taken = min(who.let_off, who.xp)
        who.xp, who.let_off = who.xp - taken, who.let_off - taken

    async def upload(self, _):
        rng = self.rng
        name = rng.choice(["Medkit", "First aid kit"])
        self.version = Version(
            name, rng.random() < 0.7, rng.random() < 0.8, rng.randint(2, 7), rng.randrange(5)
        )
        # The price comes from an add-on, which each later version must keep.
        price = f'[[upgrades]]\nname = "Shop"\nprice = {self.version.price}'
        await self.gm.install(f'extends = "whole"\nname = "Prices"\n{price}')
        await self.gm.install(self.version._replace(price=99).source)

    async def update(self, who):
        panel = await update(who.player)
        if "is up to date" not in panel.text:
            await finished(panel)
        who.move_to(self.version)

    async def export(self, who):
        """The copy is imported where the rules may have moved on, and exports as the same character."""
        first = json.loads(await who.player.export())
        await self.gm.import_file(first, name="Copy")
        await self.check(who, "Copy")
        second = json.loads(await self.gm.export(character="Copy"))
        for key in ("scores", "belongings", "gear_received"):
            assert _without_zeros(second.get(key)) == _without_zeros(first.get(key))
        assert second["ledger"] == first["ledger"]
        await (await self.gm.run("character delete", character="Copy")).press("Confirm")

    async def check(self, who, name):
        found = await stored(self.table, name)
        items = Counter()
        for item in found.sheet.belongings:
            items[KEY_OF[item.name]] += item.quantity
        assert found.character.status == "active"
        assert (found.sheet.progress.xp, items) == (who.xp, +who.items)
        assert sum(entry.xp for entry in found.entries) == who.xp
        assert found.sheet.values["might"] == 1 + len(who.bought("might"))


def _without_zeros(value):
    """A copy may take the server's version, which differs in entries that the character never took."""
    return {key: score for key, score in value.items() if score} if isinstance(value, dict) else value


@pytest.mark.parametrize("seed", [1, 8, 12, 13] if IN_FULL else [1])
@both_engines
async def test_xp_and_items_are_conserved_and_an_export_comes_back_equal(table, seed):
    walk = Walk(table, Random(seed))
    await table.gm.install(walk.version.source)
    for who in walk.models:
        await who.player.import_file(file_of("whole", who.name, scores={"might": 1, "medkit": 2}))
    moves = [walk.award, walk.add, walk.reopen, walk.upload, walk.update, walk.export]
    moves += [walk.buy, walk.undo, walk.use_up, walk.hand_over, walk.buy, walk.undo]
    rounds = [move for _ in range(ROUNDS) for move in walk.rng.sample(moves, len(moves))]
    for step, move in enumerate(rounds):
        who = walk.rng.choice(walk.models)
        print(step, move.__name__, who.name, who.version)  # shown if the walk fails
        await move(who)
        for each in walk.models:
            await walk.check(each, each.name)
