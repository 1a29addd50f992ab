"""Every draft in one form: pages named by id, and a half-placed quick set as numbers in hand."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

_characters = sa.table(
    "characters",
    sa.column("id", sa.BigInteger),
    sa.column("server_id"),
    sa.column("game_id"),
    sa.column("game_digest"),
    sa.column("draft", sa.JSON),
    sa.column("open_update", sa.JSON),
)
_servers = sa.table(
    "servers", sa.column("id"), sa.column("uploads", sa.JSON), sa.column("house_rules", sa.JSON)
)
_versions = sa.table(
    "game_versions", sa.column("server_id", sa.BigInteger), sa.column("digest"), sa.column("definition")
)


def upgrade() -> None:
    connection, c = op.get_bind(), _characters.c
    in_wizard = (
        sa.select(_characters, _servers.c.uploads, _servers.c.house_rules)
        .join(_servers, _servers.c.id == c.server_id)
        .where(c.draft.is_not(None) | c.open_update.is_not(None))
    )
    for row in connection.execute(in_wizard).all():
        values = {}
        if row.draft:
            draft = row.draft if "version" in row.draft else _with_named_pages(row.draft, _step_ids(row))
            values["draft"] = _with_hand(draft)
        if row.open_update:
            changes = {"digest": _rules_seen(row), "draft": _with_hand(row.open_update["draft"])}
            values["open_update"] = row.open_update | changes
        if values:
            connection.execute(sa.update(_characters).where(c.id == row.id).values(values))


def _step_ids(row: sa.Row[Any]) -> list[str]:
    query = sa.select(_versions.c.definition).where(
        _versions.c.server_id == row.server_id,
        _versions.c.digest == row.game_digest,
    )
    definition = json.loads(op.get_bind().execute(query).scalar_one())
    return [step["id"] for step in definition["steps"]]


def _with_named_pages(draft: dict[str, Any], step_ids: list[str]) -> dict[str, Any]:
    """Release 1.0 numbered its pages, and kept one typed text, which was for the open page."""

    def named(number: int) -> str:
        if number < 0:
            return "@game"
        return step_ids[number] if number < len(step_ids) else "@review"

    page, history, typed = named(draft["page"]), [], {}
    for move in draft["history"]:
        replaced = {"choices": move["choices"], "scores": move["scores"]}
        history.append({"page": named(move["page"]), "replaced": replaced})
    if draft["typed"]:
        typed[page] = {"text": draft["typed"], "accepted": True}
    return draft | {"page": page, "history": history, "typed": typed}


def _with_hand(draft: dict[str, Any]) -> dict[str, Any]:
    """`placed` named the stats that had been given the first numbers of `quick_set`."""
    dropped = ("version", "numbered_pages", "quick_set", "placed")
    converted = {key: value for key, value in draft.items() if key not in dropped}
    if draft["quick_set"]:
        pairs = list(zip(draft["placed"], draft["quick_set"], strict=False))
        given = [dict(pairs[: count + 1]) for count in range(len(pairs))]
        converted["hand"] = {"numbers": draft["quick_set"], "given": given}
    return converted


def _rules_seen(row: sa.Row[Any]) -> str:
    """Digests are now worked out another way, so the server's rules are named by what they are made from."""
    seen: str = row.open_update["digest"]
    upload: str | None = row.uploads.get(row.game_id)
    house_rules = row.house_rules.get(row.game_id, {})
    if upload and not house_rules and seen != upload:
        return seen  # the rules have changed, and the player has yet to be told
    return (upload or f"bundled {row.game_id}") + json.dumps(house_rules)
