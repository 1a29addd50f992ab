"""What a player decides, at creation or later."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from core_rules.character.rolls import StepRoll

# Every number is one entry. A scaled stat has two: "strength" and "strength_scale".
Scores = Mapping[str, int]


@dataclass(frozen=True)
class OwnEntry:
    """An entry that a player wrote in. Its name and note are never part of a formula."""

    name: str
    note: str = ""
    score: int = 1
    linked: str | None = None


def own_key(step_id: str, name: str) -> str:
    """The key of an own entry among a character's numbers. No id has a slash, so it meets none."""
    return f"{step_id}/{name.casefold()}"


def any_own_key(step_id: str) -> str:
    """The key that stands for every own entry of a step."""
    return own_key(step_id, "")


def listed_key(key: str) -> str:
    """The key under which a game lists a number. All the own entries of a step share one."""
    start, slash, _ = key.partition("/")
    return start + slash


def step_of_own_key(key: str) -> str | None:
    """The id of the step that an own entry's key belongs to, or None for any other key."""
    step_id, slash, _ = key.partition("/")
    return step_id if slash else None


@dataclass(frozen=True)
class Build:
    choices: Mapping[str, str] = field(default_factory=dict)
    """The id of the option chosen, by step id."""
    scores: Scores = field(default_factory=dict)
    """What the player set, without a stat's base or anything that an option or entry adds."""
    npc: bool = False
    texts: Mapping[str, str] = field(default_factory=dict)
    """By field id."""
    own: Mapping[str, tuple[OwnEntry, ...]] = field(default_factory=dict)
    """By step id."""
    rolls: Mapping[str, StepRoll] = field(default_factory=dict)
    """The dice behind the answers, by step id."""
    numbers: Mapping[str, int] = field(default_factory=dict)
    """The derived stats that a GM has set on an NPC, by key. These take the place of formulas."""

    def without_roll(self, step_id: str) -> "Build":
        return replace(self, rolls={key: each for key, each in self.rolls.items() if key != step_id})

    def with_choice(self, step_id: str, option_id: str) -> "Build":
        return replace(self, choices={**self.choices, step_id: option_id})

    def with_scores(self, changes: Scores) -> "Build":
        """The build with these scores set. The key of an own entry sets that entry's score."""
        build, scores = self, dict(self.scores)
        for key, score in changes.items():
            step_id = step_of_own_key(key)
            if step_id is None:
                scores[key] = score
            elif entry := self.own_entry(key):
                build = build.with_own(step_id, replace(entry, score=score))
        return replace(build, scores=scores)

    def score_of(self, key: str) -> int | None:
        """What was set for a stat, an entry or an own entry, if anything was."""
        entry = self.own_entry(key)
        return entry.score if entry else self.scores.get(key)

    def without_score(self, key: str) -> "Build":
        """The build with a score left at its start. The key of an own entry removes that entry."""
        scores = {each: score for each, score in self.scores.items() if each != key}
        return replace(self.without_own(key), scores=scores)

    def own_entry(self, key: str) -> OwnEntry | None:
        step_id = step_of_own_key(key) or ""
        for entry in self.own.get(step_id, ()):
            if own_key(step_id, entry.name) == key:
                return entry
        return None

    def with_own(self, step_id: str, entry: OwnEntry) -> "Build":
        """The build with an own entry, which takes the place of one of the same name."""
        entries = {own_key(step_id, each.name): each for each in (*self.own.get(step_id, ()), entry)}
        return replace(self, own={**self.own, step_id: tuple(entries.values())})

    def without_own(self, key: str) -> "Build":
        step_id = step_of_own_key(key) or ""
        own = dict(self.own)
        kept = tuple(each for each in own.pop(step_id, ()) if own_key(step_id, each.name) != key)
        if kept:
            own[step_id] = kept
        return replace(self, own=own)
