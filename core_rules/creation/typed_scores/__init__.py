"""Reading the scores that a player types or pastes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from core_rules import limits
from core_rules.creation.builds import allowance
from core_rules.errors import Refusal
from core_rules.game.definition import Game
from core_rules.model.build import Build
from core_rules.model.fields import Stat
from core_rules.play.sheet import Sheet
from core_rules.steps.point_buy import PointBuyStep
from core_rules.steps.scaled import Group, ScaledStep, scale_key
from core_rules.steps.scored import ScoredStep
from core_rules.text.cleaning import fold
from core_rules.text.names import matches, suggestion, within
from core_rules.text.wording import listed, quoted

Numbers = tuple[int, ...]

_DASHES = str.maketrans("−–—‐⁄\\", "----//")
_WORDS = r"[^\W\d_]+(?:[ '_-][^\W\d_]+)*"
_NUMBER = r"(?:[+-] ?)?\d+(?:\.\d+)?(?: ?/ ?[+-]?\d+(?:\.\d+)?)*"
_FILLER = "(?:and|then|is|at|to|of)"
_BULLET = r"(?:^|(?<=; ))(?:\d+[.)] (?!;)|[-+] (?![\d;]))"
_NO_NAME = re.compile(r"[\d -@\[-`{-~]*")  # digits and punctuation alone
_MOST_PROBLEMS = 20


@dataclass(frozen=True)
class TypedScores:
    """What came of some typed text."""

    build: Build
    passed_over: tuple[str, ...] = ()
    """The lines that were not read, in order, as plain text of at most 70 characters each."""


def type_scores(game: Game, step: ScoredStep, build: Build, typed: str) -> TypedScores:
    """The build with the typed scores. Like any draft it may be over budget; other mistakes are refused."""
    within(typed, limits.TYPED_SCORES, "Typed scores")
    computed: list[Stat] = [*game.groups, *game.derived]
    problems: list[str] = []
    given: dict[Stat, Numbers] = {}
    for name, numbers in _pairs(step, _without_headings(game, step, list(_tokens(step, computed, typed)))):
        if len(problems) >= _MOST_PROBLEMS:
            break
        try:
            stat = name if isinstance(name, Stat) else _stat_called(name, game, step, computed)
            if given.setdefault(stat, numbers) != numbers:
                raise Refusal(f"{stat.name} is there twice, with different numbers. Keep one.")
        except Refusal as refusal:
            problems += refusal.reasons
    scores = dict(build.scores)
    for stat in [stat for stat in step.all_stats if stat in given]:
        try:
            scores |= step.read(stat, given[stat])
            problems += step.out_of_reach(stat, scores, allowance(game, step, build))
        except Refusal as refusal:
            problems += refusal.reasons
    result = replace(build, scores=scores)
    if claimed := [stat for stat in computed if stat in given]:
        values = Sheet(game, result).values
        problems += [p for stat in claimed if (p := _disagreement(stat, given[stat], values))]
    if problems:
        raise Refusal(*problems)
    return TypedScores(result)


def example(step: ScoredStep) -> str:
    scores = step.start_scores()
    if isinstance(step, PointBuyStep):
        scores = dict.fromkeys(scores, (step.min + step.max) // 2)
    return ", ".join(f"{stat.name} {step.show(stat.id, scores)}" for stat in step.all_stats[:2])


def _tokens(step: ScoredStep, computed: list[Stat], typed: str) -> Iterator[str | Numbers]:
    """Names and numbers in order. Whole names are tried first, since they may hold digits or signs."""
    stats = [*step.all_stats, *computed]
    known = {fold(name).translate(_DASHES): fold(name) for stat in stats for name in (stat.id, stat.name)}
    names = [n for n in sorted(known, key=len, reverse=True) if not _NO_NAME.fullmatch(n)]
    whole_name = "|".join(re.escape(n) + (r"(?!\d)" if n[-1].isdigit() else "") for n in names) or "(?!)"
    text = fold(" ; ".join(re.split(r"[\n\r\t]", typed))).translate(_DASHES)
    pattern = rf"({whole_name})(?![^\W\d_])|{_BULLET}|{_FILLER}(?![^\W\d_]|')|({_WORDS})|({_NUMBER})"
    spellings = {stat: stat.spellings for stat in stats}
    for token in re.finditer(pattern, text):
        if token[1]:
            yield known[token[1]]
        elif token[2]:
            words = re.sub(rf"(?: {_FILLER})+$", "", token[2])
            # A table's header row: "Apt Cha Dex".
            is_row = " " in words and not matches(words, spellings)
            is_row = is_row and all(matches(word, spellings) for word in words.split())
            yield from words.split() if is_row else [words]
        elif token[3]:
            yield _numbers(token[3], text[: token.start()][-4:], step)


def _numbers(text: str, before: str, step: ScoredStep) -> Numbers:
    signed = step.play_span(step.all_stats[0].id)[0] < 0
    if "." in text or re.search(r"(?<![^\W_])(?<!\.)\.$", before):
        raise Refusal(f"{quoted(text)} is not a whole number. Put a space or comma between scores.")
    if re.search(r"\d{8}", text):
        raise Refusal(f"{quoted(text)} is too large for a score. Put a space or comma between scores.")
    if isinstance(step, ScaledStep) and before.rstrip().endswith("/"):
        raise Refusal(f"{quoted('/' + text)} has no Aptitude before it. Write them like {example(step)}.")
    # "Str - 6" and "7-6-6" use the dash to separate, unless the game has negative scores.
    last = before[-1:]
    if text.startswith("- ") or (text[0] == "-" and (last.isdigit() or (last.isalpha() and not signed))):
        if signed:
            raise Refusal(f"{quoted(text)} could be a negative score or a dash. Write it like -1 or : 1.")
        text = text[1:]
    if (text[0] == "+" and not signed) or re.search(r"[+-]= ?$", before):
        raise Refusal(f"{quoted(text)} could be a score or a change. Type the score that you want.")
    return tuple(int(part.replace(" ", "")) for part in text.split("/"))


def _without_headings(game: Game, step: ScoredStep, tokens: list[str | Numbers]) -> list[str | Numbers]:
    """Pasted text may carry the step's name on top, or a Group's name before its stats."""
    groups = {fold(group.name) for group in game.groups}
    if tokens[:1] == [fold(step.name)] and not matches(step.name, {s: s.spellings for s in step.all_stats}):
        tokens = tokens[1:]
    if re.fullmatch("(n9)+|(9n)+|n+9+", _kinds(tokens)) and 2 * _kinds(tokens).count("n") == len(tokens):
        return tokens
    return [
        token
        for token, following in pairwise([*tokens, ()])
        if not (token in groups and isinstance(following, str))
    ]


def _kinds(tokens: list[str | Numbers]) -> str:
    return "".join("n" if isinstance(token, str) else "9" for token in tokens)


def _pairs(step: ScoredStep, tokens: list[str | Numbers]) -> list[tuple[str | Stat, Numbers]]:
    names = [token for token in tokens if isinstance(token, str)]
    numbers = [token for token in tokens if not isinstance(token, str)]
    if not numbers:
        raise Refusal(f"There are no scores in that. Write them like {example(step)}.")
    if not names:
        if not isinstance(step, ScaledStep) and len(numbers) == 1:
            numbers = [(number,) for number in numbers[0]]  # 7/6/6/5/5/4
        if len(numbers) != len(step.all_stats):
            order = listed([stat.name for stat in step.all_stats])
            raise Refusal(
                f"That is {len(numbers)} of the {len(step.all_stats)} scores. Give one each for {order}, "
                f"or name the ones that you mean: {example(step)}."
            )
        return list(zip(step.all_stats, numbers, strict=True))
    kinds = _kinds(tokens)
    if not re.fullmatch("(n9)+|(9n)+|n+9+", kinds) or len(names) != len(numbers):
        clash = re.search("nn|n$|(?<=9)9", kinds) or re.search("9", kinds)
        odd = tokens[clash.start() if clash else 0]
        if isinstance(odd, str):
            raise Refusal(f"{quoted(odd)} has no score beside it. Write them like {example(step)}.")
        raise Refusal(
            f"{quoted('/'.join(map(str, odd)))} has no name beside it. Write them like {example(step)}."
        )
    return list(zip(names, numbers, strict=True))


def _stat_called(name: str, game: Game, step: ScoredStep, computed: list[Stat]) -> Stat:
    """An exact name wins; an abbreviation means a stat that can be bought before one that cannot."""
    elsewhere = [stat for other in game.scored_steps if other.id != step.id for stat in other.all_stats]
    everything = [*step.all_stats, *computed, *elsewhere]
    found = [stat for stat in everything if name == fold(stat.name)]
    found = found or [stat for stat in everything if name == stat.id]
    for stats in (step.all_stats, computed, elsewhere):
        found = found or matches(name, {stat: stat.spellings for stat in stats})
    if found and found[0] in elsewhere:
        raise Refusal(f"{found[0].name} is set in the {game.step_of[found[0].id].name} step, not here.")
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(
            f"{quoted(name)} could be {listed([stat.name for stat in found], 'or')}. Type more of it."
        )
    names = [stat.name for stat in step.all_stats]
    raise Refusal(f"{quoted(name)} is not one of the {step.name}. {suggestion(name, names)}")


def _disagreement(stat: Stat, numbers: Numbers, values: dict[str, int]) -> str | None:
    keys = [stat.id, scale_key(stat.id)] if isinstance(stat, Group) else [stat.id]
    actual = tuple(values[key] for key in keys)
    if numbers == actual[: len(numbers)]:
        return None
    comes_to = "/".join(map(str, actual))
    if isinstance(stat, Group):
        return stat.never_bought(comes_to)
    return f"{stat.name} is worked out from the other scores, here {comes_to}, so it cannot be typed."
