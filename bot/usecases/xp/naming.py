"""Finding the number that was typed or pressed, and reading an entry that somebody wrote in."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from bot.records.stored import fingerprint
from bot.usecases import access
from core_rules.character.build import OwnEntry, any_own_key
from core_rules.engine.steps.stats import StatStep
from core_rules.errors import Refusal
from core_rules.play.sheet import Sheet
from core_rules.text.cleaning import one_line
from core_rules.text.names import pick, stats_meant, the_one
from core_rules.text.phrases import SLASH


def token(key: str) -> str:
    """What stands for a key in a control. An own entry's key is a player's text, and may not fit in one."""
    if re.fullmatch(r"\w{1,24}", key, re.ASCII):
        return key
    return f"#{fingerprint(key)}"


def key_of(pressed: str, keys: Iterable[str]) -> str:
    """The key that a token stands for. A token that stands for none of them is given back."""
    if not pressed.startswith("#"):
        return pressed
    return next((key for key in keys if token(key) == pressed), pressed)


def find_number(sheet: Sheet, typed: str) -> str:
    """The key of one of a character's numbers, own entries and lasting pools included."""
    key = key_of(typed, sheet.names)
    if key in sheet.names:
        return key
    spellings = {}
    for key, label in sheet.labels.items():
        spellings[key] = [label, sheet.names[key], key, *sheet.made_under.short_names.get(key, ())]
    if found := stats_meant(typed, spellings):
        return the_one(found, typed, spellings, "stat")
    key = access.find_stat(sheet.made_under, typed)
    step = sheet.made_under.step_for(key)
    if step is not None and sheet.evaluation.applies(step.id):
        raise Refusal(f"This character skipped {step.name}. {SLASH}character update opens that step.")
    raise Refusal(f"This character has no {sheet.made_under.names[key]}.")


@dataclass(frozen=True)
class Blank:
    """A place for an entry of the player's own."""

    step: StatStep
    noun: str
    """What one is called, such as Stunt."""
    links: dict[str, str]
    """The name of each stat that it may be linked to, by key."""

    @property
    def key(self) -> str:
        return any_own_key(self.step.id)

    def read(self, name: str, note: str, link: str) -> OwnEntry:
        """The entry as it was typed, tidied. The rules have yet to judge it."""
        linked = one_line(link) or None
        if linked and self.links and linked not in self.links:
            linked = pick(linked, {key: [each, key] for key, each in self.links.items()}, "stat to link to")
        return OwnEntry(one_line(name), one_line(note), linked=linked)


def blank(sheet: Sheet, step: StatStep) -> Blank:
    """What an own entry of this step asks of the character."""
    noun = sheet.by_current_rules.number(any_own_key(step.id)).name
    return Blank(step, noun, step.link_choices(sheet.by_current_rules))
