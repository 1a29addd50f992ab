"""The ids that the names in a hand-written character file stand for."""

from collections.abc import Iterable
from functools import cached_property

from core_rules.character.build import OwnEntry, any_own_key, own_key
from core_rules.engine.game import Game
from core_rules.files.character_keys import OwnWords
from core_rules.text.cleaning import snake_case


class Spellings:
    """Each table gives an id by a name in snake_case."""

    def __init__(self, game: Game) -> None:
        self._game = game

    @cached_property
    def stats(self) -> dict[str, str]:
        stats = [stat for step in self._game.steps for stat in step.all_stats]
        shorts = self._ids((stat.id, stat.short) for stat in stats)
        return shorts | self._ids(self._game.names.items())

    @cached_property
    def steps(self) -> dict[str, str]:
        return self._ids((step.id, step.name) for step in self._game.steps)

    @cached_property
    def texts(self) -> dict[str, str]:
        return self._ids(self._game.text_names.items())

    @cached_property
    def counters(self) -> dict[str, str]:
        return self._ids((counter.id, counter.name) for counter in self._game.counters)

    @cached_property
    def conditions(self) -> dict[str, str]:
        return self._ids((each.id, each.name) for each in self._game.conditions.values())

    def key_of(self, typed: str) -> str:
        """The key of what a ledger entry names: an id, a name, or "step/name" for an own entry."""
        as_id = snake_case(typed)
        step, slash, name = typed.partition("/")
        if not slash:
            return self.stats.get(as_id, as_id)
        step_id = self.steps.get(snake_case(step), snake_case(step))
        # A stat's name may have a slash in it too.
        if as_id in self.stats and self._game.step_for(any_own_key(step_id)) is None:
            return self.stats[as_id]
        return own_key(step_id, name.strip())

    def own_entry(self, words: OwnWords) -> OwnEntry:
        linked = snake_case(words.linked or "")
        return OwnEntry(words.name, words.note, linked=self.stats.get(linked, linked) or None)

    def _ids(self, ids_and_names: Iterable[tuple[str, str]]) -> dict[str, str]:
        """A name that two things share stands for neither, and an id always stands for itself."""
        meanings: dict[str, list[str]] = {}
        ids = {}
        for key, name in ids_and_names:
            meanings.setdefault(snake_case(name), []).append(key)
            ids[key] = key
        return {name: keys[0] for name, keys in meanings.items() if name and len(keys) == 1} | ids
