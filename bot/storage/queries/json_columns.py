"""Builds, totals and own entries, to and from their columns. The keys are stored: never rename one."""

from collections.abc import Mapping
from typing import Any

from core_rules.character.belongings import Inventory, Item
from core_rules.character.build import Build, OwnEntry
from core_rules.character.ledger import Progress

BUILD_COLUMNS = ("choices", "scores", "npc", "texts", "own")
PROGRESS_COLUMNS = (
    "xp",
    "earned",
    "bought",
    "adjusted",
    "damage",
    "spent",
    "written",
    "counters",
    "inventory",
)


def own_entry_to_json(entry: OwnEntry) -> dict[str, Any]:
    return {"name": entry.name, "note": entry.note, "score": entry.score, "linked": entry.linked}


def own_entry_from_json(stored: Mapping[str, Any]) -> OwnEntry:
    return OwnEntry(stored["name"], stored["note"], stored["score"], stored["linked"])


def build_to_columns(build: Build) -> dict[str, Any]:
    own = {}
    for step_id, entries in build.own.items():
        own[step_id] = [own_entry_to_json(entry) for entry in entries]
    return {
        "choices": build.choices,
        "scores": build.scores,
        "npc": build.npc,
        "texts": build.texts,
        "own": own,
    }


def build_from_columns(row: Mapping[str, Any]) -> Build:
    own = {}
    for step_id, entries in row["own"].items():
        own[step_id] = tuple(own_entry_from_json(entry) for entry in entries)
    return Build(row["choices"], row["scores"], row["npc"], row["texts"], own)


def progress_to_columns(progress: Progress) -> dict[str, Any]:
    return {
        "xp": progress.xp,
        "earned": progress.earned,
        "bought": progress.bought,
        "adjusted": progress.adjusted,
        "damage": progress.damage,
        "spent": progress.spent,
        "written": {key: own_entry_to_json(entry) for key, entry in progress.written.items()},
        "counters": progress.counters,
        "inventory": _inventory_to_json(progress.inventory),
    }


def progress_from_columns(row: Mapping[str, Any]) -> Progress:
    written = {key: own_entry_from_json(entry) for key, entry in row["written"].items()}
    return Progress(
        row["xp"],
        row["earned"],
        row["bought"],
        row["adjusted"],
        row["damage"],
        row["spent"],
        written,
        row["counters"],
        _inventory_from_json(row["inventory"]),
    )


def _inventory_to_json(inventory: Inventory) -> dict[str, Any]:
    items = [{key: value for key, value in vars(item).items() if value} for item in inventory.items]
    return {"items": items, "gear_received": inventory.gear_received}


def _inventory_from_json(stored: Mapping[str, Any]) -> Inventory:
    items = tuple(Item(**item) for item in stored.get("items", ()))
    return Inventory(items, stored.get("gear_received", {}))
