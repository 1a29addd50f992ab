"""What there is to read about the things on a sheet, beyond the line that each has there."""

from collections.abc import Iterable
from dataclasses import dataclass

from core_rules.play.layout import LaidOut
from core_rules.play.rows import Kind, Row
from core_rules.play.sheet import Sheet
from core_rules.schema.things import Thing
from core_rules.text.names import handle_of
from core_rules.text.phrases import listed
from core_rules.wording.terms import additions
from core_rules.wording.things import facts_line, thing_lines


@dataclass(frozen=True)
class Detail:
    key: str
    thing: Thing
    page: str | None
    """None for what is in the head of the sheet."""

    @property
    def handle(self) -> str:
        return handle_of(self.key)

    def effects(self, sheet: Sheet) -> list[str]:
        """Its facts, and all that it does, unless the layout leaves that to its description."""
        plan = sheet.made_under.plan
        if sheet.current.definition.sheet.facts and self.thing.description:
            return [facts_on_a_sheet(sheet, self.thing)]
        added = additions(self.thing.adds, plan)
        return [*thing_lines(self.thing, plan), *([f"Gives {listed(added)}."] if added else [])]


def facts_on_a_sheet(sheet: Sheet, thing: Thing) -> str:
    """Those that the layout names, or else all."""
    wanted = sheet.current.definition.sheet.facts
    if not wanted:
        return facts_line(thing)
    facts = {name: thing.facts[name] for name in wanted if name in thing.facts}
    return facts_line(thing.model_copy(update={"facts": facts}))


def details(sheet: Sheet, laid_out: LaidOut) -> list[Detail]:
    """Each condition, entry, feature and item that the game says something about, in the sheet's order."""
    found = _of_rows(sheet, laid_out.conditions, None)
    for placed in laid_out.sections:
        if placed.section.kind is Kind.STATS:
            found += _of_rows(sheet, placed.section.rows, placed.page)
    return list({each.key: each for each in found}.values())


def _of_rows(sheet: Sheet, rows: Iterable[Row], page: str | None) -> list[Detail]:
    found = []
    for row in rows:
        number = sheet.made_under.plan.numbers.get(row.stat.id)
        thing = number.thing if number and row.bar is None else None
        if thing and any(
            (thing.description, thing.facts, thing.rolls, thing.at_least, thing.becomes, thing.actions)
        ):
            found.append(Detail(row.stat.id, thing, page))
    return found
