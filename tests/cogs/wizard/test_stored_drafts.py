"""The stored form of a draft. A change to it takes a migration."""

import sqlalchemy as sa

from bot.storage.tables import characters
from tests.cogs.drafting import blank


async def test_what_is_stored_names_its_steps(table):
    await (await (await blank(table.alice)).pick("8")).type_scores("str 66")
    query = sa.select(characters.c.draft)
    assert await table.app.database.read(lambda connection: connection.execute(query).scalar_one()) == {
        "page": "traits",
        "may_change_game": True,
        "focus": "charisma",
        "hand": None,
        "history": [{"page": "traits", "replaced": {"scores": {"aptitude": None}}, "game_id": None}],
        "typed": {"traits": {"text": "str 66", "accepted": False}},
        "rule_changes": [],
        "gm_note": "",
        "number_in_hand": None,
        "refused_form": None,
        "keeps_used_gear": False,
        "levelling": False,
    }
