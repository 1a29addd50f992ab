"""The page that hands out the numbers of an array or a quick set."""

from collections.abc import Sequence

from discord import SelectOption

from bot.usecases.wizard.state import Wizard, handle_of
from cogs.kit.routes import Route
from cogs.kit.text import Room, bold, plain
from cogs.kit.widgets import AMBER, BLUE, MENU_SIZE, Part, button, menu, option, row, separator
from cogs.wizard import own_entries, stat_facts, stat_lists
from cogs.wizard.frame import Frame, introduction, navigation, next_or_skip, small, undo_button
from cogs.wizard.page import Page
from cogs.wizard.pools import pools_line
from cogs.wizard.roll_page import after_the_roll, dice_to_place, roll_button
from cogs.wizard.score_controls import random_button, typing_button
from cogs.wizard.score_lines import computed_lines
from core_rules.creation.placing import Placing
from core_rules.engine.problems import Code
from core_rules.schema.fields import Stat
from core_rules.text.phrases import listed
from core_rules.wording.problems import Verdict

_COUNT_WORDS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight", 9: "nine"}
_WHILE_PLACING = (Code.NOT_THE_ARRAY, Code.ARRAY_NOT_PLACED, Code.REQUIREMENT)


def array_page(wizard: Wizard, placing: Placing) -> Page:
    """Who has each number, and a menu in which to tick the stats that get the number in hand."""
    if wizard.draft.hand:
        return _hand_page(wizard, placing)
    scoring, frame = wizard.scoring, Frame(wizard)
    room, number = frame.room, _number_in_hand(wizard, placing)
    problems = _problems(placing)
    status = [
        pools_line(scoring, room),
        stat_facts.problem_lines(wizard, problems, room),
        room.take(stat_lists.search_note(wizard)),
        "" if wizard.alerts or wizard.reasons else stat_facts.marked_lines(scoring, room),
        room.take(_question(wizard, placing, number)),
    ]
    holders = _holder_lines(placing, number, room)
    # Until a roll is placed, the dice are the news, and the numbers would follow from scores that nobody has.
    is_placing_a_roll = placing.step.roll_in(wizard.build) and not placing.is_complete
    computed = "" if is_placing_a_roll else computed_lines(wizard, room)
    find = stat_lists.find_button(wizard) if stat_lists.shows_one_section(wizard) else None
    controls = [
        *_stat_menus(wizard, placing, number),
        _number_menu(wizard, placing, number),
        after_the_roll(wizard),
        row(roll_button(wizard)),
        own_entries.edit_buttons(wizard),
        row(own_entries.write_in_button(wizard)),
        row(find),
    ]
    return frame.page(
        body=[
            introduction(placing.step, room),
            dice_to_place(wizard, room),
            computed,
            separator() if computed else None,
            holders,
        ],
        status=status,
        controls=controls,
        extras=[typing_button(wizard), random_button(wizard)],
        navigation=navigation(wizard, next_or_skip(wizard, done=scoring.verdict.legal)),
        colour=AMBER if problems else BLUE,
    )


def _hand_page(wizard: Wizard, placing: Placing) -> Page:
    """The build is as it was until every number is placed, so nothing about it is shown. Back gives up."""
    frame, number = Frame(wizard), _number_in_hand(wizard, placing)
    question = frame.room.take(_question(wizard, placing, number))
    marked = stat_facts.marked_lines(placing.scoring, frame.room)
    back = button("Back", Route.GO_TO(wizard.character.id, wizard.token()))
    return frame.page(
        body=[_holder_lines(placing, number, frame.room)],
        status=[marked, question],
        controls=[*_stat_menus(wizard, placing, number), _number_menu(wizard, placing, number)],
        navigation=row(back, undo_button(wizard)),
    )


def _number_in_hand(wizard: Wizard, placing: Placing) -> int:
    number = wizard.draft.number_in_hand
    if number is not None and number in placing.holders:
        return number
    return placing.after(max(placing.holders))


def _problems(placing: Placing) -> tuple[str, ...]:
    """While numbers are still to be given, the question says so, and the step as a whole is not judged."""
    findings = placing.scoring.score_findings
    if not placing.is_complete:
        findings = [each for each in findings if each.code not in _WHILE_PLACING]
    return Verdict(findings).problems


def _name(placing: Placing, number: int) -> str:
    """The number as the game writes it, such as d8, A or +4 Great."""
    written, label = placing.step.written(number), placing.step.labels.get(number)
    if label and label != written:
        return f"{written} {label}"
    return written


def _question(wizard: Wizard, placing: Placing, number: int) -> str:
    name = plain(_name(placing, number))
    if placing.is_complete and placing.scoring.verdict.legal:
        if not wizard.may_replace(placing.step):
            return "All given. Press **Next**."
        return f"All given. Press **Next**, or change what gets {name}."
    wanted, held = placing.wanted(number), len(placing.holders[number])
    if held > wanted:
        return f"### Untick {held - wanted} of those at {name}"
    if wanted == 1:
        return f"### Which gets {name}?"
    if 0 < held < wanted:
        return f"### Which get {name}? {wanted - held} more"
    return f"### Which {_COUNT_WORDS.get(wanted, wanted)} get {name}?"


def _holder_lines(placing: Placing, in_hand: int, room: Room) -> str:
    lines = []
    for number, stats in placing.holders.items():
        names = [plain(stat.name) for stat in stats]
        missing = placing.wanted(number) - len(stats)
        if missing > 0 and not placing.is_complete:
            names.append(f"*{missing} to pick*" if len(placing.arrays) == 1 else f"*up to {missing}*")
        if names:
            mark = " ◂" if number == in_hand else ""
            lines.append(f"{bold(_name(placing, number))}: {', '.join(names)}{mark}")
    if len(placing.arrays) > 1 and not placing.is_complete:
        arrays = [placing.step.array_text(array) for array in placing.arrays]
        lines.append(small(f"Give {listed(arrays, 'or')}."))
    if placing.step.kind != "list" and len(placing.arrays[0]) < len(placing.scores):
        lines.append(small(f"The rest get {_name(placing, placing.step.resting)}."))
    return room.fit(lines, 1400, where=" in the review")


def _stat_menus(wizard: Wizard, placing: Placing, number: int) -> list[Part]:
    menus = [stat_lists.far_section_menu(wizard)]
    for section in stat_lists.sections_in_view(wizard):
        placeholder = section.title or f"Pick for {_name(placing, number)}"
        menus.append(_stat_menu(wizard, placing, number, section.stats, f"{placeholder}…"))
    return menus


def _stat_menu(
    wizard: Wizard, placing: Placing, number: int, stats: Sequence[Stat], placeholder: str
) -> Part:
    """The stats that have the number or none come first, then those that have another, then the locked."""
    scoring = placing.scoring
    free: list[SelectOption] = []
    placed: list[SelectOption] = []
    locked: list[SelectOption] = []
    for stat in stats:
        if stat.id not in placing.scores:
            continue
        now, lock = placing.scores[stat.id], stat_facts.lock(scoring, stat, number)
        has_another = now not in (number, placing.step.resting)
        hint = stat_facts.hint(scoring, stat, lock, f"Now {_name(placing, now)}" if has_another else "")
        among = locked if lock else placed if has_another else free
        among.append(option(stat.name, handle_of(stat.id), hint, chosen=now == number))
    most = max(placing.wanted(number), len(placing.holders[number]), 1)
    custom_id = Route.GIVE_NUMBER(wizard.character.id, wizard.token(), number)
    return menu(custom_id, placeholder, free + placed + locked, most=most, least=0)


def _number_menu(wizard: Wizard, placing: Placing, in_hand: int) -> Part:
    """The array's other numbers. Of more than a menu holds, it has those around the one in hand."""
    numbers = [number for number in placing.holders if number != in_hand]
    first = max(min(list(placing.holders).index(in_hand) - MENU_SIZE // 2, len(numbers) - MENU_SIZE), 0)
    options = []
    for number in numbers[first : first + MENU_SIZE]:
        holders = listed([stat.name for stat in placing.holders[number]], most=4)
        options.append(option(f"Give {_name(placing, number)}", number, holders))
    return menu(Route.NUMBER_IN_HAND(wizard.character.id, wizard.token()), "Turn to another score…", options)
