"""What an option gives, and what it asks for."""

from core_rules.character.build import Build
from core_rules.engine.game import Game
from core_rules.engine.numbers import budget_key
from core_rules.engine.premade import premade_start
from core_rules.engine.steps.choice import ChoiceStep
from core_rules.schema.steps import Option
from core_rules.text.phrases import amount_of, counted, listed, sentence
from core_rules.wording.numbers import formula_in_words, points_of
from core_rules.wording.scaffolding import (
    is_described,
    is_scaffolding,
    shown_names,
)
from core_rules.wording.terms import additions, requirement_lines
from core_rules.wording.topics.prices import working_discounts
from core_rules.wording.topics.things import effect_lines

_MOST_MARKED = 40


def option_perks(game: Game, option: Option) -> list[str]:
    """What an option gives besides pre-made scores and tags."""
    perks = []
    for target, budget in option.budgets.items():
        pool = game.plan.pools[budget_key(target)]
        size = points_of(pool, budget) if isinstance(budget, int) else formula_in_words(budget, game.plan)
        perks.append(f"{size} for {pool.name}")
    perks += [counted(count, "free Scale-up") for count in option.free_scale_ups.values() if count]
    perks += additions(option.adds, game.plan)
    for key, price in working_discounts(game, option).items():
        perks.append(f"{game.names[key]} for {amount_of(price, game.xp_name)}")
    return perks


def option_lines(game: Game, step: ChoiceStep, option: Option) -> list[str]:
    """The topic of one option."""
    if not option.allowed:
        return ["Not allowed at this table."]
    lines = [sentence(option.description)] if option.description else []
    if is_described(game, option.description):
        lines += filter(None, [*effect_lines(game, option), _gifts_line(game, option)])
    else:
        if perks := option_perks(game, option):
            lines.append(f"Gives {listed(perks)}.")
        lines += effect_lines(game, option)
    for tag, ids in option.marks.items():
        names = [game.plan.name_of(each) for each in ids]
        lines.append(f"{tag.replace('_', ' ').capitalize()}: {listed(names, most=_MOST_MARKED)}.")
    lines += requirement_lines(option.requires, game.plan)
    if option.scores and premade_start(game, option, Build({step.id: option.id})):
        scores = [f"{_stat_name(game, key)} {score}" for key, score in option.scores.items()]
        lines.append(f"Pre-made scores: {', '.join(scores)}.")
    return lines or [f"A choice of {step.name}."]


def _gifts_line(game: Game, option: Option) -> str:
    """What an option gives outright. Its description tells the rest."""
    gifts = []
    for name, amount in option.adds.items():
        target = game.plan.numbers.get(game.plan.target_of(name))
        if target and isinstance(amount, int) and not is_scaffolding(game, name):
            is_taken = target.is_entry and amount == 1
            gifts += [target.name] if is_taken else additions({name: amount}, game.plan)
    gifts += shown_names(game, [key for key, count in option.gives.items() if count == 1])
    return f"Gives {listed(gifts, most=len(gifts))}." if gifts else ""


def _stat_name(game: Game, key: str) -> str:
    step = game.step_of.get(key)
    return step.stat_of[key].name if step else key
