"""Reading what the bot has posted of its own accord."""

from tests.table import Panel


def posted(person, channel_id=None):
    """The public messages in a channel or thread, oldest first, as this person sees them."""
    channel_id = channel_id or person.table.channel.id
    messages = person.table.env.backend.messages[channel_id]
    panels = [Panel(person, channel_id, key) for key in sorted(messages)]
    return [each for each in panels if each.parts and not each.private]


def mentioning(person, channel_id=None):
    return [each for each in posted(person, channel_id) if f"<@{person.id}>" in each.text]


async def told(person):
    """The last notice to this person in the table's channel, once they have opened it."""
    return await mentioning(person)[-1].press("Read it")
