"""A player's own counters, actions and bonuses, as the things and counters that a game file would give."""

from core_rules import limits
from core_rules.character.build import listed_key
from core_rules.character.own_things import OwnAction, OwnBonus, OwnCounter
from core_rules.engine import counters
from core_rules.engine.counters import CounterState
from core_rules.engine.evaluation import Evaluation
from core_rules.engine.game import Game
from core_rules.engine.numbers import Number, Role, with_thing
from core_rules.schema.counters import EMPTY, FULL, Counter
from core_rules.schema.extras import LEVEL
from core_rules.schema.rests import ALL
from core_rules.schema.things import ANY, Action, RollChange, Thing
from core_rules.text.cleaning import name_key

OWN = "own"
ATTACK = "attack"
"""The tag of an own action that makes a check and does damage."""
ALL_ROLLS = "*"


def marked(name: str) -> str:
    """A name where it stands among the game's, as in Explain."""
    return f"{name} ({OWN})"


def own_numbers(game: Game, without_them: Evaluation) -> list[Number]:
    """One thing for each bonus that is on, and one that offers the actions.

    A bonus reads the numbers as they are with no own bonus, so none can form a circle.
    """
    own = without_them.progress.own_things
    things = [_of_bonus(game, without_them, bonus) for bonus in own.bonuses if not bonus.is_off]
    if own.actions:
        actions = tuple(_action(game, each) for each in own.actions)
        things.append(Thing.model_construct(id=OWN, name=OWN, actions=actions))
    return [with_thing(Number(f"{OWN}:{each.id}", each.name, Role.OWN), each) for each in things]


def own_counters(evaluation: Evaluation, of_the_game: list[CounterState]) -> list[CounterState]:
    """One whose name the game has since given to a counter is marked, so that either can be named."""
    found, names_taken = [], [counter.name for counter in of_the_game]
    # One that absorbs stands before the counter that damage goes to.
    hurt = [each.key for each in of_the_game if each.definition.damage and not each.definition.absorbs]
    hurt += [own.id for own in evaluation.progress.own_things.counters if own.damage in ("lowers", "fills")]
    for own in evaluation.progress.own_things.counters:
        name = marked(own.name) if name_key(own.name) in map(name_key, names_taken) else own.name
        if counter := counters.of(evaluation, _counter(evaluation, own, name, next(iter(hurt), None))):
            found.append(counter)
    return found


def amount_of(evaluation: Evaluation, formula: str) -> int:
    """No audit has bounded a player's formula, so its result is."""
    return min(max(evaluation.amount(formula), -limits.OWN_AMOUNT), limits.OWN_AMOUNT)


def takes_a_bonus(game: Game, key: str) -> bool:
    """Pools, gear and the level are not a player's to raise, and an entry without levels has no number."""
    number = game.plan.numbers.get(listed_key(key))
    if number is None or number.is_gear or key == LEVEL:
        return False
    if number.role is Role.SCORE:
        return not (number.is_entry and set(number.highest) == {1})
    return number.role is Role.DERIVED


def keys_meant(game: Game, key: str) -> list[str]:
    """A derived stat with `each`, such as Save, stands for all of its numbers."""
    if key == ALL_ROLLS:
        return [ATTACK, *(check.id for check in game.checks), *game.keys_with_dice]
    for derived in game.derived:
        if derived.each and derived.id == key:
            return [derived.key_for(stat) for stat in game.expand(derived.each)]
    return [key]


def _of_bonus(game: Game, evaluation: Evaluation, bonus: OwnBonus) -> Thing:
    keys = [key for each in bonus.numbers for key in keys_meant(game, each) if takes_a_bonus(game, key)]
    adds: dict[str, int | str] = dict.fromkeys(keys, amount_of(evaluation, bonus.amount)) if keys else {}
    tags = tuple(key for each in bonus.rolls for key in keys_meant(game, each))
    change = RollChange.model_construct(tags=tags, bonus=bonus.amount or None, edge=bonus.edge)
    return Thing.model_construct(
        id=bonus.id, name=marked(bonus.name), description=bonus.note, adds=adds, rolls=(change,) * bool(tags)
    )


def _action(game: Game, own: OwnAction) -> Action:
    is_an_attack = (own.roll or own.check) and own.effect == "damage"
    return Action.model_construct(
        name=own.name,
        description=own.note,
        tags=(own.id, ATTACK) if is_an_attack else (own.id,),
        check=own.check or None,
        roll=own.roll or None,
        result=own.result or None,
        effect=own.effect,
        # The form has no box for it, so only a potion is held to one.
        targets=1 if own.effect == "healing" and own.paid_with in game.gear_names else ANY,
        cost={own.paid_with: own.cost} if own.paid_with else {},
    )


def _counter(evaluation: Evaluation, own: OwnCounter, name: str, hurt: str | None) -> Counter:
    return Counter.model_construct(
        id=own.id,
        name=name,
        description=own.note,
        max=amount_of(evaluation, own.max) if own.max else None,
        start=FULL if own.max and own.damage != "fills" else EMPTY,
        damage="lowers" if own.damage == "absorbs" else own.damage,
        absorbs=hurt if own.damage == "absorbs" else None,
        on_rest=dict.fromkeys(own.rests, ALL),
    )
