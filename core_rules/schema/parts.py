"""Walking a game's model by what its keys declare."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar, get_args

from core_rules.schema.fields import Model, Named
from core_rules.schema.keys import Key

Path = tuple[str | int, ...]
M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class Declared:
    """One key of a model."""

    name: str
    key: Key
    holds_parts: bool


@dataclass(frozen=True)
class Part:
    """A table of the game file, such as a step, an option or a requirement."""

    model: Model
    parent: "Part | None" = None
    path: Path = ()
    """Where it is in the game's document."""
    place: str = ""
    """Where it is, as a mistake names it: "steps.traits."."""
    address: str = ""
    """Built from ids, so that it is the same in every version of the game: "traits."."""
    position: int = 0
    """From 1, among its siblings."""

    @property
    def owner(self) -> str:
        """The name of the part, or else of the nearest part around it that has one."""
        if isinstance(self.model, Named):
            return self.model.name
        if self.parent is None:
            return ""
        return self.parent.owner or str(self.path[0]).capitalize()


@cache
def declarations(model: type[Model]) -> tuple[Declared, ...]:
    found = []
    for name, field in model.model_fields.items():
        keys = [each for each in field.metadata if isinstance(each, Key)]
        key = keys[-1] if keys else Key()
        holds_parts = _mentions_model(field.annotation)
        found.append(Declared(name, key, holds_parts))
    return tuple(found)


def parts_of(model: Model) -> Iterator[Part]:
    """The model and every part in it, each before its own parts."""
    return _walk(Part(model))


def _walk(part: Part) -> Iterator[Part]:
    yield part
    for declared in declarations(type(part.model)):
        if declared.holds_parts:
            for child in _children(part, declared):
                yield from _walk(child)


def _children(part: Part, declared: Declared) -> Iterator[Part]:
    name, value = declared.name, getattr(part.model, declared.name)
    prefix = f"{name}." if declared.key.prefix is None else declared.key.prefix
    if isinstance(value, Model):
        yield Part(value, part, (*part.path, name), f"{part.place}{name}.", part.address + prefix)
        return
    for index, child in enumerate(value or ()):
        called = child.id if isinstance(child, Named) else f"#{index + 1}"
        address = f"{part.address}{prefix}{child.identity or index}."
        yield Part(
            child, part, (*part.path, name, index), f"{part.place}{name}.{called}.", address, index + 1
        )


def with_parts_of(other: M, model: M) -> M:
    """An equal model, which holds the other's parts wherever those equal its own."""
    if model == other:
        return other
    shared = {}
    for declared in declarations(type(model)):
        own, others = getattr(model, declared.name), getattr(other, declared.name, None)
        if declared.holds_parts and isinstance(own, tuple) and isinstance(others, tuple):
            by_identity = {each.identity: each for each in others}
            shared[declared.name] = tuple(
                with_parts_of(by_identity[each.identity], each) if each.identity in by_identity else each
                for each in own
            )
    return model.model_copy(update=shared)


def _mentions_model(annotation: Any) -> bool:
    if isinstance(annotation, type) and issubclass(annotation, Model):
        return True
    return any(_mentions_model(each) for each in get_args(annotation))
