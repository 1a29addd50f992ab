"""Judging and making whole builds."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random

from core_rules.errors import Refusal
from core_rules.game.definition import Game
from core_rules.model.build import Allowance, Build, Verdict
from core_rules.steps.choice import Option
from core_rules.steps.scored import ScoredStep
from core_rules.text.names import suggestion
from core_rules.text.wording import quoted


def chosen_options(game: Game, build: Build) -> list[Option]:
    return [option for step in game.choice_steps if (option := step.chosen(build))]


def allowance(game: Game, step: ScoredStep, build: Build) -> Allowance:
    if build.npc:
        return Allowance(None, npc=True)
    options = chosen_options(game, build)
    budget = next((option.budgets[step.id] for option in options if step.id in option.budgets), step.budget)
    return Allowance(budget, sum(option.free_scale_ups.get(step.id, 0) for option in options))


def judge(game: Game, build: Build) -> Verdict:
    """Every problem and warning at once, and the XP that the character would start with."""
    verdict = Verdict(xp=0 if build.npc else game.starting_xp)
    for step in game.steps:
        if not isinstance(step, ScoredStep):
            verdict += step.judge(build)
        elif missing := [label for key, label in step.labels.items() if key not in build.scores]:
            given = [stat for stat in step.all_stats if stat.id in build.scores]
            scores, allowed = {**step.start_scores(), **build.scores}, allowance(game, step, build)
            verdict += Verdict(tuple(f"{label} has no score." for label in missing))
            verdict += Verdict(tuple(p for stat in given for p in step.out_of_reach(stat, scores, allowed)))
        else:
            verdict += step.judge(build.scores, allowance(game, step, build))
    choice_ids = [step.id for step in game.choice_steps]
    unknown = [("choice", key, choice_ids) for key in build.choices if key not in choice_ids]
    groups = {group.id: group for group in game.groups}
    strays = [key for key in build.scores if key not in game.step_of]
    unknown += [("stat to buy", key, list(game.step_of)) for key in strays if key not in groups]
    verdict += Verdict(tuple(groups[key].never_bought() for key in strays if key in groups))
    return verdict + Verdict(
        tuple(
            f"{game.name} has no {noun} called {quoted(key)}. {suggestion(key, known)}"
            for noun, key, known in unknown
        )
    )


def read_scores(game: Game, written: Mapping[str, str]) -> tuple[dict[str, int], list[str]]:
    """Scores as files write them ("7", "6/3"), and what is wrong with their shape."""
    stats = {stat.id: (step, stat) for step in game.scored_steps for stat in step.all_stats}
    scores: dict[str, int] = {}
    problems: list[str] = []
    for key, text in written.items():
        numbers = [int(part) for part in text.removesuffix(".0").split("/")]
        if key not in stats:
            scores[key] = numbers[0]
            continue
        step, stat = stats[key]
        try:
            scores |= step.read(stat, numbers)
        except Refusal as refusal:
            problems += refusal.reasons
    return scores, problems


def with_premade(game: Game, option: Option, build: Build) -> tuple[Build, list[str]]:
    """The build with an option's pre-made scores in each step that they touch, and why they do not fit."""
    given, problems = read_scores(game, option.scores)
    unknown = [key for key in given if key not in game.step_of][:3]
    problems += [f"There is no stat {quoted(key)}. {suggestion(key, game.step_of)}" for key in unknown]
    scores = dict(build.scores)
    for step in game.scored_steps:
        if step.labels.keys() & given.keys():
            scores |= {key: given.get(key, start) for key, start in step.start_scores().items()}
            problems += step.judge(scores, allowance(game, step, build)).problems
    return replace(build, scores=scores), problems


def premade(game: Game, option: Option, build: Build) -> Build | None:
    """The build with an option's pre-made scores, unless it has none that fit the rules."""
    if not option.scores:
        return None
    made, problems = with_premade(game, option, build)
    return None if problems else made


def random_build(game: Game, rng: Random) -> Build:
    build = Build({s.id: rng.choice(s.allowed_options).id for s in game.choice_steps if s.allowed_options})
    scores: dict[str, int] = {}
    for step in game.scored_steps:
        scores |= step.random_scores(allowance(game, step, build), rng)
    return replace(build, scores=scores)
