"""Turning a file's answers into a build, and back.

A file writes a score as a player would say it, with its base. A build holds only what is set on top of that.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import asdict, replace
from typing import Any, TypeVar

from core_rules.character.build import Build, OwnEntry, any_own_key, own_key
from core_rules.character.rolls import Rolled, StepRoll
from core_rules.character.state import CharacterState
from core_rules.dice.printing import notation
from core_rules.engine.evaluate import evaluate
from core_rules.engine.evaluation import Evaluation
from core_rules.engine.game import Game, ScoredStep
from core_rules.engine.premade import read_scores
from core_rules.engine.steps.choice import ChoiceStep
from core_rules.engine.steps.stats import StatStep
from core_rules.engine.steps.step import Step
from core_rules.errors import Refusal
from core_rules.files.character_keys import CharacterFile, FileOwnEntry
from core_rules.files.spellings import Spellings
from core_rules.play.sheet import Sheet
from core_rules.schema.fields import SCORE_PATTERN
from core_rules.text.cleaning import fold, snake_case
from core_rules.text.phrases import listed, quoted
from core_rules.wording.problems import worded

V = TypeVar("V")


def read_build(file: CharacterFile, game: Game) -> tuple[Build, list[str]]:
    """The build that a file describes, and what could not be read into it."""
    reader = _Reader(file, game)
    return reader.build(), reader.problems


def build_keys(sheet: Sheet) -> dict[str, Any]:
    """A character's build as a file's keys and values."""
    build, creation = sheet.build, _where_bases_stand(sheet.made_under, sheet.build)
    own: dict[str, list[dict[str, object]]] = {}
    for step_id, entries in build.own.items():
        for entry in entries:
            score = entry.score + creation.bases.get(own_key(step_id, entry.name), 0)
            own.setdefault(step_id, []).append(own_entry_document(entry) | {"score": score})
    scores: dict[str, int | str] = {}
    for step in sheet.made_under.scored_steps:
        if creation.in_use(step.id) or step.is_touched(build):
            scores |= _scores_of(step, creation)
    texts = {key: text for key, text in build.texts.items() if text}
    rolls = {step_id: asdict(roll) for step_id, roll in build.rolls.items()}
    return {"choices": dict(build.choices), "scores": scores, "texts": texts, "own": own, "rolls": rolls}


def _where_bases_stand(game: Game, build: Build, with_bases: Collection[str] = ()) -> Evaluation:
    """A file's scores count their bases as at creation, also in a step that was answered at a later level."""
    # Until its bases are taken off, a step's scores cannot say whether it is untouched.
    answered = [step.id for key in with_bases if (step := game.step_for(key))]
    answered += [step.id for step in game.steps if step.is_touched(build)]
    character = CharacterState(build).unplayed(game.starting_xp)
    return evaluate(
        game, character, opening=answered, reached=answered, with_bases=with_bases, as_issued=True
    )


def own_entry_document(entry: OwnEntry) -> dict[str, object]:
    """The words of an own entry, without those that are blank."""
    words = {"name": entry.name, "note": entry.note, "linked": entry.linked}
    return {key: value for key, value in words.items() if value}


def _scores_of(step: ScoredStep, creation: Evaluation) -> dict[str, int | str]:
    """A score that is one number is written as a number, and one of several parts as text."""
    chosen = creation.chosen
    scores: dict[str, int | str] = {}
    for stat in step.all_stats:
        if stat.id not in creation.build.scores or (
            creation.number(stat.id).is_entry and not chosen[stat.id]
        ):
            continue
        if len(step.keys_of(stat.id)) > 1:
            scores[stat.id] = step.show(stat.id, chosen)
        else:
            scores[stat.id] = chosen[stat.id] + creation.bases.get(stat.id, 0)
    return scores


class _Reader:
    def __init__(self, file: CharacterFile, game: Game) -> None:
        self.file, self.game = file, game
        self.spellings = Spellings(game)
        self.problems: list[str] = []
        self._with_bases: set[str] = set()
        """The keys of the scores that were written with a base in them."""

    def build(self) -> Build:
        texts = self._by_id("texts", self.file.texts, self.spellings.texts)
        written = {key: text for key, text in texts.items() if text}
        build = Build(self._choices(), self._scores(), self.file.npc, written, self._own())
        return self._with_rolls(self._without_bases(build))

    def _with_rolls(self, build: Build) -> Build:
        """A file that was written by hand need not give the dice. A GM is asked either way."""
        rolls = {}
        for step_id, roll in self._by_id("rolls", self.file.rolls, self.spellings.steps).items():
            results = {key: Rolled(**each.model_dump()) for key, each in roll.results.items()}
            rolls[step_id] = StepRoll(results, roll.attempt)
        for step in self.game.steps:
            has_dice = step.id in rolls and rolls[step.id].results
            is_rolled = step.id in rolls or (step.goes_by_dice(build) and step.is_touched(build))
            if step.can_roll and is_rolled and not has_dice:
                rolls[step.id] = StepRoll(self._answers_as_results(step, build))
        return replace(build, rolls=rolls)

    def _answers_as_results(self, step: Step, build: Build) -> dict[str, Rolled]:
        if isinstance(step, ChoiceStep):
            faces = step.table.get(picked := build.choices.get(step.id, ""))
            return {picked: Rolled(f"1d{step.table_size}", faces[0])} if faces else {}
        assert isinstance(step, StatStep)
        creation = _where_bases_stand(self.game, build)
        try:
            dice = step.dice(creation)
        except Refusal:
            return {}
        return {key: Rolled(notation(each), creation.chosen[key]) for key, each in dice.items()}

    def _by_id(self, place: str, table: Mapping[str, V], ids: Mapping[str, str]) -> dict[str, V]:
        """A table with each name replaced by its id. A key that is neither is left for judging to report."""
        found: dict[str, V] = {}
        for typed, value in table.items():
            key = ids.get(typed, typed)
            if key in found:
                self.problems.append(f"{place}: {quoted(key)} appears twice, under two names. Keep one.")
            found[key] = value
        return found

    def _choices(self) -> dict[str, str]:
        steps = {snake_case(step.name): step for step in self.game.choice_steps}
        steps |= {step.id: step for step in self.game.choice_steps}
        choices = {}
        for key, typed in self.file.choices.items():
            if typed and (step := steps.get(key)):
                ids = {snake_case(option.name): option.id for option in step.options}
                ids |= {option.id: option.id for option in step.options}
                choices[step.id] = ids.get(snake_case(typed), typed)
            elif typed:
                choices[key] = typed
        return choices

    def _scores(self) -> dict[str, int]:
        numbers = {}
        for key, typed in self._by_id("scores", self.file.scores, self.spellings.stats).items():
            step = self.game.step_of.get(key)
            if step is None:
                numbers[key] = "0"  # judging says that the game has no such stat
            elif number := self._as_number(step, step.names[key], typed):
                numbers[key] = number
                self._note_base(key, key)
        scores, misshapen = read_scores(self.game, numbers)
        self.problems += map(worded, misshapen)
        return scores

    def _own(self) -> dict[str, tuple[OwnEntry, ...]]:
        own = {}
        for step_id, entries in self._by_id("own", self.file.own, self.spellings.steps).items():
            if entries:
                own[step_id] = tuple(self._own_entry(step_id, entry) for entry in entries)
        return own

    def _own_entry(self, step_id: str, written: FileOwnEntry) -> OwnEntry:
        entry = self.spellings.own_entry(written)
        step = self.game.step_for(any_own_key(step_id))
        if step is None or written.score is None:
            return entry
        number = self._as_number(step, entry.name, written.score)
        if number is None:
            return entry
        if "/" in number:
            self.problems.append(f"{entry.name} takes one number, not {number}.")
            return entry
        self._note_base(own_key(step_id, entry.name), any_own_key(step_id))
        return replace(entry, score=int(number.removesuffix(".0")))

    def _as_number(self, step: ScoredStep, name: str, typed: str) -> str | None:
        """A score in digits, whether it was written so or by its label."""
        if re.fullmatch(SCORE_PATTERN, typed):
            return typed
        for score, label in step.labels.items():
            if fold(typed) in (fold(label), fold(f"{label} ({score:+})"), fold(f"{score:+} {label}")):
                return str(score)
        allowed = listed(["a whole number", *list(step.labels.values())[:20]], "or")
        self.problems.append(f"{name} is {quoted(typed)}; it must be {allowed}.")
        return None

    def _note_base(self, key: str, number_key: str) -> None:
        if self.game.plan.numbers[number_key].base:
            self._with_bases.add(key)

    def _without_bases(self, build: Build) -> Build:
        if not self._with_bases:
            return build
        chosen = _where_bases_stand(self.game, build, self._with_bases).chosen
        return build.with_scores({key: chosen[key] for key in self._with_bases if key in chosen})
