"""The card in words, for screen readers."""

from bot.pictures.subject import Subject
from core_rules.engine.counters import CounterState
from core_rules.play.layout import LaidOut
from core_rules.play.outline import outline
from core_rules.play.rows import Row
from core_rules.text.cleaning import one_line

_MOST_UTF16_UNITS = 1024


def alt_text(subject: Subject) -> str:
    """The most useful facts first, cut to Discord's limit for an attachment's description."""
    sheet, laid_out = subject.sheet, LaidOut(subject.sheet)
    facts = [f"Character card for {subject.name} ({sheet.made_under.name})"]
    facts += filter(None, [laid_out.headline])
    facts += [f"{step}: {option}" for step, option in laid_out.further_choices]
    facts += map(_counter_in_words, laid_out.counters)
    facts += map(_row_in_words, laid_out.conditions)
    facts += [f"{balance.pool.name}: {balance.left:,} left" for balance in laid_out.pools]
    facts.append(f"{sheet.xp_title}: {sheet.progress.xp:,} in hand, {sheet.progress.earned:,} earned")
    for block in outline(laid_out):
        phrases = [f"{each.name}: {each.text}" for each in block.texts]
        phrases += map(_row_in_words, block.rows)
        if phrases:
            facts.append(f"{block.title}: {', '.join(phrases)}".removeprefix(": "))
    text = one_line(". ".join(facts) + ".")
    encoded = text.encode("utf-16-le")
    if len(encoded) <= 2 * _MOST_UTF16_UNITS:
        return text
    kept = encoded[: 2 * (_MOST_UTF16_UNITS - 1)].decode("utf-16-le", errors="ignore")
    # Ending at a comma keeps a score of 15 from being read out as 1.
    return kept.rsplit(", ", 1)[0] + "…"


def _counter_in_words(counter: CounterState) -> str:
    words = f"{counter.name}: {counter.current:,}"
    if counter.maximum is not None:
        words += f" of {counter.maximum:,}"
    if counter.down:
        words += ", down"
    return words


def _row_in_words(row: Row) -> str:
    return " ".join(f"{each.stat.name} {each.text}".rstrip() for each in (row, *row.beside, *row.extras))
