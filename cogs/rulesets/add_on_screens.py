"""Screens for installing and removing add-ons."""

from bot.usecases.games.add_ons import Change, Proposal
from cogs.kit.routes import Route
from cogs.kit.text import bold, plain
from cogs.kit.widgets import DANGER, SUCCESS, Screen, confirmation, done
from cogs.rulesets import screens


def question(proposal: Proposal, *, has_changed: bool = False) -> Screen:
    """What installing or removing an add-on would do, with its Confirm."""
    add_on, preview, removes = proposal.change.add_on, proposal.preview, proposal.change.removes
    name, game = plain(add_on.name), plain(preview.game.name)
    if removes:
        lines = [f"### Remove {name} from {game}?"]
        after = "Characters keep what they took from it until `/character update`, which drops that."
    else:
        lines = [f"## Add {name} to {game}?\n-# add-on · no mistakes found"]
        lines += [plain(add_on.description)] if add_on.description else []
        after = "Finished characters pay any new prices at once, and get the rest with `/character update`."
        if proposal.replaces:
            after = f"**This replaces the add-on {plain(proposal.replaces.name)}.** {after}"
    lines += [*screens.change_lines(preview), after, *screens.loss_lines(preview)]
    if has_changed:
        lines.append("**The rules have changed since you were asked, so nothing is done yet.**")
    return confirmation(lines, Route.CHANGE_ADD_ONS(proposal.ticket), style=DANGER if removes else SUCCESS)


def done_screen(change: Change) -> Screen:
    if change.removes:
        return done(f"Removed the add-on {bold(change.add_on.name)}.")
    return done(
        f"Installed the add-on {bold(change.add_on.name)}.",
        "-# To change it, edit the file and upload it again. `/ruleset remove` takes it out.",
    )
