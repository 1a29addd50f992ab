"""What Discord's gateway would send."""

from dataclasses import dataclass
from itertools import count

APPLICATION_ID = 900_000_000_000_000_001
CHANNELS, CATEGORIES, VOICE_CHANNELS, ROLES, THREADS, EMOJIS = 25, 5, 5, 20, 5, 20
COMMAND, COMPONENT, AUTOCOMPLETE = 2, 3, 4
EPHEMERAL, COMPONENTS_V2 = 1 << 6, 1 << 15

_WHEN = "2026-01-01T00:00:00+00:00"
_MEMBER_PERMISSIONS, _MANAGE_SERVER = 1071698660929, 1 << 5
_OPTION_TYPES = {str: 3, int: 4}
_ids = count(1_300_000_000_000_000_000)


def new_id():
    return str(next(_ids))


def server_id(number):
    return 1_000_000_000_000_000_000 + number * 1000


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", []))


def user(user_id):
    name = f"player{user_id % 100_000}"
    return {"id": str(user_id), "username": name, "global_name": name, "discriminator": "0", "avatar": None}


def member(user_id, roles=()):
    return {"user": user(user_id), "roles": [str(each) for each in roles], "joined_at": _WHEN, "flags": 0}


def message(channel_id, data, message_id=None):
    """The message that the bot's `data` becomes."""
    return {
        "id": message_id or new_id(),
        "channel_id": str(channel_id),
        "author": user(APPLICATION_ID) | {"bot": True},
        "type": 0,
        "content": "",
        "timestamp": _WHEN,
        "edited_timestamp": None,
        "tts": False,
        "pinned": False,
        "mention_everyone": False,
        "mentions": [],
        "mention_roles": [],
        "attachments": [],
        "embeds": [],
        "flags": data.get("flags", 0),
        "components": data.get("components", []),
    }


def guild(guild_id):
    """A GUILD_CREATE without privileged intents. Everything in it has an id just above the server's."""
    ids = count(guild_id + 1)
    kinds = [0] * CHANNELS + [4] * CATEGORIES + [2] * VOICE_CHANNELS
    channels = [_channel(next(ids), kind, guild_id) for kind in kinds]
    roles = [_role(guild_id), *(_role(next(ids)) for _ in range(ROLES - 1))]
    return {
        "id": str(guild_id),
        "name": f"The tavern at {guild_id}",
        "unavailable": False,
        "owner_id": "1",
        "member_count": 200,
        "features": ["COMMUNITY", "NEWS"],
        "channels": channels,
        "roles": roles,
        "threads": [_thread(next(ids), guild_id) for _ in range(THREADS)],
        "emojis": [{"id": str(next(ids)), "name": f"emoji_{n}", "roles": []} for n in range(EMOJIS)],
        "stickers": [],
        "members": [member(APPLICATION_ID, [roles[1]["id"]])],
    }


def _channel(channel_id, kind, guild_id):
    overwrites = [{"id": str(guild_id + n), "type": 0, "allow": "1024", "deny": "2048"} for n in (0, 40)]
    voice = {"bitrate": 64000, "user_limit": 0} if kind == 2 else {}
    topic = {"topic": f"Talk about whatever belongs in channel {channel_id}."} if kind == 0 else {}
    common = {"id": str(channel_id), "type": kind, "name": f"channel-{channel_id % 1000}", "position": 0}
    return common | {"permission_overwrites": overwrites} | voice | topic


def _role(role_id):
    colours = {"primary_color": 0x3BA55D, "secondary_color": None, "tertiary_color": None}
    name, permissions = f"Role {role_id % 1000}", str(_MEMBER_PERMISSIONS)
    return {"id": str(role_id), "name": name, "permissions": permissions, "position": 0, "colors": colours}


def _thread(thread_id, guild_id):
    return {
        "id": str(thread_id),
        "type": 11,
        "name": f"Session {thread_id % 1000}",
        "parent_id": str(guild_id + 1),
        "owner_id": "1",
        "message_count": 50,
        "member_count": 5,
        "thread_metadata": {"archived": False, "auto_archive_duration": 1440, "archive_timestamp": _WHEN},
    }


@dataclass(frozen=True)
class Player:
    """Somebody in a server's first channel. Each method gives one INTERACTION_CREATE."""

    server_id: int
    id: int
    gm: bool = False

    def command(self, path, /, **options):
        return self._interaction(COMMAND, _invocation(path, options))

    def typing(self, path, option, typed):
        return self._interaction(AUTOCOMPLETE, _invocation(path, {option: typed}, focused=True))

    def click(self, panel, custom_id):
        data = {"custom_id": custom_id, "component_type": 2}
        return self._interaction(COMPONENT, data) | {"message": panel}

    def select(self, panel, custom_id, values):
        data = {"custom_id": custom_id, "component_type": 3, "values": values}
        return self._interaction(COMPONENT, data) | {"message": panel}

    def press(self, panel, label):
        (button,) = (part for part in walk(panel["components"]) if part.get("label") == label)
        assert not button.get("disabled"), f"{label} is disabled"
        return self.click(panel, button["custom_id"])

    def _interaction(self, kind, data):
        interaction_id, permissions = new_id(), _MEMBER_PERMISSIONS | _MANAGE_SERVER * self.gm
        return {
            "id": interaction_id,
            "application_id": str(APPLICATION_ID),
            "type": kind,
            "token": f"token-{interaction_id}",
            "version": 1,
            "data": data,
            "guild_id": str(self.server_id),
            "channel_id": str(self.server_id + 1),
            "channel": _channel(self.server_id + 1, 0, self.server_id),
            "member": member(self.id, [self.server_id + 40]) | {"permissions": str(permissions)},
            "app_permissions": str(_MEMBER_PERMISSIONS),
            "locale": "en-US",
            "context": 0,
            "attachment_size_limit": 10 << 20,
        }


def _invocation(path, options, focused=False):
    name, *subcommand = path.split()
    given = [
        {"name": key, "type": _OPTION_TYPES[type(value)], "value": value, "focused": focused}
        for key, value in options.items()
    ]
    nested = [{"name": subcommand[0], "type": 1, "options": given}] if subcommand else given
    return {"id": "1", "name": name, "type": 1, "options": nested}
