"""A step that picks one option, which may set budgets, suggest scores or lower prices."""

from typing import Annotated, Literal

from pydantic import Field

from core_rules import limits
from core_rules.model.build import Build, Verdict
from core_rules.model.fields import Blurb, Count, Description, Id, Named, Points, ScoreText, Xp
from core_rules.text.names import suggestion
from core_rules.text.wording import listed, quoted


class Option(Named):
    description: Blurb = ""
    allowed: bool = True
    budgets: dict[Id, Points] = {}
    """The budget that this option gives, by step id."""
    free_scale_ups: dict[Id, Count] = {}
    """The free Scale-ups that this option gives, by step id."""
    scores: dict[Id, ScoreText] = {}
    """Pre-made scores, by stat id."""
    discounts: dict[Id, Xp] = {}
    """Lower XP prices, by stat id."""


class ChoiceStep(Named):
    kind: Literal["choice"]
    description: Description = ""
    optional: bool = False
    options: Annotated[tuple[Option, ...], Field(min_length=1, max_length=limits.OPTIONS)]

    @property
    def allowed_options(self) -> list[Option]:
        return [option for option in self.options if option.allowed]

    def chosen(self, build: Build) -> Option | None:
        wanted = build.choices.get(self.id)
        return next((option for option in self.options if option.id == wanted), None)

    def judge(self, build: Build) -> Verdict:
        names = [option.name for option in self.allowed_options]
        option = self.chosen(build)
        if option is None and (typed := build.choices.get(self.id)) is not None:
            return Verdict((f"There is no {self.name} called {quoted(typed)}. {suggestion(typed, names)}",))
        if option is None and not (self.optional or build.npc):
            return Verdict((f"No {self.name} is chosen. Pick {listed(names, 'or')}.",))
        if option is not None and not (option.allowed or build.npc):
            others = f" Pick {listed(names, 'or')}." if names else ""
            return Verdict((f"{option.name} is not allowed at this table.{others}",))
        return Verdict()
