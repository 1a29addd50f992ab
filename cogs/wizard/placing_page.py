"""The page that hands out a quick set's numbers, highest first."""

from collections import Counter
from collections.abc import Sequence

from bot.usecases.wizard.state import Wizard
from cogs.kit.routes import Route
from cogs.kit.text import chunks, plain
from cogs.kit.widgets import PRIMARY, Part, Screen, button, menu, option, row
from cogs.wizard import stat_lists
from cogs.wizard.frame import Frame, small, undo_button
from core_rules.text.phrases import listed

_MOST_WITH_BUTTONS = 8
COUNT_WORDS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight", 9: "nine"}


def placing_page(wizard: Wizard) -> Screen:
    """Asks which stats get the next number."""
    draft, step, frame = wizard.draft, wizard.scoring.step, Frame(wizard)
    given = []
    for key, number in zip(draft.placed, draft.quick_set, strict=False):
        given.append(f"{plain(step.names[key])} **{number}**")
    waiting = draft.quick_set[len(draft.placed) :]
    if len(step.all_stats) <= _MOST_WITH_BUTTONS:
        at_once, controls = 1, _buttons(wizard)
    else:
        at_once = waiting.count(waiting[0])
        controls = _menus(wizard, at_once)
    question = f"Which gets the {waiting[0]}?"
    if at_once > 1:
        question = f"Which {COUNT_WORDS.get(at_once, at_once)} get {waiting[0]}?"
    back = button("Back", Route.GO_TO(wizard.character.id, wizard.token()))
    return frame.screen(
        body=[frame.room.fit(given, 1200, " · ") or small("Give each number of the set to a stat.")],
        status=[f"### {question}", small(_still_to_come(waiting[at_once:]))],
        controls=controls,
        navigation=row(back, undo_button(wizard)),
    )


def _buttons(wizard: Wizard) -> list[Part]:
    buttons = []
    for stat in wizard.scoring.step.all_stats:
        if stat.id not in wizard.draft.placed:
            buttons.append(button(stat.name, Route.PLACE(wizard.character.id, stat.id), PRIMARY))
    return [row(*pair) for pair in chunks(buttons, 2)]


def _menus(wizard: Wizard, most: int) -> list[Part]:
    options = []
    for stat in stat_lists.open_section(wizard):
        if stat.id in wizard.scoring.step.names and stat.id not in wizard.draft.placed:
            options.append(option(stat.name, stat.id, stat.description))
    return [
        stat_lists.section_menu(wizard, Route.PLACE_AMONG(wizard.character.id)),
        menu(Route.PLACE(wizard.character.id, ""), "Pick…", options, most=most),
    ]


def _still_to_come(numbers: Sequence[int]) -> str:
    """Such as "Then two 3s and 2. The rest get 0." """
    *runs, (lowest, lowest_count) = Counter(numbers).items()
    rest = f"The rest get {lowest}." if lowest_count > 1 else f"The last gets {lowest}."
    phrases = []
    for number, count in runs:
        if count == 1:
            phrases.append(str(number))
        else:
            phrases.append(f"{COUNT_WORDS.get(count, count)} {number}s")
    if not phrases:
        return rest
    return f"Then {listed(phrases, most=8)}. {rest}"
