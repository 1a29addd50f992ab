"""Mistakes in the layout of a sheet."""

from collections.abc import Iterator

from core_rules.engine.game import Game
from core_rules.engine.numbers import Role
from core_rules.rulebook.mistakes import Mistake, repeated, unknown
from core_rules.schema.layout import IN_BRACES, Everything, Layout
from core_rules.schema.parts import parts_of
from core_rules.schema.things import Action
from core_rules.text.cleaning import fold, snake_case


def layout_mistakes(game: Game) -> Iterator[Mistake]:
    """A fraction needs a division. Each name in a layout must mean something, and have one place."""
    for derived in game.definition.derived:
        if derived.fraction and (derived.dice or not game.plan.formula(derived.formula).division):
            text = 'needs a formula that divides last of all, as in "(might + grace) / 4".'
            yield Mistake(f"derived.{derived.id}.fraction", text)
    layout = game.definition.sheet
    if layout == Layout():
        return
    placeable = _placeable(game)
    for_each = [derived.id for derived in game.derived if derived.each]
    in_the_head = [*game.steps_by_id, *(pool.id for pool in game.pools)]
    yield from unknown("sheet.hide", layout.hide, {*placeable, *in_the_head, *for_each})
    named: list[str] = []
    for page in layout.pages:
        for section in page.sections:
            place = f"sheet.pages.{snake_case(page.name)}.sections.{snake_case(section.name)}.shows"
            yield from unknown(place, section.shows, placeable)
            named += () if section.repeats else section.shows
    yield from unknown("sheet.short", layout.short, placeable)
    yield from unknown("sheet.headline", IN_BRACES.findall(layout.headline), {*game.steps_by_id, *game.names})
    things = [number.thing for number in game.plan.numbers.values() if number.thing and layout.facts]
    yield from unknown("sheet.facts", layout.facts, {name for each in things for name in each.facts})
    alone = [derived.id for derived in game.definition.derived if not derived.each]
    steps = [step.id for step in game.scored_steps]
    yield from unknown("sheet.beside", layout.beside, {*game.step_of, *alone, *steps})
    for key, derived_ids in layout.beside.items():
        if key in steps:
            yield from unknown(f"sheet.beside.{key}", derived_ids, for_each)
        else:
            yield from unknown(f"sheet.beside.{key}", derived_ids, set(alone) - set(layout.beside))
            named += derived_ids
    yield from repeated("sheet", named)
    yield from repeated("sheet.pages", [fold(page.name) for page in layout.pages])


def _placeable(game: Game) -> set[str]:
    """Choices, pools and conditions always head the sheet."""
    names = {*Everything, *game.step_of, *game.text_names, *game.features, *game.items}
    names.update(derived.id for derived in game.definition.derived if not derived.each)
    names.update(step.id for step in game.steps if step not in game.choice_steps)
    names.update(group.id for group in game.averages)
    for number in game.plan.numbers.values():
        if number.role in (Role.SCORE, Role.FEATURE, Role.ITEM):
            names.update(number.tags)
        if number.thing is not None:
            names.update(f"actions.{name}" for name in (number.key, *number.tags))
    for counter in game.counters:
        names.update([counter.id, f"counters.{counter.id}", *counter.tags])
    for part in parts_of(game.definition):
        if isinstance(part.model, Action):
            names.update(f"actions.{tag}" for tag in part.model.tags)
    names.update(["actions.damage", "actions.healing"])
    return names
