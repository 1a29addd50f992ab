"""What a party can be compared on: the `stat` option of /party show."""

from bot.fairness.pacing import paced
from bot.records.stored import fingerprint
from bot.usecases.parties.parties import PartyView
from core_rules.errors import Refusal
from core_rules.play.comparison import Subject, own_subjects, short_names, subjects_of_game
from core_rules.text.names import stats_meant, the_one
from core_rules.text.phrases import SLASH


async def offered(view: PartyView) -> dict[str, Subject]:
    """The subjects on the sheets that the reader may see, each by what is typed for it."""
    subjects: dict[Subject, None] = {}
    games_seen = set()
    async for sheet in paced([member.sheet for member in view.members if member.sheet]):
        if sheet.made_under.digest not in games_seen:
            games_seen.add(sheet.made_under.digest)
            subjects |= dict.fromkeys(subjects_of_game(sheet.made_under))
        subjects |= dict.fromkeys(own_subjects(sheet))

    stats = {subject.name.casefold() for subject in subjects if not subject.is_set}
    labelled: dict[str, tuple[str, Subject]] = {}
    for subject in subjects:
        label = subject.name
        if subject.is_set and label.casefold() in stats:
            label += " (group)"
        labelled.setdefault(label.casefold(), (label, subject))
    return dict(labelled.values())


async def named(view: PartyView, typed: str) -> Subject:
    """The subject that was typed."""
    spellings = {subject: [label] for label, subject in (await offered(view)).items()}
    if not spellings:
        raise Refusal(f"{view.party.name} has no sheet that you can compare.")
    games = {
        member.sheet.made_under.digest: member.sheet.made_under for member in view.members if member.sheet
    }
    for game in games.values():
        for subject, short in short_names(game):
            if subject in spellings:
                spellings[subject].append(short)
    return the_one(stats_meant(typed, spellings), typed, spellings, "stat or group")


def token(subject: Subject) -> str:
    """Stands for a subject in a control, where its name might not fit."""
    return fingerprint(subject.name.casefold(), subject.is_set)


async def with_token(view: PartyView, wanted: str) -> Subject:
    """The subject that a control stands for."""
    async for subject in paced(list((await offered(view)).values())):
        if token(subject) == wanted:
            return subject
    raise Refusal(f"Nobody in the party has that any more. {SLASH}party show has what they have now.")
