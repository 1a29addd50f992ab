"""What players are not told, in a game whose descriptions say it all: one with `facts` under [sheet]."""

from collections.abc import Iterable

from core_rules.engine.game import Game
from core_rules.schema.extras import LEVEL
from core_rules.schema.things import Thing


def trusts_descriptions(game: Game) -> bool:
    return bool(game.definition.sheet.facts)


def is_described(game: Game, description: str) -> bool:
    """Whether a description takes the place of the lines that would be worked out from formulas."""
    return bool(description) and trusts_descriptions(game)


def is_scaffolding(game: Game, name: str) -> bool:
    """Whether the number, step or tag is only there for formulas to read."""
    plan = game.plan
    number = plan.numbers.get(plan.aliases.get(name, name))
    names = {name, *(number.tags if number else ())}
    return trusts_descriptions(game) and not names.isdisjoint(game.definition.sheet.hide)


def is_unfamiliar(game: Game, name: str) -> bool:
    """Whether players would not know a name. They know a class's level, even where no sheet shows it."""
    return is_scaffolding(game, name) and not name.endswith(f"_{LEVEL}")


def shown_names(game: Game, keys: Iterable[str]) -> list[str]:
    """The names of those that are not scaffolding, each once."""
    return list(dict.fromkeys(game.plan.name_of(key) for key in keys if not is_scaffolding(game, key)))


def can_be_told(game: Game, amount: int | str | None) -> bool:
    """Whether a formula is made of things that players know, such as scores and levels."""
    if not (isinstance(amount, str) and trusts_descriptions(game)):
        return True
    plan = game.plan
    formula = plan.formula(amount)
    for name in formula.names:
        if is_unfamiliar(game, name) or not (name in plan.numbers or name in plan.aliases):
            return False
    return not (formula.totals or "/" in amount or " if " in amount or amount in game.steps_by_id)


def shown_facts(game: Game, thing: Thing) -> Thing:
    """The thing with only its facts in words, and the numbers that the sheet shows too."""
    wanted = game.definition.sheet.facts
    facts = {name: fact for name, fact in thing.facts.items() if isinstance(fact, str) or name in wanted}
    return thing.model_copy(update={"facts": facts})
