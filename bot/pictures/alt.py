"""The card in words, for screen readers."""

from bot.pictures.subject import Subject
from core_rules.text.cleaning import one_line

_MOST_UTF16_UNITS = 1024


def alt_text(subject: Subject) -> str:
    """The most useful facts first, cut to Discord's limit for an attachment's description."""
    sheet = subject.sheet
    facts = [f"Character card for {subject.name} ({sheet.made_under.name})"]
    facts += [f"{step}: {option}" for step, option in sheet.choices]
    facts += [f"{g.name}: {g.current:,} of {g.maximum:,}{', down' if g.down else ''}" for g in sheet.gauges]
    facts.append(f"XP: {sheet.progress.xp:,} in hand, {sheet.progress.earned:,} earned")
    for section in sheet.sections:
        facts.append(f"{section.title}: {', '.join(f'{row.stat.name} {row.text}' for row in section.rows)}")
    text = one_line(". ".join(facts) + ".")
    encoded = text.encode("utf-16-le")
    if len(encoded) <= 2 * _MOST_UTF16_UNITS:
        return text
    kept = encoded[: 2 * (_MOST_UTF16_UNITS - 1)].decode("utf-16-le", errors="ignore")
    # Ending at a comma keeps a score of 15 from being read out as 1.
    return kept.rsplit(", ", 1)[0] + "…"
