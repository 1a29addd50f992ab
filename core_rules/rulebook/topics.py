"""A game's rules in words, generated from the same model that enforces them."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice

from core_rules.creation.scoring import premade_start
from core_rules.game.definition import Game
from core_rules.game.extras import Derived, Ruling, Upgrade
from core_rules.model.build import Build
from core_rules.model.fields import Stat
from core_rules.model.numbers import budget_key
from core_rules.rulebook.check_topic import check_lines
from core_rules.rulebook.differences import differences
from core_rules.steps.choice import ChoiceStep, Option
from core_rules.steps.point_buy import PointBuyStep
from core_rules.steps.scaled import ScaledStep, scale_key
from core_rules.steps.scored import Average, ScoredStep
from core_rules.text.cleaning import fold
from core_rules.text.wording import counted, listed

Wording = Callable[[], Iterable[str]]

_MOST_DISCOUNTS_LISTED = 200
# Every game answers to these names, so that a reader is never sent to another game's topic.
_WHEN_ABSENT = {
    "House rules": "This server has no house rules for this game.",
    "Quick sets": "This game has no quick sets.",
    "Derived stats": "This game has no derived stats.",
    "Rulings": "This game has no rulings.",
}


@dataclass
class Topic:
    """A name, with lines that are worded only when they are first read."""

    name: str
    wordings: list[Wording] = field(default_factory=list)

    @cached_property
    def lines(self) -> list[str]:
        """The topic's sentences, in plain text."""
        return [line for wording in self.wordings for line in wording() if line]


def topics(game: Game, standard: Game | None = None) -> list[Topic]:
    """Every topic, the overview first. `standard` is the game without the table's house rules."""
    merged: dict[str, Topic] = {}
    for name, wording in _wordings(game, standard or game):
        merged.setdefault(fold(name), Topic(name)).wordings.append(wording)
    for name, line in _WHEN_ABSENT.items():
        merged.setdefault(fold(name), Topic(name, [partial(list, [line])]))
    return list(merged.values())


def lines_mentioning(typed: str, topic: Topic) -> list[str]:
    """The topic's lines in which each typed word starts a word."""
    starts = [re.compile(rf"(?<!\w){re.escape(word)}") for word in dict.fromkeys(fold(typed).split())]

    def has_them_all(text: str) -> bool:
        folded = fold(text)
        return all(start.search(folded) for start in starts)

    # One look at the whole rules out most topics, and costs much less than a look at each line.
    if not has_them_all("\n".join(topic.lines)):
        return []
    return list(filter(has_them_all, topic.lines))


def option_perks(game: Game, option: Option) -> list[str]:
    """What an option gives besides pre-made scores."""
    perks = []
    for target, budget in option.budgets.items():
        pool = game.plan.pools[budget_key(target)]
        size = pool.points(budget) if isinstance(budget, int) else game.plan.in_words(budget)
        perks.append(f"{size} for {pool.name}")
    perks += [counted(count, "free Scale-up") for count in option.free_scale_ups.values() if count]
    return perks + [
        f"{game.names[key]} for {price:,} XP" for key, price in working_discounts(game, option).items()
    ]


def working_discounts(game: Game, option: Option) -> dict[str, int]:
    """Those that still save something, now that a house rule may have lowered the standard price."""
    return {key: price for key, price in option.discounts.items() if _saves(game.upgrade_of[key], price)}


def _saves(upgrade: Upgrade, price: int) -> bool:
    return not isinstance(upgrade.price, int) or price < upgrade.price


def _wordings(game: Game, standard: Game) -> Iterator[tuple[str, Wording]]:
    """Each topic's name, with the function that words it. Posted buttons hold positions in this order."""
    yield "Overview", partial(_overview, game)
    if standard.digest != game.digest:
        yield "House rules", lambda: differences(standard, game) or [_WHEN_ABSENT["House rules"]]
    for step in game.steps:
        if isinstance(step, ChoiceStep):
            yield step.name, partial(_choice, game, step)
        elif isinstance(step, PointBuyStep):
            yield step.name, partial(_point_buy, step)
            if quick_sets := _quick_sets(game, step):
                yield "Quick sets", partial(list, quick_sets)
        elif isinstance(step, ScaledStep):
            yield step.name, partial(_scaled, step)
            yield "Scales", partial(_scales, step)
            yield "Groups", partial(_groups, step)
    if game.derived:
        yield "Derived stats", partial(_derived_stats, game)
    yield "Prices", partial(_prices, game)
    yield "Checks", partial(check_lines, game)
    if game.rulings:
        yield "Rulings", lambda: [f"{ruling.name}: {ruling.text}" for ruling in game.rulings]
    yield "Overview", lambda: [game.credit]
    for scored in game.scored_steps:
        for stat in scored.all_stats:
            yield stat.name, partial(_stat, game, scored, stat)
    for group in game.averages:
        yield group.name, partial(_group, group)
    for derived in game.derived:
        yield derived.name, partial(_derived, game, derived)
    for choice in game.choice_steps:
        for option in choice.options:
            yield option.name, partial(_option, game, choice, option)
    for ruling in game.rulings:
        yield ruling.name, partial(_ruling, ruling)


def _overview(game: Game) -> Iterator[str]:
    yield game.description
    yield f"A character is built in this order: {listed([step.name for step in game.steps])}."
    yield f"Characters start with {game.starting_xp:,} XP."


def _choice(game: Game, step: ChoiceStep) -> Iterator[str]:
    yield step.description
    if step.optional:
        yield "It is optional."
    for option in step.options:
        yield f"{option.name}: {' '.join(_option(game, step, option))}"


def _option(game: Game, step: ChoiceStep, option: Option) -> list[str]:
    if not option.allowed:
        return ["Not allowed at this table."]
    lines = [option.description.rstrip(".") + "."] if option.description else []
    if perks := option_perks(game, option):
        lines.append(f"Gives {listed(perks)}.")
    if premade_start(game, option, Build({step.id: option.id}, game.start_scores())):
        names = {stat.id: stat.name for scored in game.scored_steps for stat in scored.all_stats}
        scores = [f"{names.get(key, key)} {score}" for key, score in option.scores.items()]
        lines.append(f"Pre-made scores: {', '.join(scores)}.")
    return lines or ["It changes no numbers."]


def _budget(step: ScoredStep) -> str:
    if not isinstance(step.budget, int):
        return "The budget comes from an earlier choice."
    return f"The budget is {step.points(step.budget)}."


def _point_buy(step: PointBuyStep) -> Iterator[str]:
    yield step.description
    yield f"{', '.join(stat.name for stat in step.stats)}: each {step.min} to {step.max} at creation."
    if step.costs:
        costs = "; ".join(f"{score} costs {cost}" for score, cost in (step.plain_costs or step.costs).items())
        yield f"{_budget(step)} A score of {costs}."
    elif step.cost == 1:
        yield f"{_budget(step)} The scores add up to it."
    else:
        yield f"{_budget(step)} Each point of a score costs {step.cost}."
    if step.must_spend_all:
        yield "All of it must be spent."
    else:
        yield "Leaving points unspent is only a warning."


def _quick_sets(game: Game, step: PointBuyStep) -> list[str]:
    """Those that fit a budget which somebody can have."""
    budgets = set(step.fixed_budgets(game.plan).values())
    lines = []
    for each in step.quick_sets:
        if step.quick_set_fault(each, budgets):
            continue
        line = f"{step.name}: {each.text}"
        if each.note:
            line += f" ({each.note})"
        lines.append(line)
    return lines


def _scaled(step: ScaledStep) -> list[str]:
    return [
        step.description,
        f"Each starts at {step.start_aptitude}/{step.start_scale}. {_budget(step)}",
        f"{step.points(1)} raises an Aptitude by 1.",
        f"Each may be scaled down {counted(step.scale_downs, 'step')}, for what it costs to climb.",
        "Points must be spent while they can be. When every Aptitude is at its Scale's maximum and no "
        f"Scale-up is affordable, each spare point becomes {step.spare_xp} XP.",
    ]


def _scales(step: ScaledStep) -> Iterator[str]:
    for number, band in enumerate(step.scales, 1):
        line = f"Scale {number}: Aptitude {band.min} to {band.max}"
        if number > 1:
            line += f"; {step.points(band.cost)} from Scale {number - 1}"
        yield line


def _groups(step: ScaledStep) -> Iterator[str]:
    yield "A Group is never bought: it is the average of its stats, rounded down."
    for group in step.groups:
        yield f"{group.name}: {listed([stat.name for stat in group.stats])}"


def _group(group: Average) -> Iterator[str]:
    members = listed([stat.name for stat in group.stats])
    yield f"A Group: the average of {members}, rounded down. It is never bought."


def _stat(game: Game, step: ScoredStep, stat: Stat) -> Iterator[str]:
    if stat.description:
        yield f"One of the {step.name}: {stat.description}."
    else:
        yield f"One of the {step.name}."
    number = game.plan.numbers[stat.id]
    ends = [end for end in (*number.lowest, *number.highest) if isinstance(end, int)]
    yield f"In play it stays within {min(ends, default=0)} to {max(ends, default=0)}."
    yield from _uses(game, stat)


def _derived_stats(game: Game) -> Iterator[str]:
    for derived in game.derived:
        yield _formula(game, derived)
    if game.derived_follow_upgrades:
        yield "They follow upgraded scores."
    else:
        yield "They ignore upgrades to scores."


def _derived(game: Game, derived: Derived) -> list[str]:
    return [derived.description, _formula(game, derived), *_uses(game, derived)]


def _ruling(ruling: Ruling) -> list[str]:
    return [f"Ruling: {ruling.text}"]


def _uses(game: Game, stat: Stat) -> Iterator[str]:
    if fed := [each.name for each in game.derived if stat.id in game.plan.formula(each.formula).names]:
        yield f"It feeds {listed(fed)}."
    keys = [stat.id]
    if isinstance(game.step_of.get(stat.id), ScaledStep):
        keys.append(scale_key(stat.id))
    sold = [key for key in keys if key in game.upgrade_of]
    if not sold:
        yield "It is not sold for XP."
    for key in sold:
        yield _price(game.upgrade_of[key])
        yield from _discounts(game, [key])
    if any(tracker.stat == stat.id for tracker in game.trackers):
        yield "/damage and /heal track it, between 0 and this maximum. At 0 the character is down."


def _formula(game: Game, derived: Derived) -> str:
    words = re.sub(r"\w+", lambda word: game.names.get(fold(word[0]), word[0]), derived.formula)
    return f"{derived.name} = {words.replace('*', '×')}{', rounded down' if '/' in derived.formula else ''}"


def _price(upgrade: Upgrade) -> str:
    if isinstance(upgrade.price, dict):
        price = ", ".join(f"{xp:,} XP to reach {score}" for score, xp in sorted(upgrade.price.items()))
    elif isinstance(upgrade.price, str):
        price = f"{upgrade.price.replace('*', '×')} XP, where score is the score before buying"
    else:
        price = f"{upgrade.price:,} XP"
    text = f"{upgrade.name} +{upgrade.amount}: {price}."
    if upgrade.limit is not None:
        text += f" At most {upgrade.limit} above the score at creation."
    return text


def _discounts(game: Game, keys: Iterable[str]) -> Iterator[str]:
    """Who pays less for these numbers."""
    options = [option for step in game.choice_steps for option in step.allowed_options if option.discounts]
    for key in keys:
        upgrade, label = game.upgrade_of[key], game.names[key]
        for option in options:
            price = option.discounts.get(key)
            if price is not None and _saves(upgrade, price):
                yield f"{option.name} pays {price:,} for {label}."


def _prices(game: Game) -> Iterator[str]:
    if not game.upgrades:
        yield "Nothing is sold for XP."
    for upgrade in game.upgrades:
        line = _price(upgrade)
        if len(upgrade.stats) > 1:
            line += f" For {listed([game.names[key] for key in game.keys_raised(upgrade)])}."
        yield line
    discounts = _discounts(game, game.upgrade_of)
    yield from islice(discounts, _MOST_DISCOUNTS_LISTED)
    if next(discounts, None):
        yield "There are more discounts. Each stat's topic lists all of its own."
