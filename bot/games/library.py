"""Which version of a game applies: its file, add-ons and house rules on top, and old versions."""

import asyncio
import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bot.fairness.slow_work import SlowWork
from bot.fairness.worker import Worker
from bot.games.building import Builds
from bot.games.game_cache import GameCache, Listing
from bot.records.stored import Character, Server
from bot.storage.queries import servers
from bot.storage.store import Store
from core_rules.engine.game import Game
from core_rules.errors import Refusal, Unreadable
from core_rules.files.add_on_file import Extended, Misfits, extended, with_all
from core_rules.files.game_file import bundled_games, read_stored_game
from core_rules.rulebook import house_rules
from core_rules.rulebook.add_ons import AddOn
from core_rules.rulebook.differences import differences
from core_rules.text.names import pick
from core_rules.text.phrases import SLASH
from core_rules.wording.topics import Topic, topics

__all__ = ["GameCache", "Library", "Listing"]

_UPLOADS_SAMPLED = 2


@dataclass(frozen=True)
class Library:
    """One server's games. Lists of them hold only names, since a large game is slow to parse."""

    store: Store
    server: Server
    cache: GameCache
    builds: Builds
    """The large games that this request has waited for."""

    def version(self, digest: str) -> Game:
        """A version that the server has stored. An earlier release may have given it another digest."""
        if game := self._held(digest):
            return game
        definition = servers.version_definition(self.store, digest)
        # Another request may have parsed it while this one waited for the database.
        read = partial(read_stored_game, definition)
        return self._held(digest) or self.cache.keep(digest, self._built(digest, len(definition), read))

    def as_in_file(self, game_id: str) -> Game | None:
        """The game as its bundled or uploaded file has it."""
        if digest := self.server.uploads.get(game_id):
            return self.version(digest)
        return bundled_games().get(game_id)

    def add_ons(self, game_id: str) -> list[AddOn]:
        """A game's add-ons, with any that do not fit it."""
        found = []
        for digest in self.server.add_ons.get(game_id, []):
            add_on = self.cache.add_ons.get(digest) or servers.add_on(self.store, digest)
            self.cache.add_ons[digest] = add_on
            found.append(add_on)
        return found

    def misfits(self, game_id: str) -> Misfits:
        """Why some of a game's add-ons are set aside."""
        if game_id not in self.server.add_ons:
            return {}
        misfits = self.cache.misfits.get(self._standard_key(game_id))
        if misfits is None and (result := self._extend(game_id)):
            misfits = result.misfits
        return misfits or {}

    def standard(self, game_id: str) -> Game | None:
        """The game with its add-ons, before house rules."""
        if game_id not in self.server.add_ons:
            return self.as_in_file(game_id)
        if game := self._made_from(self._standard_key(game_id)):
            return game
        result = self._extend(game_id)
        return result.game if result else None

    def current(self, game_id: str) -> Game | None:
        """The game as this server plays it now."""
        house = self.server.house_rules.get(game_id)
        if not house:
            return self.standard(game_id)
        key = self.source_key(game_id)
        if game := self._made_from(key):
            return game
        standard = self.standard(game_id)
        if standard is None:
            return None
        make = partial(house_rules.playable, standard, house)
        return self._made_from(key) or self._remember(key, self._built(key, len(standard.as_json), make))

    def remember_standard(self, result: Extended) -> None:
        """Spare later requests the work of applying the add-ons that were just saved."""
        self._remember_extended(Extended(self._made_ready(result.game), result.misfits))

    def remember_current(self, game: Game) -> None:
        """The same for house rules."""
        if self.server.house_rules.get(game.id):
            self._remember(self.source_key(game.id), self._made_ready(game))

    def _remember_extended(self, result: Extended) -> Game:
        key = self._standard_key(result.game.id)
        self.cache.misfits[key] = result.misfits
        return self._remember(key, result.game)

    def _made_ready(self, game: Game) -> Game:
        """A game that comes from the worker has yet to be compiled."""
        return self._held(game.digest) or self._built(game.digest, len(game.as_json), lambda: game)

    def _built(self, key: str, size: int, make: Callable[[], Game]) -> Game:
        return self.cache.builder.built(key, size, make, self.builds)

    def _extend(self, game_id: str) -> Extended | None:
        game = self.as_in_file(game_id)
        if game is None:
            return None
        add_ons = self.add_ons(game_id)
        # To find a misfit takes a build of the game for each add-on, so none is looked for twice.
        known = {each.id: each.set_aside[game.digest] for each in add_ons if game.digest in each.set_aside}
        known |= self.cache.misfits.get(self._standard_key(game_id), {})
        rest = [each for each in add_ons if each.id not in known]
        key = f"{self._standard_key(game_id)} without {sorted(known)}"
        try:
            result = Extended(self._built(key, _size(game, rest), partial(with_all, game, rest)), known)
        except Unreadable:  # a release has changed the game
            raise SlowWork(partial(self._find_misfits, game, rest, known)) from None
        return Extended(self._remember_extended(result), known)

    async def _find_misfits(self, game: Game, add_ons: list[AddOn], known: Misfits, worker: Worker) -> None:
        """Requests that come meanwhile wait for the same search."""
        key, searches = self._standard_key(game.id), self.cache.searches
        if key not in searches:
            searches[key] = asyncio.ensure_future(worker.run(_size(game, add_ons), extended, game, add_ons))
            searches[key].add_done_callback(lambda _: searches.pop(key))
        found = await asyncio.shield(searches[key])
        self._remember_extended(Extended(found.game, {**known, **found.misfits}))

    def _held(self, digest: str) -> Game | None:
        """The one copy that the process has of a version, however many servers play it."""
        for game in bundled_games().values():
            if game.digest == digest:
                return game
        return self.cache.games.get(digest)

    def _made_from(self, key: str) -> Game | None:
        digest = self.cache.made_from.get(key)
        return self._held(digest) if digest else None

    def _remember(self, key: str, game: Game) -> Game:
        self.cache.made_from[key] = game.digest
        return self._held(game.digest) or self.cache.keep(game.digest, game)

    def latest_for(self, character: Character) -> Game | None:
        """The current version of a character's game, or if the server lacks it, the last one played."""
        if game := self.current(character.game_id):
            return game
        if character.last_rules_digest:
            return self.version(character.last_rules_digest)
        return None

    def topics(self, game: Game) -> list[Topic]:
        """What /rules has on a game, with a topic for the table's add-ons and house rules."""
        misfits = self.misfits(game.id)
        lines = [_about(each) for each in self.add_ons(game.id) if each.id not in misfits]
        return topics(game, [*lines, *differences(self.standard(game.id) or game, game)])

    def topic_names(self, game_id: str) -> list[str]:
        """What /rules has on an installed game. Autocomplete asks for every game's at each keystroke."""
        key = self.source_key(game_id)
        if names := self.cache.topic_names.get(key):
            return names
        names = [topic.name for topic in self.topics(self.find(game_id))]
        self.cache.topic_names[key] = names
        return names

    def listings(self) -> dict[str, Listing]:
        """Every installed game by id, in order of name."""
        found = {game.id: Listing.of(game) for game in bundled_games().values()}
        for game_id, digest in self.server.uploads.items():
            found[game_id] = self._listing(digest)
        ordered = sorted(found.values(), key=lambda listing: (listing.name.casefold(), listing.id))
        return {listing.id: listing for listing in ordered}

    def offered_listings(self) -> dict[str, Listing]:
        """The games that players may start. If every game is hidden, none is."""
        listings = self.listings()
        offered = {key: each for key, each in listings.items() if key not in self.server.hidden_games}
        return offered or listings

    def offered(self) -> dict[str, Game]:
        """Every offered game, parsed."""
        return {key: self.find(key) for key in self.offered_listings()}

    def offered_sample(self) -> list[Game]:
        """For hints that need not be complete: the default game, the bundled ones and a few uploads."""
        offered = self.offered_listings()
        uploads = [key for key in offered if key in self.server.uploads and key != self.server.default_game]
        return [self.find(key) for key in offered if key not in uploads[_UPLOADS_SAMPLED:]]

    def default_id(self) -> str | None:
        """The game that is meant when none is named: the only one offered, or the one chosen in /setup."""
        offered = self.offered_listings()
        if len(offered) == 1:
            return next(iter(offered))
        if self.server.default_game in offered:
            return self.server.default_game
        return None

    def default(self) -> Game | None:
        """The current version of `default_id`."""
        if game_id := self.default_id():
            return self.current(game_id)
        return None

    def find_listing(self, typed: str, *, offered_only: bool = False) -> Listing:
        """The installed game whose id or name was typed."""
        listings = self.listings()
        listing = listings.get(typed)
        if listing is None:
            spellings = {key: [each.name, key] for key, each in listings.items()}
            listing = listings[pick(typed, spellings, "game")]
        if offered_only and listing.id not in self.offered_listings():
            raise Refusal(
                f"{listing.name} is not offered on this server. An admin can offer it in {SLASH}setup."
            )
        return listing

    def find(self, typed: str, *, offered_only: bool = False) -> Game:
        """The current version of the game whose id or name was typed."""
        game = self.current(self.find_listing(typed, offered_only=offered_only).id)
        assert game is not None
        return game

    def _listing(self, digest: str) -> Listing:
        if listing := self.cache.listings.get(digest):
            return listing
        listing = Listing.model_validate_json(servers.version_definition(self.store, digest))
        self.cache.listings[digest] = listing
        return listing

    def source_key(self, game_id: str) -> str:
        """Names the current version by what it is made from, so that it is found without being made."""
        return self._standard_key(game_id) + json.dumps(self.server.house_rules.get(game_id, {}))

    def _standard_key(self, game_id: str) -> str:
        file = self.server.uploads.get(game_id, f"bundled {game_id}")
        return "+".join([file, *self.server.add_ons.get(game_id, [])])


def _size(game: Game, add_ons: list[AddOn]) -> int:
    return len(game.as_json) + sum(len(each.source) for each in add_ons)


def _about(add_on: AddOn) -> str:
    return f"Add-on: {add_on.name}. {add_on.description} {add_on.credit}".strip()
