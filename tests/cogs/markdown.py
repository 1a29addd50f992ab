"""Reads a message with the Markdown parser that SimCord draws it with."""

from simcord.preview._markdown import markdown_tokens

KNOWN = {"users": {"1": "user"}, "roles": {"1": "role"}, "channels": {"1": "channel"}, "everyone": True}
_UNFORMATTED = {"paragraph", "inline", "text", "break"}


def _walk(tokens):
    for token in tokens:
        yield token
        yield from _walk(token.get("children", []))


def rendered(markdown):
    """The text that shows, and every kind of formatting, link and mention in it."""
    tokens = list(_walk(markdown_tokens(markdown, "text_display", context=KNOWN)))
    text = "".join("\n" if each["type"] == "break" else each.get("content", "") for each in tokens)
    return text.replace("\u200b", ""), {each["type"] for each in tokens} - _UNFORMATTED
