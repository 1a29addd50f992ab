"""Games that are each written around a build, so that they are known to have a legal one."""

from random import Random

from core_rules import Build
from tests.core_rules.samples import catalogue, choice, point_buy, whole_file

ARRAY = [4, 3, 3, 2, 1]
COSTS = {0: 0, 1: 1, 2: 3, 3: 5, 4: 8, 5: 12}


def planted_game(seed, requirements=20):
    """A game file with this many requirements that bind every character, and a build that is legal in it."""
    rng = Random(seed)
    ids = {
        name: [f"{name}{number}" for number in range(count)]
        for name, count in {"kin": 5, "job": 5, "trait": 6, "way": 5, "skill": 12, "knack": 15}.items()
    }
    choices = {"kins": rng.choice(ids["kin"]), "jobs": rng.choice(ids["job"])}
    scores = {key: rng.randint(0, 5) for key in ids["trait"]}
    scores |= dict(zip(ids["way"], rng.sample(ARRAY, len(ARRAY)), strict=True))
    scores |= {key: rng.choice([0, 0, 1, 2, 3, 4]) for key in ids["skill"]}
    scores |= dict.fromkeys(rng.sample(ids["knack"], 4), 1)
    prices = {key: rng.randint(1, 4) for key in ids["knack"]}
    raised = {kin: rng.choice(ids["trait"]) for kin in ids["kin"]}

    values = dict.fromkeys([*ids["knack"], *ids["kin"], *ids["job"]], 0) | scores
    values |= dict.fromkeys(choices.values(), 1)
    values[raised[choices["kins"]]] += 1
    values["vigour"] = 2 * values["trait0"] + values["way0"]

    def condition(*names, true=True):
        """One that the planted build meets with nothing to spare, or else any."""
        first, second = (rng.choice(ids[name]) for name in rng.sample(names * 2, 2))
        one, other = (values[key] if true else rng.randint(1, 4) for key in (first, second))
        return rng.choice(
            [
                f"{first} >= {one}" if one else f"{first} <= 1",
                f"{first} + {second} >= {one + other}",
                f"{first} - {second} {rng.choice(['>=', '<=', '='])} {one - other}",
                f"vigour + {first} >= {values['vigour'] + one}",
            ]
        )

    def of_the_game():
        numbers, level = ("trait", "way", "skill"), rng.randint(2, 3)
        taken = rng.choice([key for key in (*ids["knack"], *choices.values()) if values[key]])
        rival = rng.choice([*ids["kin"], *ids["job"], *ids["knack"]])
        skilled = sum(values[key] >= level for key in ids["skill"])
        return rng.choice(
            [
                *[condition(*numbers)] * 3,
                f"{taken} and {condition(*numbers)}",
                f"{taken} or {condition(*numbers, true=False)}",
                f"not {rival} or {condition(*numbers, true=values[rival])}",
                f"count(skills, score >= {level}) >= {skilled} and {condition(*numbers)}",
            ]
        )

    def entry(key, *reads, **keys):
        return {"name": key, "requires": condition(*reads, true=values[key]), **keys}

    shared = sum(scores[key] for key in ids["skill"]) + sum(prices[key] * values[key] for key in ids["knack"])
    knacks = [entry(key, "trait", "way", "skill", cost=prices[key]) for key in ids["knack"]]
    binding = [of_the_game() for _ in range(requirements)]
    file = whole_file(
        choice("Kins", *({"name": kin, "adds": {raised[kin]: 1}} for kin in ids["kin"])),
        point_buy(
            "Traits", ids["trait"], costs=COSTS, budget=sum(COSTS[scores[key]] for key in ids["trait"])
        ),
        point_buy("Ways", ids["way"], min=1, arrays=[ARRAY]),
        choice("Jobs", *(entry(job, "trait", "way") for job in ids["job"])),
        point_buy("Skills", ids["skill"], max=4, pool="points"),
        catalogue("Knacks", *knacks, pool="points", requires=binding[20:]),
        pools=[{"name": "Points", "size": shared}],
        derived=[{"name": "Vigour", "formula": "2 * trait0 + way0"}],
        requires=binding[:20],
    )
    return file, Build(choices, scores)


def veterans():
    """Its 30 starting XP make level 4, and so 10 points. Only Might 8 is legal, which leaves 2."""
    return whole_file(
        point_buy(stats=["Might"], max=8, pool="points"),
        starting_xp=30,
        derived=[{"name": "Level", "formula": "1 + xp_earned / 10"}],
        pools=[{"name": "Points", "size": "2 + 2 * level", "lasting": True}],
        requires="might >= 2 * level",
    )
