"""Columns that follow the dataclasses of `core_rules.character`. Never rename one of their fields."""

from dataclasses import fields
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter


class TypedJson(sa.TypeDecorator[Any]):
    """JSON that is written from a Python type and read back as it. A field at its default is left out."""

    impl = sa.JSON
    cache_ok = True

    def __init__(self, annotation: Any) -> None:
        super().__init__(none_as_null=True)
        self.annotation = annotation
        self._adapter: TypeAdapter[Any] = TypeAdapter(annotation)

    def process_bind_param(self, value: Any, dialect: sa.Dialect) -> Any:
        return self._adapter.dump_python(value, mode="json", exclude_defaults=True)

    def process_result_value(self, value: Any, dialect: sa.Dialect) -> Any:
        return self._adapter.validate_python(value)


def columns_of(dataclass: type) -> list[sa.Column[Any]]:
    """A column for each field, under its name. Numbers and flags are plain, so that queries can use them."""
    plain: dict[Any, Any] = {int: sa.BigInteger, bool: sa.Boolean}
    columns = []
    for field in fields(dataclass):
        columns.append(sa.Column(field.name, plain.get(field.type) or TypedJson(field.type), nullable=False))
    return columns
