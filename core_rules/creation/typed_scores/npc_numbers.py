"""The derived stats in an NPC's stat block. They are taken as they stand, where a player's must add up."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from core_rules import limits
from core_rules.character.build import Build
from core_rules.creation.typed_scores.reading import Reading
from core_rules.creation.typed_scores.tokens import Role as TokenRole
from core_rules.creation.typed_scores.vocabulary import Kind
from core_rules.engine.evaluation import Evaluation
from core_rules.engine.game import Game
from core_rules.engine.numbers import Role
from core_rules.errors import Refusal
from core_rules.text.cleaning import name_key, snake_case
from core_rules.text.names import matches

# A name counts where no word runs into it, so "passive Perception 9" and "its speed 0" are only prose.
_FIELD = re.compile(
    r"(?<![^\W\d_])(?<![^\W\d_][ '’-])(?P<name>[^\W\d_]++(?:[ '’-][^\W\d_]++){0,7}?)[*_:=|\s]{0,8}+"
    r"(?:(?P<auto>auto\b)|(?P<sign>[-+−–])?(?P<digits>\d{1,3}(?:,\d{3})+(?!\d)|\d+)"
    r"(?![\dd]|[.,/]\d)(?: ?\([^()\n]*\)| ?(?:ft|feet)\b\.?)?)",
    re.IGNORECASE,
)
_MOST_DIGITS = 13

Numbers = dict[str, int | None]
"""By key. None stands for "auto", which hands a number back to its formula."""


def take_numbers(game: Game, typed: str) -> tuple[Numbers, str]:
    """The numbers, and the text without them. Of two, the first counts."""
    plain, signed = _keys_by_spelling(game)
    numbers: Numbers = {}

    def take(found: re.Match[str]) -> str:
        name, start = name_key(found["name"]), typed[: found.start()].rpartition("\n")[2]
        key = plain.get(name)
        if key is None and (found["sign"] or found["auto"]):
            key = signed.get(name) or _under_a_heading(game, f"{start} {name}")
        # The last name of a header row is not what the first number below it is for.
        is_a_header = "\n" in found[0] and re.search(r"\w", start)
        if key is None or key in numbers or is_a_header:
            return found[0]
        numbers[key] = None if found["auto"] else _number(game.names[key], found)
        return "\n" * found[0].count("\n")

    lines = _FIELD.sub(take, typed).split("\n")
    rest = [line.lstrip(",;") if re.search(r"\w", line) else "" for line in lines]
    return numbers, "\n".join(rest)


def with_numbers(evaluation_of: Callable[[Build], Evaluation], build: Build, typed: Numbers) -> Build:
    """The build whose sheet shows these numbers. One that its formula gives anyway goes on following that."""
    kept = {key: value for key, value in build.numbers.items() if key not in typed}
    wanted = {key: value for key, value in typed.items() if value is not None}
    evaluation = evaluation_of(replace(build, numbers=kept | wanted))
    for key, value in wanted.items():
        number, progress = evaluation.number(key), evaluation.progress
        if (end := number.within_range(value)) != value:
            raise Refusal(f"{number.name} cannot be {value:,}: it goes no further than {end:,}.")
        base = value - evaluation.added(key) - progress.bought.get(key, 0) - progress.adjusted.get(key, 0)
        is_had = evaluation.in_use(number.step_id) and evaluation.holds(number.when, number.subject)
        if not is_had or base != evaluation.plan.formula(str(number.base)).result(
            evaluation.scope_of(number)
        ):
            kept[key] = base
    return replace(build, numbers=kept)


def beside_scores(game: Game, reading: Reading) -> Numbers:
    """The save of "Dex 14 +2 +5": a stat's one derived stat with `each`."""
    numbers: Numbers = {}
    for term, pairs in reading.pairs.items():
        keys = [
            each.key_for(term.id)
            for each in game.derived
            if each.signed and term.id in game.expand(each.each)
        ]
        for pair in pairs if term.kind is Kind.STAT and len(keys) == 1 else ():
            last = pair.numbers[-1]
            if last.signed and last.role is TokenRole.UNCHECKED and abs(last.parts[0]) <= limits.OWN_AMOUNT:
                numbers[keys[0]], last.role = last.parts[0], None
                reading.accept(pair)
    return numbers


def _under_a_heading(game: Game, line: str) -> str | None:
    """In "Saving Throws Dex +5, Con", the first word says Save and the last says whose."""
    words = snake_case(line).split("_")
    for derived in game.derived:
        if derived.each and words[0].startswith(snake_case(derived.name).removesuffix("e")):
            stats = {key: [game.names[key]] for key in game.expand(derived.each) if key in game.names}
            if len(found := matches(words[-1], stats)) == 1 and derived.key_for(found[0]) in game.names:
                return derived.key_for(found[0])
    return None


def _number(name: str, found: re.Match[str]) -> int:
    size = int(found["digits"][:_MOST_DIGITS].replace(",", ""))
    if size > limits.OWN_AMOUNT:
        raise Refusal(f"{name} can be set to at most {limits.OWN_AMOUNT:,}.")
    return size if found["sign"] in (None, "+") else -size


def _keys_by_spelling(game: Game) -> tuple[dict[str, str], dict[str, str]]:
    """Those that take any number, and those that take a signed one: "Stealth +6" is Stealth Modifier."""
    derived = [game.plan.numbers[key] for key in game.names if game.plan.numbers[key].role is Role.DERIVED]
    plain = {name_key(number.name): number.key for number in derived}
    stats = {
        name_key(name) for key, name in game.names.items() if key in game.step_of and not game.is_entry(key)
    }
    for key, shorts in game.short_names.items():
        for short in map(name_key, shorts):
            if short and not any(name.startswith(short) for name in stats):
                plain.setdefault(short, key)
    return {name: key for name, key in plain.items() if name not in stats}, dict(_rolled_entries(game))


def _rolled_entries(game: Game) -> Iterator[tuple[str, str]]:
    derived = {each.id: each for each in game.derived}
    for key, check in game.check_of.items():
        if check.derived in derived and derived[check.derived].key_for(key) in game.names:
            # The first of a line follows the step's name, as in "Skills Stealth +6".
            for spelling in (game.names[key], f"{game.step_of[key].name} {game.names[key]}"):
                yield name_key(spelling), derived[check.derived].key_for(key)
