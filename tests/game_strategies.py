"""Generated game files of format 1, for properties that must hold for any game a GM can upload."""

import json
from itertools import accumulate, count
from random import Random

from core_rules import limits

# Emoji are two UTF-16 units and Markdown doubles when escaped, so both strain Discord's limits.
_FILLERS = (
    "🐉",
    "*_~|`\\",
    "```🎲",
    "@everyone<@1234567890><#12><@&34>",
    "[a](https://example.com)||x||-#>",
    "龍é𝔄Ж",
)


def game_file(seed, size="small", awkward=False):
    """One generated file. `awkward` makes its text as long as allowed and full of markup."""
    return to_toml(Author(seed, size, awkward).game())


def largest_game():
    """An accepted file with the most steps, stats, derived stats, options, upgrades, rulings and so on."""
    return game_file(0, "largest", awkward=True)


def to_toml(document):
    return "".join(f"{key} = {_inline(value)}\n" for key, value in document.items()).encode()


def _inline(value):
    if isinstance(value, dict):
        return "{" + ",".join(f"{key}={_inline(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(_inline, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


class Author:
    def __init__(self, seed, size, awkward):
        self.rng, self.size, self.awkward = Random(seed), size, awkward
        self.serial = count(1)

    def many(self, least, usual, most):
        if self.size == "largest" or (self.size == "limits" and self.maybe()):
            return most
        return self.rng.randint(least, usual if self.size == "small" else min(usual * 4, most))

    def maybe(self, chance=0.5):
        return self.size == "largest" or self.rng.random() < chance

    def text(self, start, length):
        return (start + self.rng.choice(_FILLERS) * length)[:length] if self.awkward else start[:length]

    def named(self, noun, position=0, description=100):
        """Only the first few of a list get every text in full, or the file would be over its size limit."""
        number = next(self.serial)
        entry = {"id": f"{noun[0].lower()}{number}", "name": self.text(f"{noun} {number}", limits.NAME)}
        if position == 0 and self.awkward:
            entry["id"] = entry["id"].ljust(limits.NAME, "x")
        if position < 4 and description:
            entry["description"] = self.text("About it.", description)
        return entry

    def stat(self, noun, position):
        stat = self.named(noun, position)
        return stat | {"short": self.text(stat["id"][:5], 14)} if position < 4 and self.maybe() else stat

    def game(self):
        rng, steps = self.rng, self.many(1, 3, limits.STEPS)
        choices = 3 if self.size == "largest" else rng.randint(0, min(steps - 1, 3))
        shares = [self.many(1, 6, limits.STATS // limits.STEPS) for _ in range(steps - choices - 1)]
        shares.insert(0, self.many(1, 6, limits.STATS - sum(shares)))
        scored = [
            self.scaled(share)
            if (index % 3 == 1 if self.size == "largest" else rng.random() < 0.35)
            else self.point_buy(share, index)
            for index, share in enumerate(shares)
        ]
        stats = [stat["id"] for step in scored for stat in _stats(step)]
        derived = self.derived(stats)
        keys = stats + [each["id"] for each in derived]
        upgrades, sold = self.upgrades(scored, keys)
        document = {
            "id": "g" * 32 if self.awkward else "generated",
            "name": self.text("Generated", limits.NAME),
            "description": self.text("A generated game.", limits.DESCRIPTION),
            "credit": self.text("By nobody.", 1000),
            "starting_xp": self.many(0, 500, limits.FORMULA_RESULT),
            "derived_follow_upgrades": self.maybe(0.8),
            "steps": [self.choice(index, scored, sold) for index in range(choices)] + scored,
            "derived": derived,
            "upgrades": upgrades,
            "trackers": [{"stat": key} for key in rng.sample(keys, min(self.many(0, 1, 5), len(keys)))],
            "rulings": [
                {"name": self.named("Ruling")["name"], "text": self.text("So.", 1000 if index < 4 else 10)}
                for index in range(self.many(0, 2, limits.RULINGS))
            ],
        }
        return document | {"check": self.check(scored)} if self.maybe(0.8) else document

    def scored(self, kind):
        step = self.named("Step", description=limits.DESCRIPTION) | {"kind": kind}
        return step | {"unit": self.text("pts", limits.NAME)} if self.maybe() else step

    def point_buy(self, stats, index):
        rng = self.rng
        width = self.many(0, 9, limits.SCORES_IN_RANGE - 1 if stats <= 12 else 20)
        low = rng.choice([-3, 0, 1, 8]) if width < 100 else rng.choice([-100, -limits.SCORE, 800])
        scores = range(low, low + width + 1)
        step = self.scored("point_buy") | {"min": low, "max": scores[-1], "must_spend_all": index % 2 == 0}
        step["stats"] = [self.stat("Stat", position) for position in range(stats)]
        if abs(low) > 8 or width > 20 or rng.random() < 0.4:
            rises = accumulate(rng.randint(0, 3) for _ in scores)
            costs = step["costs"] = dict(zip(scores, rises, strict=True))
        else:
            step["cost"] = rng.randint(1, 2) if stats <= 100 else 1
            costs = {score: score * step["cost"] for score in scores}
        sample = [rng.choice(scores) for _ in range(stats)]
        step["budget"] = sum(costs[score] for score in sample) + (not step["must_spend_all"])
        step["quick_sets"] = [
            {"scores": rng.sample(sample, stats), "note": self.text("A set.", 100 if position < 2 else 5)}
            for position in range(self.many(0, 2, limits.ARRAYS // 2))
        ]
        if self.maybe():
            step |= {"floor": max(low - 2, -limits.SCORE), "ceiling": min(scores[-1] + 5, limits.SCORE)}
        return step | {"start": rng.choice(scores)} if rng.random() < 0.3 else step

    def scaled(self, stats):
        rng = self.rng
        members = [self.stat("Stat", position) for position in range(stats)]
        per_group = max(rng.randint(1, 10), -(-stats // 30))
        scales, low = [], rng.choice([-2, 1])
        for _ in range(self.many(1, 5, limits.SCALES)):
            scales.append({"min": low, "max": low + 3, "cost": rng.randint(0, 12)})
            low += rng.randint(0, 3)
        start = rng.randrange(len(scales))
        return self.scored("scaled") | {
            "groups": [
                self.named("Group", first) | {"stats": members[first : first + per_group]}
                for first in range(0, stats, per_group)
            ],
            "scales": scales,
            "start_scale": start + 1,
            "start_aptitude": scales[start]["min"] + rng.randint(0, 3),
            "scale_downs": rng.randint(0, 2),
            "spare_xp": rng.randint(0, 5),
            "budget": rng.randint(0, 8 * stats),
        }

    def choice(self, index, scored, sold):
        rng, options = self.rng, []
        for position in range(self.many(1, 4, limits.OPTIONS if index == 0 else 26)):
            option, target = self.named("Option", position), rng.choice(scored)
            if position and rng.random() < 0.1:
                option["allowed"] = False
            if position < 8 and sold and self.maybe():
                cheaper = rng.sample(sold, min(len(sold), self.many(1, 2, 12)))
                option["discounts"] = {key: rng.randint(0, 50) for key in cheaper}
            if index == 0 and target["kind"] == "scaled":
                option["budgets"] = {target["id"]: rng.randint(0, 60)}
                option["free_scale_ups"] = {target["id"]: rng.randint(0, 2)}
            elif position < 4 and target.get("quick_sets") and len(target["stats"]) <= 30:
                ids = [stat["id"] for stat in target["stats"]]
                option["scores"] = dict(zip(ids, target["quick_sets"][0]["scores"], strict=True))
            options.append(option)
        step = self.named("Choice", description=limits.DESCRIPTION)
        return step | {"kind": "choice", "optional": rng.random() < 0.5, "options": options}

    def derived(self, stats):
        shapes = ["A + B", "(A - 10) / 2", "A * B", "max(A, B) + 5", "A / max(1, B)", "(A > B) * 3 - C"]
        derived = []
        for position in range(self.many(0, 4, limits.DERIVED)):
            formula = self.rng.choice(shapes).replace("C", derived[-1]["id"] if derived else "1")
            formula = formula.replace("A", self.rng.choice(stats)).replace("B", self.rng.choice(stats))
            if self.awkward and position < 4:
                formula += "*1" * ((limits.FORMULA_LENGTH - len(formula)) // 2)
            derived.append(self.stat("Derived", position) | {"formula": formula, "signed": self.maybe()})
        return derived

    def upgrades(self, scored, keys):
        rng, scaled = self.rng, [step for step in scored if step["kind"] == "scaled"]
        number = min(self.many(0, 3, limits.UPGRADES), len(keys))
        upgrades = [self.upgrade(keys[index::number]) for index in range(number)]
        if scaled and upgrades and self.maybe():
            upgrades[-1] = self.upgrade([scaled[0]["id"]]) | {"raises_scale": True, "amount": 1}
        sold = [key for each in upgrades if "raises_scale" not in each for key in each["stats"]]
        return upgrades, rng.sample(sold, len(sold))

    def upgrade(self, stats):
        rng = self.rng
        table = {score: rng.randint(0, 99) for score in range(-2, rng.choice([3, 12]))}
        price = rng.choice([rng.randint(0, 99), self.many(1, 9, 10**9), "max(1, score * 10)", table])
        upgrade = self.named("Upgrade", 1, description=0) | {"stats": stats, "price": price}
        upgrade["amount"] = rng.choice([1, 1, 1, 5])
        return upgrade | {"limit": rng.randint(0, 10)} if rng.random() < 0.4 else upgrade

    def check(self, scored):
        rng, sides = self.rng, self.many(1, 12, limits.DICE)
        pools = [step["id"] for step in scored if step.get("ceiling", step.get("max", 0)) <= limits.DICE]
        check = {"sides": sides, "typical": {"skill": rng.randint(1, sides), "difficulty": rng.randint(1, 5)}}
        if pools and self.maybe():
            fumble = {"from_skill": rng.randint(1, sides), "count": rng.randint(1, 3)}
            return check | {"kind": "pool", "stats": pools, "critical": 3, "fumble": fumble}
        stats = [step["id"] for step in scored]
        return check | {"kind": "sum", "stats": stats, "dice": self.many(1, 2, 10), "modifier": "score / 2"}


def _stats(step):
    return step.get("stats") or [stat for group in step["groups"] for stat in group["stats"]]
