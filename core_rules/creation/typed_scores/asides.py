"""Lines that are more than names and numbers: a character's name, prose, a remark."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from core_rules.creation.typed_scores.model import Dots, Line, Name, Number, Token, Word, only
from core_rules.creation.typed_scores.step_rules import Given, Term
from core_rules.creation.typed_scores.words import HEDGES, OTHER_FACTS

_FEWEST_WORDS_OF_PROSE = 3


def stats_at_stake(tokens: Sequence[Token]) -> set[Term]:
    """The stats that these tokens may be trying to set, as against those that they only mention."""
    names = only(Name, tokens)
    if len(names) <= len(only(Word, tokens)):
        names = only(Name, tokens[:1])
        for pair in pairwise(tokens):
            if only(Number, pair):
                names += only(Name, pair)
    return {name.term for name in names if name.is_stat}


def is_prose(tokens: Sequence[Token]) -> bool:
    """Whether the tokens read as a sentence, more than as a list of scores."""
    words = [word.text.split() for word in only(Word, tokens)]
    if not words or words[0][0] in HEDGES:
        return False
    if tokens[-1].source.text.rstrip().endswith("."):
        return sum(map(len, words)) > 1
    return max(map(len, words)) >= _FEWEST_WORDS_OF_PROSE


def contradicts(tokens: Sequence[Token], given: Given) -> bool:
    """Whether a short line, such as "Strength 5 → 6" or "Strength 9 (raging)", gives another score."""
    if is_prose(tokens):
        return False
    for index, name in enumerate(tokens):
        if not isinstance(name, Name) or name.term not in given or only(Word, tokens[:index][-1:]):
            continue
        claimed = _number_claimed(tokens, index)
        if claimed and claimed.parts != given[name.term][: len(claimed.parts)]:
            return True
    return False


def _number_claimed(tokens: Sequence[Token], index: int) -> Number | None:
    """The plain number after a name or, if an arrow follows that, the one that it points to."""
    claimed = None
    for token in tokens[index + 1 : index + 3]:
        if not isinstance(token, Number) or isinstance(token, Dots):
            break
        if claimed is None or "→" in token.before or ">" in token.before:
            claimed = token
    if claimed is None or claimed.role or claimed.text.startswith("+"):
        return None
    return claimed


def without_remarks(line: Line) -> tuple[Line, bool] | None:
    """The line less its unknown words and their numbers, and whether it lost more than a remark.

    None if they are too close to a score to be left out safely.
    """
    tokens = line.tokens
    stats = [index for index, token in enumerate(tokens) if isinstance(token, Name) and token.is_stat]
    if not stats:
        return None
    kept: list[Token] = []
    lost_more = dropping = False
    for index, token in enumerate(tokens):
        if isinstance(token, Word):
            if HEDGES.intersection(token.text.split()) and token.text not in OTHER_FACTS:
                return None
            if _is_in_brackets_with_a_number(tokens, index):
                return None
            if not _stands_apart(tokens, index):
                outside_a_list = len(stats) > 1 and not stats[0] < index < stats[-1]
                if not outside_a_list:
                    return None
                lost_more = True
            # A remark between a name and its number, as in "Strength (might) 5", has no number of its own.
            dropping = not token.bracketed and not (kept and isinstance(kept[-1], Name))
        elif isinstance(token, Number) and dropping:
            lost_more = True
        else:
            dropping = False
            kept.append(token)
    return replace(line, tokens=kept), lost_more


def _stands_apart(tokens: Sequence[Token], index: int) -> bool:
    following = tokens[index + 1 : index + 2]
    if only(Name, following) and not following[0].set_apart:  # "passive Perception 12"
        return False
    if index > 0 and isinstance(tokens[index - 1], Name) and only(Number, following):  # "Strength: about 5"
        return tokens[index].bracketed or following[0].cell > tokens[index].cell
    return index == 0 or tokens[index].set_apart or isinstance(tokens[index - 1], Word)


def _is_in_brackets_with_a_number(tokens: Sequence[Token], index: int) -> bool:
    """As in "15 (17 with the belt)"."""
    beside = only(Number, tokens[max(index - 1, 0) : index + 2])
    return tokens[index].bracketed and any(number.bracketed for number in beside)
