"""Whether working out a character grows faster than its game."""

import re
import time
import tomllib
from random import Random
from statistics import median

from core_rules import judge
from core_rules.character.build import Build
from core_rules.character.ledger import Progress
from core_rules.character.state import CharacterState
from core_rules.creation.random_builds import random_build
from core_rules.files.short_forms import GameFile
from core_rules.play.sheet import Sheet
from core_rules.text.cleaning import snake_case
from tests.bench.report import ratio
from tests.bench.scenes import ARRAYS_AND_CLANS
from tests.core_rules.samples import evaluated

TIMES = 10


async def with_the_game(folder, size):
    games = [enlarged(TIMES), enlarged(1)]
    builds = [random_build(game, Random(1)) for game in games]
    progress = Progress(xp=10, earned=25, bought={"strength_0": 1})
    for title, work in (
        ("One evaluation", lambda game, build: evaluated(game, build, progress)),
        ("Judging a build", judge),
    ):
        times = [[], []]
        for _ in range(size.samples):
            for game, build, seconds in zip(games, builds, times, strict=True):
                began = time.perf_counter()
                work(game, build)
                seconds.append(time.perf_counter() - began)
        yield ratio(
            f"{title}, Arrays and clans at {TIMES} times its size against 1", *map(median, times), TIMES
        )


async def with_the_catalogue(folder, size):
    games = [with_untaken_entries(1_400), with_untaken_entries(140)]
    taken = {f"knack_{number}": 1 for number in range(3, 130, 13)}
    build = Build({"calling": "scout"}, {"might": 4, "grace": 2} | taken)
    progress = Progress(xp=10, earned=25, bought={"knack_1": 1})
    for title, work in (
        ("One evaluation", lambda game: evaluated(game, build, progress)),
        ("Judging a build", lambda game: judge(game, build).legal),
        ("The rows of a sheet", lambda game: Sheet(game, CharacterState(build, progress)).sections),
    ):
        times = [[], []]
        for _ in range(size.samples):
            for game, seconds in zip(games, times, strict=True):
                began = time.perf_counter()
                work(game)
                seconds.append(time.perf_counter() - began)
        yield ratio(f"{title}, 1,400 entries in the catalogue against 140", *map(median, times), 1.5)


def with_untaken_entries(count):
    """A game whose entries have costs, tags, requirements and additions, and are counted by its formulas.

    It has half as many features, and as many items as features.
    """
    entries = []
    for number in range(count):
        entry = {"name": f"Knack {number}", "cost": 1 + number % 3, "tags": f"school_{number % 7}"}
        entries.append(entry | {"adds": {"guard": 1}, "requires": f"might >= {number % 4}"})
    scout = {"name": "Scout", "marks": {"favoured": "school_1"}}
    steps = [
        {"kind": "choice", "name": "Calling", "options": [scout, "Sage"]},
        {"kind": "point_buy", "name": "Stats", "stats": ["Might", "Grace"], "max": 5, "budget": 6},
        {"kind": "list", "name": "Knacks", "entries": entries, "budget": 30, "must_spend_all": False},
    ]
    derived = [
        {"name": "Guard", "formula": "grace + count(knacks, favoured and score >= 1)"},
        {"name": "Learning", "formula": "sum(knacks)"},
    ]
    derived.append({"name": "Load", "formula": "sum(items, weight * score)"})
    scout["gives"] = ["tool_1", "tool_2"]
    things = {"features": [], "items": []}
    for number in range(count // 2):
        adding = {"adds": {"guard": 1}}
        things["features"].append(
            adding | {"name": f"Gift {number}", "when": f"knack_{number * 2} and might > 1"}
        )
        things["items"].append(adding | {"name": f"Tool {number}", "facts": {"weight": number % 9}})
    return GameFile(id="catalogue", name="Catalogue", steps=steps, derived=derived, **things).in_full()


def enlarged(times):
    """The recipe with this many of each clan, stat, power, derived stat and number in an array."""
    game = tomllib.loads(ARRAYS_AND_CLANS.read_text(encoding="utf-8"))
    clans, attributes, _, skills, powers, _ = game["steps"]
    groups = [*attributes["groups"], *skills["groups"]]
    names = [name for group in groups for name in group["stats"]] + [e["name"] for e in powers["entries"]]
    any_id = re.compile(rf"\b({'|'.join(map(snake_case, names))})\b")

    def copies(parts):
        """Each copy of a part uses the stats with its own number."""
        made = []
        for number in range(times):
            for part in parts:
                copy = part | {"name": f"{part['name']} {number}"}
                if "formula" in part:
                    copy["formula"] = any_id.sub(rf"\1_{number}", part["formula"])
                if "marks" in part:
                    ids = part["marks"]["clan_power"]
                    copy["marks"] = {"clan_power": [f"{each}_{number}" for each in ids]}
                made.append(copy)
        return made

    for group in groups:
        group["stats"] = copies([{"name": name} for name in group["stats"]])
    clans["options"], powers["entries"] = copies(clans["options"]), copies(powers["entries"])
    attributes["arrays"] = [attributes["arrays"][0] * times]
    for array in skills["arrays"]:
        array["scores"] *= times
    kept = {key: game[key] for key in ("format", "id", "name", "steps", "upgrades")}
    # Not through read_game: at ten times, it has more stats than an upload may.
    return GameFile.model_validate(kept | {"derived": copies(game["derived"])}).in_full()
