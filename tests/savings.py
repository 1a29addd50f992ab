"""Work that tests would repeat, or wait for, without proving anything by it. `conftest.py` applies these.

A bot in a process of its own (tests/process, the demo, the benchmark's neighbours) gets none of them.
"""

import asyncio
import hashlib
import importlib
import pickle
from functools import cache, lru_cache

import aiosqlite
import simcord

from bot.fairness import child_process, pacing, worker
from bot.files.file_reading import Version
from bot.gateway.client import Charsmith
from bot.storage.connections import database, engines
from bot.storage.maintenance import migrate
from bot.usecases.games import house_rule_pages
from core_rules.files import add_on_file, character_file
from core_rules.rulebook import audit, house_rules
from tests.sweeps import IN_FULL


def in_every_test():
    simcord.Env._settle_internal = _settle_quickly
    simcord.results.deepcopy = simcord.components.deepcopy = _copied
    engines.sqlite_engine = _sqlite_engine_with_shared_statements
    for module in (audit, add_on_file, character_file, house_rules):
        module.audit = _audit_fifth_edition_once


def at_a_table(monkeypatch):
    # SimCord never ends a sleep while another click waits its turn, so a rest is one turn of the loop.
    monkeypatch.setattr(pacing, "_LONGEST_REST_SECONDS", 0)
    monkeypatch.setattr(Charsmith, "load_extension", _load_from_the_imported_module)
    monkeypatch.setattr(migrate, "revisions", _revisions_read_once)
    monkeypatch.setattr(worker, "in_a_child", _in_a_thread_once)
    monkeypatch.setattr(Version, "parse", _parsed_once)
    monkeypatch.setattr(house_rule_pages, "settings", _settings_listed_once)


def where_storage_is_not_the_subject(monkeypatch):
    """The same file and SQL, without waiting for the disk or for the driver's thread."""
    monkeypatch.setattr(database, "_DURABLE", [*database._DURABLE, "synchronous=OFF"])
    monkeypatch.setattr(aiosqlite.Connection, "_execute", _execute_on_the_loop)


# SimCord and discord.py.

_settle = simcord.Env._settle_internal


async def _settle_quickly(env, **options):
    """SimCord looks every 50 ms to see if the bot is done, and has no setting for that.

    Each look is costly too, so the looking begins only when an interaction has had its answer.
    """
    if options.get("dispatch") == "INTERACTION_CREATE":
        await asyncio.sleep(0)
        if answering := getattr(env.bot, "answering", None):
            await asyncio.wait(answering, timeout=1)
    await _settle(env, **options | {"idle": 0.001})


def _copied(payload):
    """SimCord copies a message each time that it is read, and `deepcopy` takes five times as long."""
    return pickle.loads(pickle.dumps(payload))


async def _load_from_the_imported_module(bot, name):
    """discord.py would run a cog's module again for every bot."""
    await importlib.import_module(name).setup(bot)


# The database.


class _CompiledOnce(dict):
    """SQLAlchemy's key for a compiled statement begins with the dialect, of which each engine has its own."""

    def get(self, key):
        return super().get(key[1:])

    def __setitem__(self, key, compiled):
        super().__setitem__(key[1:], compiled)


_sqlite_engine, _compiled = engines.sqlite_engine, _CompiledOnce()
_revisions_read_once = cache(migrate.revisions)


def _sqlite_engine_with_shared_statements(*args, **options):
    """Every test has new engines, which would each compile the same SQL again."""
    engine = _sqlite_engine(*args, **options)
    engine.update_execution_options(compiled_cache=_compiled)
    return engine


async def _execute_on_the_loop(connection, function, *args, **options):
    """Other tasks still get a turn at each statement, so two clicks at once still interleave."""
    if function.__name__ in ("execute", "executemany", "commit"):
        await asyncio.sleep(0)
    return function(*args, **options)


# Large games.

_audit, _mistakes_by_json = audit.audit, {}
_parsed_once = lru_cache(4)(Version.parse)
_settings_listed_once = lru_cache(4)(house_rule_pages.settings)
_results_by_job, _ran_in_a_child = {}, set()


def _audit_fifth_edition_once(game):
    """Each export carries the whole game. A copy that differs at all is audited afresh."""
    if game.id != "5e":
        return _audit(game)
    key = hashlib.sha256(game.as_json.encode(errors="surrogatepass")).digest()
    if key not in _mistakes_by_json:
        _mistakes_by_json[key] = _audit(game)
    return list(_mistakes_by_json[key])


async def _in_a_thread_once(job):
    """A child takes half a second to start. Jobs are pure, and still cross over pickled, as results do.

    In a full run the first job of each function has a real child, which has imported nothing else.
    """
    function = job.args[0].func
    if IN_FULL and function not in _ran_in_a_child:
        _ran_in_a_child.add(function)
        return await child_process.in_a_child(job)
    sent = pickle.dumps(job)
    key = hashlib.sha256(sent).digest()
    if key not in _results_by_job:
        _results_by_job[key] = await asyncio.to_thread(lambda: pickle.dumps(pickle.loads(sent)()))
    return pickle.loads(_results_by_job[key])
