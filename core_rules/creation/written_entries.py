"""Reading the form in which a player writes in an entry of their own."""

from collections.abc import Mapping
from dataclasses import replace

from core_rules.character.build import OwnEntry, any_own_key, own_key
from core_rules.creation.scoring import Scoring
from core_rules.engine.game import Game
from core_rules.engine.problems import Code, Problem
from core_rules.engine.steps.stats import StatStep
from core_rules.text.cleaning import one_line
from core_rules.text.names import pick
from core_rules.wording.problems import refusal_of

NAME, NOTE, SCORE, LINK = "name", "note", "score", "link"


def asks_for_score(step: StatStep) -> bool:
    """Whether an own entry's score is the player's to type. An array hands it out instead."""
    return not step.arrays and step.has_levels(any_own_key(step.id))


def listed_option_problems(game: Game, field_id: str, text: str) -> list[Problem]:
    """An option that is written in has none of the numbers of a listed one, so it cannot have its name."""
    for step in game.choice_steps:
        if field_id == step.name_id and step.text_names and (option := step.listed_as(text)):
            return [Problem(Code.OWN_NAME_TAKEN, step.id, {"step": step.name, "name": option.name})]
    return []


def read_entry(scoring: Scoring, typed: Mapping[str, str], replaced_key: str = "") -> OwnEntry:
    """The entry that a form's fields describe. It may take the place of one that the build has."""
    step = scoring.step
    if not isinstance(step, StatStep):
        raise refusal_of([Problem(Code.NO_OWN_ENTRIES, step.id, {"step": step.name})])
    entry = OwnEntry(
        one_line(typed.get(NAME, "")), one_line(typed.get(NOTE, "")), step.resting if step.arrays else 1
    )
    if replaced := scoring.build.own_entry(replaced_key):
        entry = replace(entry, score=replaced.score)
    if link := typed.get(LINK, "").strip():
        spellings = {key: (name, key) for key, name in step.link_choices(scoring.evaluation).items()}
        entry = replace(entry, linked=pick(link, spellings, "stat to link to"))
    others = replace(scoring, build=scoring.build.without_own(replaced_key))
    if problems := step.new_entry_problems(entry, others.evaluation):
        raise refusal_of(problems)
    if not typed.get(SCORE, "").strip():
        return entry
    # A score is typed with its base, which can depend on the link.
    key = own_key(step.id, entry.name)
    with_entry = replace(scoring, build=others.build.with_own(step.id, entry))
    return replace(entry, score=with_entry.read({key: typed[SCORE]})[key])
