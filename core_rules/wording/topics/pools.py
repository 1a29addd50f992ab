"""The topics of pools, and of the tables that formulas look numbers up in."""

from collections.abc import Iterator

from core_rules.engine.game import Game
from core_rules.schema.extras import Table
from core_rules.schema.pools import Pool
from core_rules.text.phrases import amount_of, listed
from core_rules.wording.numbers import condition_in_words, formula_in_words, points_of
from core_rules.wording.terms import overflow_line


def pool_lines(game: Game, pool: Pool) -> Iterator[str]:
    """How large a pool is, what it pays for, and what becomes of the rest."""
    plan = game.plan
    size = points_of(pool, pool.size) if isinstance(pool.size, int) else formula_in_words(pool.size, plan)
    yield f"A pool of {size}."
    if pool.when:
        yield f"It exists only with: {condition_in_words(pool.when, plan)}."
    if givers := dict.fromkeys(source.name for source, _ in plan.additions.get(pool.id, ())):
        yield f"More can come from {listed(list(givers), 'or')}."
    if steps := [step.name for step in game.steps if pool.id in plan.with_overflow(step.pool_ids)]:
        yield f"At creation it is used by {listed(steps)}."
    if pool.pays_for:
        yield f"It pays only for: {formula_in_words(pool.pays_for, plan)}."
    if pool.overflow:
        yield overflow_line(pool.overflow, plan)
    if pool.spare_xp:
        yield f"Each point left over becomes {amount_of(pool.spare_xp, game.xp_name)}."
    elif pool.lasting:
        yield "What is left stays open in play."
    elif pool.must_spend_all:
        yield "All of it must be spent."
    else:
        yield "Leaving points unspent is only a warning."
    if sold := [upgrade.name for upgrade in game.upgrades if pool.id in upgrade.pool]:
        yield f"In play it pays for {listed(sold)}."


def table_lines(game: Game, table: Table) -> Iterator[str]:
    """A table's rows. Where a labelled stat looks it up, they go by that stat's labels."""
    read = game.what_looks_up.get(table.id, "")
    labels = dict(game.step_of[read].labels) if read in game.step_of else {}
    if read and not labels:
        yield f"It goes by {formula_in_words(read, game.plan)}."
    for row, value in sorted(table.rows.items()):
        yield f"{labels.get(row, f'From {row:,}')}: {value:,}"
