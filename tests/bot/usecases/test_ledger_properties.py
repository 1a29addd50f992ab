"""Any run of awards, purchases and corrections, against a model written from the games' rules."""

import asyncio
from collections import Counter
from random import Random

from bot import Settings
from bot.application.app import App
from bot.application.request import reads, writes
from bot.records.stored import Actor
from bot.storage.queries import characters, ledger
from bot.usecases.characters import reopening
from bot.usecases.wizard import start_finish
from bot.usecases.xp import adjustments, awards, undo, upgrades
from core_rules.errors import Refusal
from tests.cast import NINE_AND_FOUR, SPARE, build

RECIPES = {"Mira": NINE_AND_FOUR, "Sage": SPARE}
SPARE_XP = {"Mira": 0, "Sage": 36}
START = {"strength": 4, "aptitude": 9, "speed": 0, "manipulation": 6, "manipulation_scale": 2}
OWNER = dict.fromkeys(START, "Mira") | {"manipulation": "Sage", "manipulation_scale": "Sage"}
FLAT_PRICES = {"aptitude": 25_000, "strength": 25_000, "speed": 1500, "manipulation": 3}
SCALE_PRICES = {3: 45, 4: 60, 5: 75}
APTITUDES_AT_SCALE = {1: (1, 4), 2: (2, 6), 3: (3, 8), 4: (6, 10), 5: (8, 10)}

AMOUNTS = [3, 60, 1500, 25_000, 250_000]


class Model:
    """The actions that stand, oldest first. Each is a list of (name, kind, xp, stat, points)."""

    def __init__(self, actions=()):
        self.actions = list(actions)
        self.lines = [line for action in self.actions for line in action]

    def xp(self, name, kinds=None):
        moved = (xp for who, kind, xp, _, _ in self.lines if who == name and kind in (kinds or [kind]))
        return SPARE_XP[name] + sum(moved)

    def points(self, stat, kinds=("purchase", "adjustment")):
        return sum(points for _, kind, _, key, points in self.lines if key == stat and kind in kinds)

    def score(self, stat):
        return START[stat] + self.points(stat)

    @property
    def legal(self):
        low, high = APTITUDES_AT_SCALE.get(self.score("manipulation_scale"), (1, 0))
        return (
            all(self.xp(name) >= 0 for name in RECIPES)
            and all(
                1 <= self.score(t) <= 10 and self.points(t, ["purchase"]) <= 2
                for t in ("aptitude", "strength")
            )
            and low <= self.score("manipulation") <= high
        )


class Campaign:
    def __init__(self, call, server_id, outcomes):
        self.call, self.outcomes = call, outcomes
        self.gm, self.player = Actor(server_id, 1, "gm", manages_server=True), Actor(server_id, 2, "alice")
        self.ids = {name: call(self.player, writes(build), name, recipe) for name, recipe in RECIPES.items()}
        self.model, self.seen = Model(), {name: [] for name in RECIPES}
        self.award(["Mira", "Sage"], 250_000, taking=False)

    def take_a_step(self, rng):
        name, stat, amount = rng.choice(list(RECIPES)), rng.choice(list(START)), rng.choice(AMOUNTS)
        weights = {
            lambda: self.award(rng.choice([[name], list(RECIPES)]), amount, taking=rng.random() < 0.3): 4,
            lambda: self.spend(name, amount): 2,
            lambda: self.buy(stat, rng.randint(1, 3)): 6,
            lambda: self.adjust(stat, rng.choice([-3, -1, 1, 2])): 4,
            lambda: self.model.actions and self.undo(rng.randrange(100)): 6,
            lambda: self.reopen_and_finish(name): 1,
        }
        rng.choices(list(weights), list(weights.values()))[0]()

    def expect(self, what, actions, act):
        """The bot must do it exactly when the result is legal."""
        after = Model(actions)
        try:
            act()
        except Refusal:
            assert not after.legal
        else:
            assert after.legal
            self.model = after
        self.outcomes[what, after.legal] += 1

    def award(self, group, amount, taking):
        def act():
            result = self.call(
                self.gm, awards.take if taking else awards.give, str(amount), ",".join(group), None, ""
            )
            if len(group) > 1:
                self.call(self.gm, awards.confirm, result.ticket, True)

        lines = [(name, "award", -amount if taking else amount, None, 0) for name in group]
        self.expect("award", [*self.model.actions, lines], act)

    def spend(self, name, amount):
        actions = [*self.model.actions, [(name, "purchase", -amount, None, 0)]]
        self.expect(
            "spend", actions, lambda: self.call(self.player, upgrades.spend, name, str(amount), "Skill")
        )

    def buy(self, stat, times):
        character_id = self.ids[OWNER[stat]]

        def act():
            terms = self.call(self.player, upgrades.preview, character_id, stat).terms
            if isinstance(self.call(self.player, upgrades.buy, character_id, stat, terms), upgrades.Preview):
                raise Refusal

        for _ in range(times):
            unsold = 10**12
            price = FLAT_PRICES.get(stat) or SCALE_PRICES.get(self.model.score(stat) + 1, unsold)
            self.expect("buy", [*self.model.actions, [(OWNER[stat], "purchase", -price, stat, 1)]], act)

    def adjust(self, stat, points):
        actions = [*self.model.actions, [(OWNER[stat], "adjustment", 0, stat, points)]]
        self.expect(
            "adjust",
            actions,
            lambda: self.call(self.gm, adjustments.adjust, OWNER[stat], stat, points, "Story"),
        )

    def undo(self, age):
        listed, actions = self.call(self.gm, undo.undoable, None).actions, self.model.actions[::-1]
        assert len(listed) == min(len(actions), 25)
        age %= len(listed)
        del actions[age]
        self.expect("undo", actions[::-1], lambda: self.call(self.gm, undo.confirm, listed[age].handle, {}))

    def reopen_and_finish(self, name):
        character = self.call(self.gm, reopening.to_reopen, name).character
        self.call(self.gm, reopening.reopen, character.id, character.stamp)
        self.model = Model(each for each in self.model.actions if each[0][:2] != (name, "purchase"))
        result = self.call(self.player, start_finish.finish, character.id)
        finished = isinstance(result, start_finish.Finished) and result.view.character.status == "active"
        assert finished == self.model.legal
        self.outcomes["reopen", finished] += 1
        # Without the purchases, the adjustments may no longer fit, and the GM has to take them back.
        while not self.model.legal:
            self.take_back_an_adjustment(name)
        assert self.call(self.player, start_finish.finish, character.id).view.character.status == "active"

    def take_back_an_adjustment(self, name):
        standing = [i for i, each in enumerate(self.model.actions) if each[0][:2] == (name, "adjustment")]
        listed = self.call(self.gm, undo.undoable, name).actions
        batches = [each.batch for each in listed if each.entry.kind == "adjustment"]
        for index, batch in zip(reversed(standing), batches, strict=False):
            try:
                self.call(self.gm, undo.confirm, batch, {})
            except Refusal:
                continue
            self.model = Model(each for i, each in enumerate(self.model.actions) if i != index)
            return
        raise AssertionError("No adjustment can be undone, so the draft can never be finished.")

    def check_the_books(self):
        @reads
        def books(request, character_id):
            character = characters.get(request.store, character_id)
            return request.sheet(character), ledger.entries(request.store, character_id)

        for name, character_id in self.ids.items():
            sheet, entries = self.call(self.gm, books, character_id)
            assert entries[: len(self.seen[name])] == self.seen[name]
            self.seen[name], balance = entries, 0
            for entry in entries:
                balance += entry.xp
                assert entry.balance == balance >= 0
            assert sheet.progress.xp == balance == self.model.xp(name)
            assert sheet.progress.earned == self.model.xp(name, ["award"])
            for stat in (stat for stat in START if OWNER[stat] == name):
                assert sheet.progress.bought.get(stat, 0) == self.model.points(stat, ["purchase"])
                assert sheet.scores.get(stat, self.model.score(stat)) == self.model.score(stat)
        assert self.model.legal


async def test_the_balance_is_always_the_ledgers_sum_and_no_purchase_passes_a_cap(database_url):
    app, loop = App(Settings(database_url=database_url)), asyncio.get_running_loop()
    outcomes = Counter()

    def call(*arguments):
        return asyncio.run_coroutine_threadsafe(app.run(*arguments), loop).result()[0]

    def play(seed):
        campaign, rng = Campaign(call, seed, outcomes), Random(seed)
        for _ in range(50):
            campaign.take_a_step(rng)
            campaign.check_the_books()

    await app.start()
    try:
        for seed in range(1, 7):
            await asyncio.to_thread(play, seed)
    finally:
        await app.close()
    for what in ("award", "spend", "buy", "adjust", "undo"):
        assert outcomes[what, True] and outcomes[what, False]
    assert outcomes["reopen", True]
