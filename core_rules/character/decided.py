"""The answers that one update or swap gave a finished character, as its ledger keeps them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from core_rules.character.build import Build, OwnEntry, step_of_own_key


@dataclass(frozen=True)
class SetScore:
    stat: str
    """The key of a stat, an entry or an own entry."""
    before: int | None
    """None if the build did not have it."""
    after: int | None
    """None if a swap took it out."""
    removed: OwnEntry | None = None
    """The own entry that a swap took out, so that an undo can put it back."""


@dataclass(frozen=True)
class Decided:
    """It holds none of the words that stand in the build, for those can be rewritten in play."""

    choices: Mapping[str, str] = field(default_factory=dict)
    """The id of the option chosen, by step id."""
    scores: tuple[SetScore, ...] = ()
    texts: tuple[str, ...] = ()
    """The ids of the texts that were written."""
    rolls: tuple[str, ...] = ()
    """The ids of the steps that were rolled."""
    swap: str = ""
    """The id of the swap that allowed it, if it was one."""

    def changed_in(self, build: Build) -> list[str]:
        """The keys of the choices and scores that a build no longer has as they were decided."""
        keys = [step_id for step_id, option in self.choices.items() if build.choices.get(step_id) != option]
        return keys + [each.stat for each in self.scores if build.score_of(each.stat) != each.after]

    def taken_out_of(self, build: Build) -> Build:
        """The build without these answers."""
        for each in self.scores:
            if each.removed:
                build = build.with_own(step_of_own_key(each.stat) or "", each.removed)
            if each.before is None:
                build = build.without_score(each.stat)
            else:
                build = build.with_scores({each.stat: each.before})
        for step_id in self.rolls:
            build = build.without_roll(step_id)
        choices = {key: option for key, option in build.choices.items() if key not in self.choices}
        texts = {key: text for key, text in build.texts.items() if key not in self.texts}
        return replace(build, choices=choices, texts=texts)
