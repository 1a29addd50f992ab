"""Reading what the bot has posted of its own accord."""

from tests.table import Panel


def posted(person, channel_id=None):
    """The public messages in a channel or thread, oldest first, as this person sees them."""
    channel_id = channel_id or person.table.channel.id
    messages = person.table.env.backend.messages[channel_id]
    panels = [Panel(person, channel_id, key) for key in sorted(messages)]
    return [each for each in panels if each.parts and not each.private]


def told(person):
    """The last message in the table's channel that mentions this person."""
    return [each for each in posted(person) if f"<@{person.id}>" in each.text][-1]
