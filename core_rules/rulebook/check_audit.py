"""Mistakes in a game's checks."""

from collections.abc import Iterator

from core_rules import limits
from core_rules.character.build import step_of_own_key
from core_rules.engine.game import Game
from core_rules.errors import Refusal
from core_rules.formulas.formula import parse
from core_rules.rulebook.formula_audit import FormulaAudit
from core_rules.rulebook.mistakes import Mistake, repeated, unknown
from core_rules.schema.checks import ROLL_WORDS, Check, Typed
from core_rules.text.phrases import listed, quoted

_KINDS_WITH = {
    "modifier": ("sum",),
    "when_empty": ("pool", "highest"),
    "at_or_under": ("pool", "sum"),
    "at_or_over": ("pool",),
}


def check_mistakes(game: Game) -> Iterator[Mistake]:
    """The formulas that read a sheet are audited with all others."""
    yield from repeated("checks", [check.id for check in game.checks])
    yield from repeated("checks.stats", [key for each in game.checks for key in game.expand(each.stats)])
    for check in game.checks:
        wrong_outcomes = list(_outcomes(check))
        found = [*_stats(game, check), *_keys(check), *_targets(check), *wrong_outcomes]
        if not wrong_outcomes:
            found += _difficulty(check)
        for key, text in found:
            yield Mistake(f"checks.{check.id}.{key}", text)


def unrollable_pools(game: Game) -> Iterator[Mistake]:
    """Pools that cannot always be rolled as the file says. A stored version may have one."""
    pools = [check for check in game.checks if check.kind != "sum"]
    spans = FormulaAudit(game).spans if pools else {}
    for check in pools:
        place = f"checks.{check.id}"
        highest = [spans[key][1] for key in game.expand(check.stats) if key in spans]
        if check.dice.startswith("(score)d") and not check.derived and max(highest, default=0) > limits.DICE:
            yield Mistake(
                f"{place}.stats", f"a pool holds at most {limits.DICE} dice. Lower the highest score."
            )
        sides = check.die_size if check.at_or_under is Typed.SKILL else None
        if sides and check.typical and not 1 <= check.typical.skill <= sides:
            yield Mistake(f"{place}.typical", f"needs a skill of 1 to {sides}.")


def _listed_keys(game: Game, ids: tuple[str, ...]) -> list[str]:
    return [key for key in game.expand(ids) if step_of_own_key(key) is None]


def _stats(game: Game, check: Check) -> Iterator[Mistake]:
    if dice := [each for each in check.stats if each in game.derived_dice]:
        yield Mistake("stats", f"{quoted(dice[0])} is dice, and needs no check. A check's dice can name it.")
        return
    if strangers := unknown("stats", _listed_keys(game, check.stats), game.names):
        yield from strangers
        return
    keys = game.expand(check.stats)
    if check.derived:
        covered = {each.id: set(game.expand(each.each)) for each in game.derived if each.each}
        if check.derived not in covered:
            yield Mistake("derived", f"{quoted(check.derived)} is not the id of a derived stat with each.")
        elif lacking := [key for key in keys if key not in covered[check.derived]]:
            yield Mistake("derived", f"it is not worked out for {listed(lacking)}. Add that to its each.")


def _keys(check: Check) -> Iterator[Mistake]:
    for key, kinds in _KINDS_WITH.items():
        if check.kind not in kinds and getattr(check, key) != Check.model_fields[key].default:
            text = f"only a {listed(kinds, 'or')} has this key."
            if key == "at_or_over" and check.kind == "sum":
                text += " The total that a sum must reach is its difficulty."
            yield Mistake(key, text)


def _die_size(check: Check) -> int | None:
    try:
        return check.die_size
    except Refusal:  # the audit of dice says why
        return None


def _targets(check: Check) -> Iterator[Mistake]:
    sides = _die_size(check)
    if check.kind == "pool" and check.at_or_under is not None and check.at_or_over is not None:
        yield Mistake("at_or_over", "a pool needs either this key or at_or_under, and not both.")
    for key, typed in (("at_or_under", Typed.SKILL), ("at_or_over", Typed.DIFFICULTY)):
        target = getattr(check, key)
        if isinstance(target, Typed) and target is not typed:
            yield Mistake(key, f'takes "{typed}", and not "{target}".')
        if check.kind == "pool" and isinstance(target, int) and sides and not 1 <= target <= sides:
            yield Mistake(key, f"a d{sides} has no face {target}.")


def _outcomes(check: Check) -> Iterator[Mistake]:
    for position, outcome in enumerate(check.outcomes, 1):
        place, is_last = f"outcomes.#{position}.when", position == len(check.outcomes)
        if outcome.when is None and not is_last:
            yield Mistake(
                place, "is missing, so no later outcome could happen. Add it, or put this one last."
            )
        if outcome.when is not None and is_last:
            yield Mistake(place, "the last outcome is for every other roll, so it has no when.")
        if outcome.when is not None:
            yield from _roll_formula(check, place, outcome.when)
    if check.degree:
        yield from _roll_formula(check, "degree.formula", check.degree.formula)


def _roll_formula(check: Check, place: str, text: str) -> Iterator[Mistake]:
    try:
        formula = parse(text)
    except Refusal as refusal:
        yield Mistake(place, str(refusal))
        return
    yield from unknown(place, formula.names, ROLL_WORDS)
    if formula.tables or formula.totals:
        yield Mistake(place, f"it can read only {listed(ROLL_WORDS)}.")
    if "top_faces" in formula.names and check.kind == "sum":
        yield Mistake(place, "a sum has no top_faces. Use natural, which is its dice alone.")


def _difficulty(check: Check) -> Iterator[Mistake]:
    for key in ("difficulty", "max_difficulty", "typical"):
        if getattr(check, key) is not None and not check.takes_difficulty:
            yield Mistake(key, "this check has no Difficulty: it rolls under, or no outcome reads margin.")
    highest = _die_size(check) if check.at_or_over is Typed.DIFFICULTY else check.max_difficulty
    given = {"difficulty": check.difficulty, "typical": check.typical.difficulty if check.typical else None}
    for key, difficulty in given.items():
        if isinstance(highest, int) and difficulty is not None and not 1 <= difficulty <= highest:
            yield Mistake(key, f"a Difficulty is 1 to {highest} in this check.")
