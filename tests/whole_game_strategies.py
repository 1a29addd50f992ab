"""Generated game files of format 2: pools, arrays, lists, texts, requirements and conditions."""

from functools import cache

from core_rules import limits, read_game
from tests.game_strategies import Author, to_toml


def whole_game_file(seed, size="small", awkward=False):
    """One generated file. `awkward` makes its text as long as allowed and full of markup."""
    return to_toml(_WholeAuthor(seed, size, awkward).game())


def largest_whole_game():
    """The most steps, pools and text fields, and a list of the most entries. Random does a step at a time."""
    return whole_game_file(0, "largest", awkward=True)


@cache
def varied_whole_games():
    sizes = ["medium", "small", "small"]
    return [read_game(whole_game_file(seed, sizes[seed % 3], seed % 4 == 1)) for seed in range(18)]


class _WholeAuthor(Author):
    """Every game has a choice, attributes, skills and a list. Any further steps are picked at random."""

    most_texts = limits.TEXT_FIELDS

    def game(self):
        self.table = self.named("Table", 1, 0) | {"rows": {-5: 2, 2: 5, 4: self.rng.randint(6, 14)}}
        self.pools = [self.pool(index) for index in range(self.many(2, 3, limits.POOLS))]
        self.attributes = self.attributes_step()
        self.attribute_ids = [stat["id"] for stat in self.attributes["stats"]]
        skills = self.skills_step()
        skill_ids = [stat["id"] for group in skills["groups"] for stat in group["stats"]]
        derived = self.derived_stats(skills)
        self.choice_step = self.origins_step(skill_ids, derived[0]["id"])
        talents = self.talents_step(derived[0]["id"])
        steps = [self.choice_step, self.attributes, skills, talents]
        makers = [self.texts_step, self.flaws_step, self.gear_step, self.conditional_step, self.scaled_step]
        for index in range(self.many(0, 5, limits.STEPS - len(steps))):
            # Past 40 steps, more of the other kinds would pass the limits on texts and stats.
            maker = makers[index % 5] if self.size == "largest" else self.rng.choice(makers)
            steps.append(maker() if index < 36 else self.conditional_step())
        return {
            "format": 2,
            "id": "w" * 32 if self.awkward else "whole",
            "name": self.text("Whole", limits.NAME),
            "starting_xp": self.rng.choice([0, 30]),
            "xp_name": self.text("XP", limits.NAME),
            "derived_follow_upgrades": self.maybe(0.8),
            "pools": self.pools,
            "tables": [self.table],
            "steps": steps,
            "requires": self.requirement(f"count({talents['id']}) <= {self.rng.randint(12, 20)}"),
            "derived": derived,
            "upgrades": self.whole_upgrades(skills, talents, derived[0]),
            "trackers": [{"stat": derived[0]["id"]}],
            "check": {"kind": "sum", "stats": [self.attributes["id"], skills["id"]], "dice": 2, "sides": 6},
        }

    def requirement(self, formula):
        if self.maybe():
            return {"formula": formula, "message": self.text("Not yet.", 60), "in_play": self.maybe(0.7)}
        return formula

    def step(self, kind):
        return self.named("Step", description=limits.DESCRIPTION) | {"kind": kind}

    def pool(self, index):
        """The first is shared at creation, and the second pays only for skills that the choice favours."""
        pool = self.named("Pool", 1, 0) | {"size": self.rng.randint(2, 9), "must_spend_all": False}
        if index == 0:
            return pool | {"spare_xp": self.rng.choice([0, 0, 2])}
        if index == 1:
            return pool | {"pays_for": self.rng.choice(["favoured", "favoured and new_score <= 2"])}
        return pool | {"lasting": True, "size": "3 + xp_earned / 10", "unit": self.text("marks", limits.NAME)}

    def attributes_step(self):
        stats = [self.stat("Stat", position) for position in range(self.many(2, 5, 20))]
        step = self.step("point_buy") | {"stats": stats, "max": 5, "ceiling": 7}
        if self.maybe():
            step["labels"] = {score: self.text(f"d{2 + 2 * score}", 12) for score in range(1, 8)}
        if self.maybe():
            return step | {"min": 1, "arrays": [[self.rng.randint(2, 5) for _ in stats]]}
        step |= {"base": 2, "min": 1, "budget": self.rng.randint(0, 2 * len(stats))}
        return step | {"overflow": {"pool": self.pools[0]["id"], "rate": self.rng.randint(1, 3)}}

    def skills_step(self):
        groups = []
        for position in range(self.many(1, 2, 8)):
            stats = [self.stat("Skill", 4) for _ in range(self.many(1, 4, 15))]
            stats[0]["base"] = self.rng.choice([0, 1, "linked / 3"])
            group = self.named("Group", position) | {"linked": self.rng.choice(self.attribute_ids)}
            groups.append(group | {"stats": stats})
        step = self.step("point_buy") | {"groups": groups, "max": 4, "ceiling": 6, "must_spend_all": False}
        step["budget"] = f"{self.table['id']}[{self.attribute_ids[0]}] + {len(groups)}"
        step["pool"] = [self.pools[1]["id"], self.pools[0]["id"]]
        step["cost"] = self.rng.choice([1, "new_score", "1 if new_score <= linked else 2"])
        if self.maybe():
            step["own"] = {"name": self.text("Own skill", limits.NAME), "links": self.attributes["id"]}
        return step

    def origins_step(self, skill_ids, derived_id):
        rng, options = self.rng, []
        for position in range(self.many(1, 3, limits.OPTIONS)):
            option = self.named("Option", position)
            option["marks"] = {"favoured": rng.sample(skill_ids, min(len(skill_ids), 3))}
            if self.maybe():
                option["adds"] = {rng.choice([*self.attribute_ids, *skill_ids, derived_id]): 1}
            if position and self.maybe(0.2):
                option["requires"] = self.requirement(f"{self.attribute_ids[0]} >= 2")
            options.append(option)
        return self.step("choice") | {"options": options, "optional": rng.random() < 0.3}

    def talents_step(self, derived_id):
        rng, entries = self.rng, []
        for position in range(self.many(1, 7, limits.ENTRIES)):
            entry = self.named("Talent", position, limits.DESCRIPTION) | {"cost": rng.randint(1, 3)}
            roll = rng.random()
            if roll < 0.2 and entries:
                entry["requires"] = self.requirement(rng.choice(entries)["id"])
            elif roll < 0.35:
                entry["requires"] = self.requirement(f"{rng.choice(self.attribute_ids)} >= score + 2")
            elif roll < 0.5:
                entry["adds"] = {derived_id: rng.choice([1, "score * score"])}
            entries.append(entry | {"max": 3} if rng.random() < 0.3 else entry)
        step = self.step("list") | {"budget": rng.randint(0, 6), "must_spend_all": False}
        step |= {"pool": [pool["id"] for pool in self.pools[2:4]], "own": self.maybe()}
        if not self.maybe():
            return step | {"entries": entries}
        groups = [entries[first : first + 40] for first in range(0, len(entries), 40)]
        return step | {"groups": [self.named("Group", 4) | {"entries": each} for each in groups]}

    def small_list(self, noun, costs):
        entries = [self.named(noun, 4) | {"cost": self.rng.choice(costs)} for _ in range(self.many(1, 3, 8))]
        return self.step("list") | {"entries": entries}

    def flaws_step(self):
        step = self.small_list("Flaw", [-1, -2, -4]) | {"optional": self.maybe()}
        return step | {"pool": self.pools[0]["id"], "refund_limit": self.rng.randint(1, 5)}

    def gear_step(self):
        step = self.small_list("Item", [5, 250, 12_000]) | {"gear": True, "max": 20, "must_spend_all": False}
        return step | {"budget": f"{self.attribute_ids[-1]} * 5000", "unit": self.text("coins", limits.NAME)}

    def conditional_step(self):
        option = self.rng.choice(self.choice_step["options"])["id"]
        when = self.rng.choice([option, f"not {option}", f"{self.attribute_ids[0]} >= 3"])
        return self.small_list("Spell", [1]) | {"when": when, "budget": 1}

    def scaled_step(self):
        return self.scaled(self.rng.randint(1, 3)) | {"optional": self.maybe()}

    def texts_step(self):
        fields = []
        # Only the first may be full, since a game has a limit on all its texts together.
        most, self.most_texts = self.most_texts, 3
        for position in range(self.many(1, 3, most)):
            flags = {key: self.rng.random() < 0.4 for key in ("required", "editable", "long")}
            fields.append(self.named("Text", position) | flags)
        return self.step("text") | {"fields": fields, "optional": self.rng.random() < 0.3}

    def derived_stats(self, skills):
        first, last, table = self.attribute_ids[0], self.attribute_ids[-1], self.table["id"]
        formulas = [
            f"count({skills['id']})",
            f"sum({skills['id']}, score if score > linked else 0)",
            f"{table}[{last}] if {first} > 2 or not {last} else -1",
        ]
        derived = [self.stat("Derived", 0) | {"formula": f"5 + {first}"}]
        for position in range(self.many(0, 3, 40)):
            derived.append(self.stat("Derived", position) | {"formula": self.rng.choice(formulas)})
        if self.maybe():
            derived.append(self.stat("Derived", 4) | {"formula": f"{last} * 2", "when": f"{first} >= 3"})
        if self.maybe():
            each = {"each": skills["id"], "when": "score > 0", "formula": "score + linked"}
            derived.append(self.named("Level", 4) | each)
        return derived

    def whole_upgrades(self, skills, talents, derived):
        prices = {
            self.attributes["id"]: "new_score * 5",
            skills["id"]: self.rng.choice(["cost", "new_score * (2 if favoured else 3)"]),
            derived["id"]: 4,
        }
        upgrades = [self.named("Upgrade", 1, 0) | {"stats": [key], "price": prices[key]} for key in prices]
        upgrades.append(self.named("Upgrade", 1, 0) | {"stats": [talents["id"]], "price": "cost"})
        if len(self.pools) > 2:
            upgrades[-1]["pool"] = self.pools[2]["id"]
        # Every pool needs a use, so each one past the talents' own pays for one skill.
        skill_ids = [stat["id"] for group in skills["groups"] for stat in group["stats"]]
        spare = self.pools[4 : 4 + len(skill_ids) - 1]
        del self.pools[4 + len(spare) :]
        if spare:
            upgrades[1]["stats"] = skill_ids[len(spare) :]
        for pool, key in zip(spare, skill_ids, strict=False):
            upgrades.append(self.named("Upgrade", 1, 0) | {"stats": [key], "price": 1, "pool": pool["id"]})
        return upgrades
