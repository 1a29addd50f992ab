"""Reading the form in which a player writes in an entry of their own."""

from collections.abc import Mapping
from dataclasses import replace

from core_rules.creation.judging import Assessment
from core_rules.creation.scoring import Scoring
from core_rules.errors import Refusal
from core_rules.model.build import OwnEntry, any_own_key, own_key
from core_rules.model.problems import Problem
from core_rules.text.cleaning import one_line
from core_rules.text.names import pick

NAME, NOTE, SCORE, LINK = "name", "note", "score", "link"


def asks_for_score(scoring: Scoring) -> bool:
    """Whether an own entry's score is the player's to type. An array hands it out instead."""
    step = scoring.step
    return not step.has_arrays and step.has_levels(any_own_key(step.id))


def read_entry(scoring: Scoring, typed: Mapping[str, str], replaced_key: str = "") -> OwnEntry:
    """The entry that a form's fields describe. It may take the place of one that the build has."""
    step, game = scoring.step, scoring.game
    entry = OwnEntry(one_line(typed.get(NAME, "")), one_line(typed.get(NOTE, "")), _first_score(scoring))
    if replaced := scoring.build.own_entry(replaced_key):
        entry = replace(entry, score=replaced.score)
    if link := typed.get(LINK, "").strip():
        spellings = {key: (name, key) for key, name in step.link_choices(scoring.evaluation).items()}
        entry = replace(entry, linked=pick(link, spellings, "stat to link to"))
    others = Assessment(game, scoring.build.without_own(replaced_key), step.id)
    _refuse(step.own_entry_problems(entry, others.evaluation))
    if not typed.get(SCORE, "").strip():
        return entry
    # A score is typed with its base, which can depend on the link.
    key = own_key(step.id, entry.name)
    with_entry = Scoring(game, step, others.build.with_own(step.id, entry))
    return replace(entry, score=with_entry.read({key: typed[SCORE]})[key])


def _first_score(scoring: Scoring) -> int:
    step = scoring.step
    if step.has_arrays:
        return step.resting
    return 1


def _refuse(problems: list[Problem]) -> None:
    if problems:
        raise Refusal(*(problem.text for problem in problems))
