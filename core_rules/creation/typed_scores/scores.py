"""Telling a stat's score from the other numbers beside it, which must agree with it."""

import re

from core_rules.creation.typed_scores.pairing import Pair, Unclear, alone
from core_rules.creation.typed_scores.tokens import A_CHANGE, Line, Role, Token
from core_rules.creation.typed_scores.vocabulary import Parts, Term, Vocabulary
from core_rules.text.phrases import listed, quoted

_MOST_NUMBERS = 6


def are_two_usual(pairs: list[Pair]) -> bool:
    """Whether two numbers beside a name are the parts of one score. A lone row shows that by its cells."""
    with_two = [pair.numbers for pair in pairs if _has_two_numbers(pair)]
    if len(pairs) == len(with_two) == 1:
        return with_two[0][-1].cell > with_two[0][0].cell
    return len(with_two) > 1


def _has_two_numbers(pair: Pair) -> bool:
    """Whether it is like "Strength 6 3", which may stand for 6/3."""
    return [len(number.parts) for number in pair.numbers if not number.is_drawn] == [1, 1]


def give_roles(pair: Pair, vocabulary: Vocabulary, two_are_usual: bool) -> None:
    """Give a pair's numbers the roles that the layout shows. Raises `Unclear` if it cannot be read."""
    (name, numbers), term = pair, pair.name.terms[0]
    if len(name.terms) > 1:
        options = listed([each.name for each in name.terms], "or")
        raise Unclear(name.line, f"{quoted(name.text)} could be {options}. Type more of it.")
    for token in (name, *numbers):
        if token.flaw:
            raise Unclear(token.line, token.flaw)
    if len(numbers) > _MOST_NUMBERS:
        raise alone(numbers[1], vocabulary)
    if not any(number.role for number in numbers):
        _apply_columns(pair, vocabulary)
    first, *others = [number for number in numbers if not number.is_drawn] or numbers
    if vocabulary.part_names and _has_two_numbers(pair):
        second = others[0]
        is_plain = not (second.role or second.signed or second.bracket) and first.role in (None, Role.SCORE)
        if is_plain and two_are_usual:
            second.role = Role.SECOND_PART
    if not name.is_stat or first.is_drawn or any(number.is_label for number in numbers):
        return
    if term.score_if_named is not None and first.bracket == "[":
        reason = "or its cost. Give its level, or only its name."
        raise Unclear(first.line, f"[{first.text}] could be the level of {term.name} {reason}")
    # A bare 4 could be d4 or the fourth score, and 1 could be A or the lowest letter.
    if first.text and first.parts[0] and any(re.search(r"^.$|\d", label) for label in vocabulary.labels):
        raise Unclear(first.line, f"Write {term.name} as {listed(list(vocabulary.labels), 'or')}.")
    # In a table of pairs, a row with one number may have lost either of its two.
    first, *others = [number for number in (first, *others) if number.role is not Role.UNCHECKED] or [first]
    is_half = vocabulary.part_names and not (others or first.role or first.parts[1:])
    if is_half and (two_are_usual or (first.line == name.line and first.cell > name.cell + 1)):
        parts = listed(vocabulary.part_names, "or")
        raise Unclear(first.line, f"{quoted(first.text)} could be the {parts} of {term.name}. Give both.")


def _apply_columns(pair: Pair, vocabulary: Vocabulary) -> None:
    numbers, columns = pair.numbers, list(pair.numbers[0].columns)
    if len(numbers[0].parts) == 2 and columns[:2] == [Role.SECOND_PART, Role.SCORE]:
        numbers[0].parts = numbers[0].parts[::-1]
        return
    if columns and len(numbers) == len(columns) + 1 and Role.SCORE not in columns and None not in columns:
        columns.insert(0, Role.SCORE)  # the score's column often has no heading
    while len(columns) > len(numbers) and columns[-1] is None:  # such as a column of notes
        columns.pop()
    if len(columns) != len(numbers):
        if columns[1:] and columns[0] in (Role.SECOND_PART, Role.UNCHECKED):
            raise Unclear(
                pair.name.line, f"The numbers of {pair.name.terms[0].name} do not fit the header row."
            )
        return
    if Role.SCORE in columns and numbers[columns.index(Role.SCORE)].signed and not vocabulary.signed:
        return  # it was a title, such as "Scores and modifiers", in no order
    for number, role in zip(numbers, columns, strict=True):
        number.role = role or (Role.UNCHECKED if Role.SCORE in columns else None)


def score_of(stat: Term, pairs: list[Pair], vocabulary: Vocabulary) -> Parts:
    """The one score that these pairs give a stat; empty if they give only saves. Raises `Unclear`."""
    numbers = [number for pair in pairs for number in pair.numbers]
    stated = [found for pair in pairs if (found := _likeliest_score(stat, pair.numbers, vocabulary))]
    if not stated:
        first = numbers[0]
        if all(number.role is Role.UNCHECKED and number.signed for number in numbers):
            return ()
        # A game may have no scores but its modifiers, and a negative score is refused for its range.
        is_the_score = first.role is Role.MODIFIER and vocabulary.signed and not vocabulary.modifiers(stat, 0)
        if len(numbers) == 1 and (is_the_score or (first.role is None and first.parts[0] < 0)):
            return first.parts
        if first.role is None:
            raise Unclear(first.line, f"{quoted(first.text)} {A_CHANGE}")
        raise alone(pairs[0].name, vocabulary)
    score = stated[0].parts
    for number in stated + [each for each in numbers if each.role is Role.SECOND_PART]:
        parts = (score[0], *number.parts) if number.role is Role.SECOND_PART else number.parts
        if any(old != new for old, new in zip(score, parts, strict=False)):
            raise Unclear(number.line, f"{stat.name} is there twice, with different numbers. Keep one.")
        score = max(score, parts, key=len)
    for pair in pairs:
        if odd := _disagreeing(stat, pair.numbers, score, vocabulary):
            reason = f"does not go with {stat.name} {'/'.join(map(str, score))}"
            if modifiers := vocabulary.modifiers(stat, score[0]):
                gives = listed([format(each, "+d" if odd.signed else "d") for each in modifiers], "or")
                raise Unclear(
                    odd.line, f"{quoted(odd.text)} {reason}, which gives {gives}. Correct one of them."
                )
            raise Unclear(odd.line, f"{quoted(odd.text)} has no name, and {reason}. {vocabulary.advice}")
        for extra in _beyond_the_modifiers(stat, pair.numbers, score, vocabulary):
            extra.role = Role.UNCHECKED
    return score


def _may_be_a_score(number: Token, vocabulary: Vocabulary) -> bool:
    return number.role in (None, Role.SCORE) and (vocabulary.signed or not number.signed)


def _likeliest_score(stat: Term, numbers: Line, vocabulary: Vocabulary) -> Token | None:
    """The number that the others agree with; failing that, one that is in range."""
    candidates = [number for number in numbers if _may_be_a_score(number, vocabulary)]
    candidates.sort(key=lambda n: (n.is_drawn, not vocabulary.lowest <= n.parts[0] <= vocabulary.highest))
    fitting = [each for each in candidates if not _disagreeing(stat, numbers, each.parts, vocabulary)]
    if len({each.parts for each in fitting}) > 1:
        options = listed([each.text for each in fitting], "or")
        raise Unclear(fitting[0].line, f"{stat.name} could be {options}. Keep only its score.")
    return next(iter(fitting + candidates), None)


def _disagreeing(stat: Term, numbers: Line, score: Parts, vocabulary: Vocabulary) -> Token | None:
    """The first number that is neither the score nor one of its modifiers."""
    modifiers = [(each,) for each in vocabulary.modifiers(stat, score[0])]
    extras = _beyond_the_modifiers(stat, numbers, score, vocabulary)
    for number in numbers:
        if number.role in (Role.UNCHECKED, Role.SECOND_PART) or number in extras:
            continue
        is_the_score = _may_be_a_score(number, vocabulary) and number.parts == score[: len(number.parts)]
        may_modify = not number.is_drawn and (number.role is not Role.SCORE or number.signed)
        if not is_the_score and not (may_modify and number.parts in modifiers):
            return number
    return None


def _beyond_the_modifiers(stat: Term, numbers: Line, score: Parts, vocabulary: Vocabulary) -> Line:
    """The saving throw of "STR 15 +2 +4": one more signed number after all that the game works out."""
    count = len(vocabulary.modifiers(stat, score[0]))
    signed = [number for number in numbers if number.signed and number.role is not Role.UNCHECKED]
    if not count or vocabulary.signed:
        return []
    return [number for number in signed[count : count + 1] if number.role is None]
