"""The difference between two builds, as Undo stores it. It covers every field that holds values by key."""

from typing import Any

from pydantic import TypeAdapter

from core_rules.character.build import Build

_BUILD = TypeAdapter(Build)


def replaced_values(old: Build, new: Build) -> dict[str, dict[str, Any]]:
    """For each field that differs, the old values of the keys that differ, as JSON. None means no value."""
    before = _BUILD.dump_python(old, mode="json")
    after = _BUILD.dump_python(new, mode="json")
    replaced = {}
    for name, values in before.items():
        if values != after[name]:
            keys = values | after[name]
            replaced[name] = {key: values.get(key) for key in keys if values.get(key) != after[name].get(key)}
    return replaced


def restored(build: Build, replaced: dict[str, dict[str, Any]]) -> Build:
    """The build with the values from `replaced_values` put back."""
    fields = _BUILD.dump_python(build, mode="json")
    for name, values in replaced.items():
        merged = fields[name] | values
        fields[name] = {key: value for key, value in merged.items() if value is not None}
    return _BUILD.validate_python(fields)
