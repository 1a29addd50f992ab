"""The wizard's panel, whatever page it is on, and the messages around it."""

from collections.abc import Callable
from typing import Any

from discord import ui

from bot.records.draft_record import GAME_PAGE
from bot.records.stored import GRACE_DAYS, Character, Status
from bot.usecases.characters.sheets import SheetView
from bot.usecases.wizard.copying import Copy
from bot.usecases.wizard.state import Wizard
from cogs.kit.routes import Route
from cogs.kit.text import bold, plain
from cogs.kit.widgets import AMBER, DANGER, Screen, button, menu, option, row
from cogs.sheets.screens import sheet_screen
from cogs.wizard.choice_page import choice_page
from cogs.wizard.frame import Frame
from cogs.wizard.list_page import list_page
from cogs.wizard.page import Page
from cogs.wizard.review_page import review_page
from cogs.wizard.roll_page import has_roll_page, roll_page
from cogs.wizard.scores_page import scores_page
from cogs.wizard.text_page import text_page
from core_rules.creation.decisions import open_decisions, unspent_in
from core_rules.engine.sharing import Balance
from core_rules.text.phrases import amount_of, listed
from core_rules.wording.numbers import points_of

_MOST_LEFT_BEHIND = 25

# The page for each kind of step. It is given the wizard, the step, and which part of a long list to show.
PAGES: dict[str, Callable[[Wizard, Any, int], Page]] = {
    "choice": choice_page,
    "point_buy": scores_page,
    "scaled": scores_page,
    "list": list_page,
    "text": text_page,
}


def wizard_screen(
    wizard: Wizard, page_number: int = 0, *, more: int = 0, keeping: Route | None = None
) -> Screen:
    """The open page. `page_number` is the part to show of a long body, and the rest is for `Page.screen`."""
    return _open_page(wizard, page_number).screen(more, keeping)


def _open_page(wizard: Wizard, page_number: int) -> Page:
    if wizard.draft.page == GAME_PAGE:
        return _game_page(wizard)
    step = wizard.step
    if step is None:
        return review_page(wizard, page_number)
    if has_roll_page(wizard, step):
        return roll_page(wizard, step)
    return PAGES[step.kind](wizard, step, page_number)


def _game_page(wizard: Wizard) -> Page:
    advice = "Ask your GM if you are not sure."
    if not wizard.is_blank:
        advice = f"Pick {plain(wizard.game.name)} to carry on. Any other starts afresh, which you can undo."
    options = [option(game.name, game.id, game.description) for game in wizard.games]
    return Frame(wizard).page(
        body=[],
        status=["### Which game?", advice],
        controls=[menu(Route.GAME(wizard.character.id), "Choose a game…", options)],
        navigation=None,
    )


def finished_screen(view: SheetView, *, shop_follows: bool = False) -> Screen:
    character = view.character
    if character.status is Status.PENDING:
        news = "✅ Finished. A GM needs to approve it in `/roster`, and you will be told."
    elif character.in_use:
        news = "✅ Finished, and now your active character. `/sheet` shows it any time."
    else:
        news = "✅ Finished. `/sheet` finds it by name."
    if shop_follows:
        news += " Now spend the points of its levels, below."
    return sheet_screen(view, news=news + _points_left(view, shop_follows))


def updated_screen(view: SheetView, has_changed: bool, *, shop_follows: bool) -> Screen:
    """After Finish on an update. Level up opens its shop under this, if there are points to spend."""
    if view.character.update_waits:
        news = (
            "✅ The update waits for a GM in `/roster`, and you will be told. Until then, play on as above."
        )
        return sheet_screen(view, news=news)
    if shop_follows:
        return sheet_screen(view, news="✅ Saved. Now spend this level's points, below.")
    news = "✅ Updated." if has_changed else "Nothing was changed."
    return sheet_screen(view, news=news + _points_left(view))


def _points_left(view: SheetView, shop_follows: bool = False) -> str:
    """A line on the points that the build left and that can still be spent, if there are any."""
    later = {balance.pool.id: balance for balance in unspent_in(open_decisions(view.sheet.creation))}
    in_shop = [each for key, each in view.sheet.pools.items() if each.left > 0 and key not in later]
    lines = ""
    for balances, command in ((list(later.values()), "/character update"), (in_shop, "/upgrade")):
        if balances and not (shop_follows and balances is in_shop):
            points = listed([_points_of_pool(each) for each in balances], most=3)
            lines += f"\n⚠️ Not spent yet: {plain(points)}. Spend later with `{command}`."
    return lines


def _points_of_pool(balance: Balance) -> str:
    """Such as "27 points of Abilities" or "2 Ability points"."""
    pool = balance.pool
    if pool.name.lower().endswith(pool.unit or "points"):
        return amount_of(balance.left, pool.name)
    return f"{points_of(pool, balance.left)} of {pool.name}"


def copy_notice(copy: Copy) -> Screen:
    """What a new draft took from the character that it copies, and what it did not."""
    lines = [
        f"This is a copy of {bold(copy.original.name)} as first built, under today's rules. "
        "XP, purchases, items from play, the description and the notes were not copied."
    ]
    if copy.left_behind:
        names = plain(listed(copy.left_behind, most=_MOST_LEFT_BEHIND))
        lines.append(f"⚠️ Left out too, since a new character has no place for them: {names}.")
    return Screen("\n".join(lines))


def thread_pointer(character: Character, thread_id: int, link: str, resumed: bool) -> Screen:
    """The reply to /newchar, which leads to the thread."""
    verb = "Build"
    if resumed:
        verb = "Carry on with"
    elif character.open_update:
        verb = "Update"
    return Screen(
        f"{verb} {bold(character.name)} in your private thread: <#{thread_id}>",
        row(
            ui.Button(label="Open the thread", url=link),
            button("Build here instead", Route.BUILD_HERE(character.id)),
        ),
    )


def discard_question(character: Character, from_list: bool) -> Screen:
    """Asks before a draft or an update is thrown away. Back returns to the list or the panel that asked."""
    question, confirm = f"Discard {plain(character.name)}?", Route.DISCARD(character.id)
    outcome = "The draft will be gone for good."
    if character.open_update:
        question, confirm = "Cancel this update?", Route.CANCEL_UPDATE(character.id)
        outcome = f"Its answers are thrown away, and {bold(character.name)} stays in play, unchanged."
    elif character.finished_at:
        outcome = f"`/character restore` can bring it back for {GRACE_DAYS} days."
    back = Route.CHARACTERS(0) if from_list else Route.WIZARD(character.id, 0)
    return Screen(
        f"### {question}",
        outcome,
        row(button("Confirm", confirm, DANGER), button("Back", back)),
        colour=AMBER,
    )
