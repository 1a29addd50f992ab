"""A game's rules in words, generated from the same model that enforces them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from core_rules.creation.builds import premade
from core_rules.game.definition import Derived, Game, Upgrade
from core_rules.model.build import Build
from core_rules.model.fields import Stat
from core_rules.rulebook.house_rules import differences
from core_rules.steps.choice import ChoiceStep, Option
from core_rules.steps.point_buy import PointBuyStep
from core_rules.steps.scaled import ScaledStep, scale_key
from core_rules.steps.scored import ScoredStep
from core_rules.text.cleaning import fold
from core_rules.text.wording import counted, listed


@dataclass(frozen=True)
class Topic:
    name: str
    lines: list[str]


def topics(game: Game, standard: Game | None = None) -> list[Topic]:
    """Every topic, the overview first. `standard` is the game without the table's house rules."""
    merged: dict[str, Topic] = {}
    for topic in _topics(game, standard or game):
        merged.setdefault(fold(topic.name), Topic(topic.name, [])).lines.extend(filter(None, topic.lines))
    return [topic for topic in merged.values() if topic.lines]


def option_perks(game: Game, option: Option) -> list[str]:
    """What an option gives besides pre-made scores."""
    steps = {step.id: step for step in game.scored_steps}
    perks = [f"{steps[key].points(budget)} for {steps[key].name}" for key, budget in option.budgets.items()]
    perks += [counted(count, "free Scale-up") for count in option.free_scale_ups.values() if count]
    return perks + [
        f"{game.labels[key]} for {price:,} XP" for key, price in working_discounts(game, option).items()
    ]


def working_discounts(game: Game, option: Option) -> dict[str, int]:
    """Those that still save something, now that a house rule may have lowered the standard price."""
    return {
        key: price
        for key, price in option.discounts.items()
        if not isinstance(standard := game.upgrade_of[key].price, int) or price < standard
    }


def _topics(game: Game, standard: Game) -> Iterator[Topic]:
    order = f"A character is built in this order: {listed([step.name for step in game.steps])}."
    yield Topic("Overview", [game.description, order, f"Characters start with {game.starting_xp:,} XP."])
    yield Topic("House rules", differences(standard, game))
    for step in game.steps:
        if isinstance(step, ChoiceStep):
            lines = [f"{option.name}: {' '.join(_option(game, step, option))}" for option in step.options]
            yield Topic(step.name, [step.description, "It is optional." if step.optional else "", *lines])
        elif isinstance(step, PointBuyStep):
            yield from _point_buy(game, step)
        else:
            yield from _scaled(step)
    follow = "follow upgraded scores" if game.derived_follow_upgrades else "ignore upgrades to scores"
    if game.derived:
        yield Topic("Derived stats", [*(_formula(game, d) for d in game.derived), f"They {follow}."])
    yield Topic("Prices", _prices(game) or ["Nothing is sold for XP."])
    yield Topic("Checks", _checks(game))
    yield Topic("Rulings", [f"{ruling.name}: {ruling.text}" for ruling in game.rulings])
    yield Topic("Overview", [game.credit])
    yield from _stats(game)
    for choice in game.choice_steps:
        yield from (Topic(option.name, _option(game, choice, option)) for option in choice.options)
    yield from (Topic(ruling.name, [f"Ruling: {ruling.text}"]) for ruling in game.rulings)


def _option(game: Game, step: ChoiceStep, option: Option) -> list[str]:
    if not option.allowed:
        return ["Not allowed at this table."]
    lines = [option.description.rstrip(".") + "."] if option.description else []
    if perks := option_perks(game, option):
        lines.append(f"Gives {listed(perks)}.")
    if premade(game, option, Build({step.id: option.id}, game.start_scores())):
        names = {stat.id: stat.name for scored in game.scored_steps for stat in scored.all_stats}
        scores = [f"{names.get(key, key)} {score}" for key, score in option.scores.items()]
        lines.append(f"Pre-made scores: {', '.join(scores)}.")
    return lines or ["It changes no numbers."]


def _checks(game: Game) -> list[str]:
    if game.check is None:
        return ["This game has no dice rule."]
    names = [game.labels[key] for key in game.expand(game.check.stats)]
    return [*game.check.explain(), f"/roll takes {listed(names, 'or')}."]


def _budget(step: ScoredStep) -> str:
    return (
        "The budget comes from an earlier choice."
        if step.budget is None
        else f"The budget is {step.points(step.budget)}."
    )


def _point_buy(game: Game, step: PointBuyStep) -> Iterator[Topic]:
    costs = "; ".join(f"{score} costs {step.cost_of(score)}" for score in step.legal_scores)
    flat = "The scores add up to it." if step.cost == 1 else f"Each point of a score costs {step.cost}."
    yield Topic(
        step.name,
        [
            step.description,
            f"{', '.join(stat.name for stat in step.stats)}: each {step.min} to {step.max} at creation.",
            f"{_budget(step)} {f'A score of {costs}.' if step.costs else flat}",
            "All of it must be spent."
            if step.must_spend_all
            else "Leaving points unspent is only a warning.",
        ],
    )
    options = [option for choice in game.choice_steps for option in choice.allowed_options]
    budgets = {n for n in (step.budget, *(o.budgets.get(step.id) for o in options)) if n is not None}
    sets = [
        f"{each.text} ({each.note})" if each.note else each.text
        for each in step.quick_sets
        if not step.quick_set_problems(each, step.best_allowance(each, budgets))
    ]
    yield Topic("Quick sets", [f"{step.name}: {text}" for text in sets])


def _scaled(step: ScaledStep) -> Iterator[Topic]:
    yield Topic(
        step.name,
        [
            step.description,
            f"Each starts at {step.start_aptitude}/{step.start_scale}. {_budget(step)}",
            f"{step.points(1)} raises an Aptitude by 1.",
            f"Each may be scaled down {counted(step.scale_downs, 'step')}, for what it costs to climb.",
            "Points must be spent while they can be. When every Aptitude is at its Scale's maximum and no "
            f"Scale-up is affordable, each spare point becomes {step.spare_xp} XP.",
        ],
    )
    yield Topic(
        "Scales",
        [
            f"Scale {number}: Aptitude {band.min} to {band.max}"
            + (f"; {step.points(band.cost)} from Scale {number - 1}" if number > 1 else "")
            for number, band in enumerate(step.scales, 1)
        ],
    )
    members = [f"{group.name}: {listed([stat.name for stat in group.stats])}" for group in step.groups]
    yield Topic(
        "Groups", ["A Group is never bought: it is the average of its stats, rounded down.", *members]
    )


def _stats(game: Game) -> Iterator[Topic]:
    for step in game.scored_steps:
        for stat in step.all_stats:
            low, high = step.play_span(stat.id)
            what = f"One of the {step.name}{': ' + stat.description if stat.description else ''}."
            yield Topic(stat.name, [what, f"In play it stays within {low} to {high}.", *_uses(game, stat)])
    for group in game.groups:
        members = listed([stat.name for stat in group.stats])
        yield Topic(group.name, [f"A Group: the average of {members}, rounded down. It is never bought."])
    for each in game.derived:
        yield Topic(each.name, [each.description, _formula(game, each), *_uses(game, each)])


def _uses(game: Game, stat: Stat) -> Iterator[str]:
    if fed := [each.name for each in game.derived if stat.id in game.formulas[each.id].names]:
        yield f"It feeds {listed(fed)}."
    scaled = isinstance(game.step_of.get(stat.id), ScaledStep)
    sold = [
        key for key in ((stat.id, scale_key(stat.id)) if scaled else (stat.id,)) if key in game.upgrade_of
    ]
    prices = [line for key in sold for line in _price(game, game.upgrade_of[key], key)]
    yield from prices or ["It is not sold for XP."]
    if any(tracker.stat == stat.id for tracker in game.trackers):
        yield "/damage and /heal track it, between 0 and this maximum. At 0 the character is down."


def _formula(game: Game, derived: Derived) -> str:
    words = re.sub(r"\w+", lambda word: game.labels.get(fold(word[0]), word[0]), derived.formula)
    return f"{derived.name} = {words.replace('*', '×')}{', rounded down' if '/' in derived.formula else ''}"


def _price(game: Game, upgrade: Upgrade, only: str | None = None) -> list[str]:
    """What an upgrade costs, then who pays less."""
    if isinstance(upgrade.price, dict):
        price = ", ".join(f"{xp:,} XP to reach {score}" for score, xp in sorted(upgrade.price.items()))
    elif isinstance(upgrade.price, str):
        price = f"{upgrade.price.replace('*', '×')} XP, where score is the score before buying"
    else:
        price = f"{upgrade.price:,} XP"
    text = f"{upgrade.name} +{upgrade.amount}: {price}."
    if upgrade.limit is not None:
        text += f" At most {upgrade.limit} above the score at creation."
    keys = dict.fromkeys([only] if only else game.keys_raised(upgrade)).keys()
    if not only and len(upgrade.stats) > 1:
        text += f" For {listed([game.labels[key] for key in keys])}."
    discounts = [
        f"{option.name} pays {xp:,} for {game.labels[key]}."
        for step in game.choice_steps
        for option in step.allowed_options
        if not keys.isdisjoint(option.discounts)
        for key, xp in working_discounts(game, option).items()
        if key in keys
    ]
    return [text, *discounts]


def _prices(game: Game) -> list[str]:
    prices = [_price(game, each) for each in game.upgrades]
    return [lines[0] for lines in prices] + [discount for lines in prices for discount in lines[1:]]
