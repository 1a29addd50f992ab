"""A form, and the answers that come back from it."""

from collections.abc import Iterator
from typing import Any

from discord import ui

from bot.records.stored import fingerprint
from bot.usecases.refused_forms import Answer, RefusedForm
from cogs.kit.routes import made_unique, marks_of
from cogs.kit.text import clip
from core_rules.text.cleaning import storable

_MARK_LENGTH = 6


class Form(ui.Modal):
    """A modal. Like a screen it is not kept in memory, and its custom id routes the answer.

    `opener` labels the button that opens it after a pick in a private message.
    """

    def __init__(
        self, title: str, custom_id: str, *fields: ui.Item[Any], opener: str = "Open the form"
    ) -> None:
        super().__init__(title=clip(title, 45))
        self.opener = opener
        for each in fields:
            self.add_item(each)
        labels = [each.text for each in fields if isinstance(each, ui.Label)]
        opens_with = [(box.custom_id, _opens_with(box)) for box in self._fields()]
        self.stamp = fingerprint(self.title, labels, opens_with)[:_MARK_LENGTH]
        self._stamped_id = made_unique(custom_id, self.stamp)
        self.custom_id = self._id_of_contents()
        self.stop()

    def refill(self, refused: RefusedForm) -> None:
        """Open with the answers that were given to a form with this stamp."""
        answers = {answer.key: answer for answer in refused.answers}
        for field in self._fields():
            answer = answers.get(field.custom_id, Answer(key=field.custom_id))
            if isinstance(field, ui.TextInput):
                field.default = answer.typed[: field.max_length] or None
            else:
                for option in field.options:
                    option.default = option.value in answer.picked
        self.custom_id = self._id_of_contents()

    def _id_of_contents(self) -> str:
        """A phone may show a form as it first saw it under an id, so the id follows the contents."""
        return made_unique(self._stamped_id, fingerprint(self.to_components())[:_MARK_LENGTH])

    def _fields(self) -> list[ui.TextInput[Any] | ui.Select[Any]]:
        return [each for each in self.walk_children() if isinstance(each, (ui.TextInput, ui.Select))]


def _opens_with(field: ui.TextInput[Any] | ui.Select[Any]) -> object:
    if isinstance(field, ui.TextInput):
        return field.default
    return [option.value for option in field.options if option.default]


def stamp_in(custom_id: str) -> str:
    """The stamp of the form that has this id. One that an earlier release opened has none."""
    return next(iter(marks_of(custom_id)), "")


def answers_in(components: list[dict[str, Any]]) -> Iterator[Answer]:
    """The fields of a submitted form, fit to be stored."""
    for component in components:
        if "custom_id" in component:
            typed, picked = storable(component.get("value") or ""), component.get("values") or []
            yield Answer(key=component["custom_id"], typed=typed, picked=picked)
        elif "component" in component:  # a label
            yield from answers_in([component["component"]])
        else:
            yield from answers_in(component.get("components", []))
