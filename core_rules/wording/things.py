"""What a thing is and does, in words."""

from collections.abc import Iterator

from core_rules.engine.plan import Plan
from core_rules.schema.rests import ALL
from core_rules.schema.things import ANY, ITSELF, RESULT, Action, CatalogueItem, RollChange, Thing
from core_rules.text.phrases import listed, sentence
from core_rules.wording.numbers import amount_in_words, condition_in_words, formula_in_words


def thing_lines(thing: Thing, plan: Plan) -> Iterator[str]:
    """Its facts, and all that it does apart from what it adds."""
    if thing.facts:
        yield facts_line(thing)
    if thing.adds_up_to is not None:
        yield f"What it adds stops at {thing.adds_up_to:,}."
    for name, amount in thing.at_least.items():
        yield f"Makes {plan.name_of(name)} at least {amount_in_words(amount, plan)}."
    for name, amount in thing.becomes.items():
        yield f"Makes {plan.name_of(name)} come to {amount_in_words(amount, plan)}."
    if thing.gives:
        gifts = [_some(name, count, plan) for name, count in thing.gives.items()]
        yield f"Comes with {listed(gifts, most=len(gifts))}."
    for change in thing.rolls:
        yield roll_change_line(change, plan)
    for other in thing.payments:
        how = f"{plan.name_of(other.cost)} can pay" if other.cost else "There need be no cost"
        what = listed([plan.name_of(tag) for tag in other.tags], "or")
        yield f"{how} for {what}{_only_with(other.when, plan)}."
    if thing.forbids:
        yield f"No {listed([plan.name_of(tag) for tag in thing.forbids], 'or')} action can be used."
    for action in thing.actions:
        yield action_line(action, plan)


def contents_line(item: CatalogueItem, plan: Plan) -> str:
    held = [_some(key, count, plan) for key, count in item.contents.items()]
    return f"It holds {listed(held, most=len(held))}."


def facts_line(thing: Thing) -> str:
    """Such as "Weight: 3 · Range: 60 ft"."""
    return " · ".join(_fact(name, fact) for name, fact in thing.facts.items())


def roll_change_line(change: RollChange, plan: Plan) -> str:
    """Such as "On attack rolls: +1d4."."""
    effects: list[str] = [change.edge] if change.edge else []
    if change.optional and not change.result:
        effects = ["the better of two throws, if you choose"]
    if change.bonus:
        effects.append(_signed(change.bonus, plan))
    if change.result:
        effects.append(f"{_signed(change.result, plan)} to the result{', if you choose' * change.optional}")
    if change.fails:
        effects.append("they always fail")
    if change.critical:
        effects.append(f"a critical from a natural {amount_in_words(change.critical, plan)}")
    if change.fumble:
        effects.append(f"a fumble up to a natural {amount_in_words(change.fumble, plan)}")
    if change.each_rank:
        effects.append(f"{_signed(change.each_rank, plan)} to the result for each rank paid")
    if change.reroll:
        effects.append(f"a die of {amount_in_words(change.reroll, plan)} or less is rerolled once")
    lowest = {
        "each die": change.lowest_face,
        "each die of the result": change.lowest_result_face,
        "the total": change.lowest_total,
    }
    for what, least in lowest.items():
        if least:
            effects.append(f"{what} is at least {amount_in_words(least, plan)}")
    rolls = listed(["its own" if tag == ITSELF else plan.name_of(tag) for tag in change.tags])
    only = f" ({formula_in_words(change.only, plan)})" if change.only else ""
    return f"On {rolls} rolls{only}: {listed(effects)}{_only_with(change.when, plan)}."


def action_line(action: Action, plan: Plan) -> str:
    """Such as "Action, Sword: roll 1d20 + Might; 1d8 damage."."""
    if action.each:  # its dice differ from thing to thing, and the sheet has them
        return sentence(f"Action, {action.name}: {action.description}")
    parts = []
    if rolled := action.roll or action.check:
        parts.append(f"roll {formula_in_words(rolled, plan)}")
    parts += [f"{each.name} {amount_in_words(each.formula, plan)}" for each in action.shows]
    if action.result:
        parts.append(f"{formula_in_words(action.result, plan)} {action.effect or 'as its result'}")
    if action.cost:
        parts.append(f"uses {listed([_some(name, count, plan) for name, count in action.cost.items()])}")
    if action.rank != 1:
        parts.append(f"needs rank {amount_in_words(action.rank, plan)} or higher")
    if action.higher:
        parts.append(f"{_signed(action.higher, plan)} for each higher rank")
    if action.restores:
        parts.append(f"restores {listed([_restored(*each, plan) for each in action.restores.items()])}")
    if action.starts:
        parts.append(f"starts {plan.name_of(action.starts)}")
    if action.grants:
        parts.append(f"its targets can take {plan.name_of(action.grants)}")
    if action.times != 1:
        parts.append(f"rolled as many times as {amount_in_words(action.times, plan)}")
    if action.targets not in (None, ANY, 1):
        parts.append(f"reaches up to {amount_in_words(action.targets, plan)}")
    head = f"Action, {action.name}{_only_with(action.when, plan)}"
    line = f"{head}: {'; '.join(parts)}." if parts else f"{head}."
    texts = action_texts(action)
    return " ".join([line, *(sentence(text) for text in texts if text)])


def _signed(dice: str, plan: Plan) -> str:
    return ("" if dice[0] in "+-" else "+") + formula_in_words(dice, plan)


def action_texts(action: Action) -> list[str]:
    """Its description, which may be blank, and what each outcome means."""
    return [action.description, *(_fact(name, text) for name, text in action.outcomes.items())]


def _fact(name: str, fact: int | str) -> str:
    if isinstance(fact, bool):
        fact = "yes" if fact else "no"
    return f"{name.replace('_', ' ').capitalize()}: {f'{fact:,}' if isinstance(fact, int) else fact}"


def _some(name: str, count: int | str, plan: Plan) -> str:
    if count == 1:
        return plan.name_of(name)
    return f"{plan.name_of(name)} × {amount_in_words(count, plan)}"


def _restored(counter: str, amount: int | str, plan: Plan) -> str:
    if amount in (ALL, RESULT):
        return f"{'all' if amount == ALL else 'that many'} {plan.name_of(counter)}"
    return _some(counter, amount, plan)


def _only_with(when: str | None, plan: Plan) -> str:
    return f" (only with: {condition_in_words(when, plan)})" if when else ""
