"""What an option gives, and what it asks for."""

from core_rules.creation.scoring import premade_start
from core_rules.game.definition import Game
from core_rules.model.build import Build
from core_rules.model.numbers import budget_key
from core_rules.rulebook.topics.prices import working_discounts
from core_rules.steps.choice import ChoiceStep, Option
from core_rules.steps.terms_in_words import additions, requirement_lines
from core_rules.text.wording import amount_of, counted, listed, sentence

_MOST_MARKED = 40


def option_perks(game: Game, option: Option) -> list[str]:
    """What an option gives besides pre-made scores and tags."""
    perks = []
    for target, budget in option.budgets.items():
        pool = game.plan.pools[budget_key(target)]
        size = pool.points(budget) if isinstance(budget, int) else game.plan.in_words(budget)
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
    if perks := option_perks(game, option):
        lines.append(f"Gives {listed(perks)}.")
    for tag, ids in option.marks.items():
        names = [game.plan.name_of(each) for each in ids]
        lines.append(f"{tag.replace('_', ' ').capitalize()}: {listed(names, most=_MOST_MARKED)}.")
    lines += requirement_lines(option.requires, game.plan)
    if option.scores and premade_start(game, option, Build({step.id: option.id}, game.start_scores())):
        scores = [f"{_stat_name(game, key)} {score}" for key, score in option.scores.items()]
        lines.append(f"Pre-made scores: {', '.join(scores)}.")
    return lines or [f"A choice of {step.name}."]


def _stat_name(game: Game, key: str) -> str:
    step = game.step_of.get(key)
    return step.stat_of[key].name if step else key
