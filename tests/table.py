"""A simulated server, and people who use the bot there the way they would in Discord."""

import json
import re
from random import Random

import discord
import simcord
from simcord.backend import serializers

from bot import Settings, create_bot

MEDIC = {"aptitude": 7, "charisma": 5, "dexterity": 6, "perception": 5, "fortitude": 6, "strength": 4}
BUTTON, TEXT = 2, 10
MENUS = (3, 5, 6, 7, 8)


def new_bot(url):
    bot = create_bot(Settings(database_url=url, costly_per_minute=10_000))
    bot.app.rng = Random(1)
    return bot


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", []))
        yield from walk([component[key] for key in ("accessory", "component") if key in component])


def units(text):
    return len(text.encode("utf-16-le")) // 2


def assert_within_limits(components):
    """SimCord checks Discord's limits in code points; this checks them in UTF-16 units too."""
    parts = list(walk(components))
    assert len(parts) <= 40
    assert sum(units(part["content"]) for part in parts if part["type"] == TEXT) <= 4000
    for part in parts:
        assert len(part.get("custom_id", "")) <= 100
        assert units(part.get("label") or "") <= 80
        for option in part.get("options", []):
            assert all(units(option.get(key) or "") <= 100 for key in ("label", "value", "description"))


def as_read(markdown):
    """The text without its formatting, as a person reads it."""
    markdown = re.sub(r"(?<!\\)<(/[a-z ]+):\d+>", r"\1", markdown)
    bare = re.sub(r"\\(.)|\*\*|`|^(?:-#|#{1,3}) ", lambda found: found[1] or "", markdown, flags=re.MULTILINE)
    return bare.replace("\u200b", "")


def as_typed(command, options):
    """An option that takes dice is text, even when somebody types a number in it."""
    takes_dice = "amount" if command in ("damage", "heal") else "bonus"
    return {key: str(value) if key == takes_dice else value for key, value in options.items()}


class Panel:
    """A message as one person sees it. It always reads the message's present state."""

    def __init__(self, person, channel_id, message_id, result=None):
        self.person, self.channel_id, self.id, self.result = person, channel_id, message_id, result

    @property
    def message(self):
        env = self.person.table.env
        return simcord.ResponseMessage(env, env.backend.get_message(self.channel_id, self.id))

    @property
    def parts(self):
        return list(walk(self.message.components))

    @property
    def markdown(self):
        return "\n".join(part["content"] for part in self.parts if part["type"] == TEXT)

    @property
    def text(self):
        return as_read(self.markdown)

    @property
    def private(self):
        return self.message.ephemeral

    @property
    def buttons(self):
        """Each button's label, and whether it can be pressed."""
        return {part["label"]: not part.get("disabled") for part in self.parts if part["type"] == BUTTON}

    @property
    def options(self):
        return [option["label"] for part in self.parts for option in part.get("options", [])]

    @property
    def files(self):
        backend = self.person.table.env.backend
        return {each.filename: backend.cdn.get(each.url) for each in self.message.attachments}

    @property
    def followups(self):
        return [Panel(self.person, each.channel_id, each.id) for each in self.result.followups]

    def stat(self, name):
        """The number shown beside a stat's name."""
        number, name = r"([+-]?d?[\d/]+)", re.escape(name)
        beside_a_bar = rf"{number} {name}(?: [▲◆◂·(].*)?$"
        on_a_ladder = rf"^{number} \w+: (?:.* · )?{name}(?: [▲◆·(].*)?$"
        in_a_run = rf"(?:^|· ){name}(?: \(.*?\))? {number}(?: |$)"
        for pattern in (beside_a_bar, on_a_ladder, in_a_run):
            if found := re.search(pattern, self.text, re.MULTILINE):
                return found[1]
        raise AssertionError(f"no {name} in:\n{self.text}")

    def custom_id(self, label, nth=0):
        found = [p["custom_id"] for p in self.parts if p["type"] == BUTTON and p["label"] == label]
        assert found, f"no {label!r} among {list(self.buttons)} in:\n{self.text}"
        return found[nth]

    def seen_by(self, person):
        return Panel(person, self.channel_id, self.id)

    async def look_for(self, is_there):
        """Press More, or Less, until something is in view. Each press is a round trip."""
        sides = 0
        while not is_there() and sides < 6 and (turn := {"More", "Less"} & self.buttons.keys()):
            await self.press(max(turn))
            sides += 1
        return self

    async def reveal(self, label):
        """With a button in view, if it is on any side of More."""
        return await self.look_for(lambda: label in self.buttons)

    async def go_on(self):
        """Press Next, or Skip where an optional step has that in its place."""
        await self.reveal("Back")
        return await self.press("Next" if "Next" in self.buttons else "Skip")

    async def id_of(self, label):
        return (await self.reveal(label)).custom_id(label)

    async def press(self, label, nth=0):
        """Gives what came of it: this panel again, a new message, or a form."""
        await self.reveal(label)
        return self.person.outcome(
            await self.person.actor.click(self.message, custom_id=self.custom_id(label, nth))
        )

    async def pick(self, *labels):
        """Pick options by their label, or failing that by how it starts."""
        await self.look_for(lambda: self._menu_with(labels))
        assert self._menu_with(labels), f"no {labels} among {self.options} in:\n{self.text}"
        return await self.select(*self._menu_with(labels))

    def _menu_with(self, labels):
        for menu in (part for part in self.parts if "options" in part):
            values = [_value_of(menu["options"], label) for label in labels]
            if all(values):
                return menu["custom_id"], values
        return None

    async def select(self, custom_id, values):
        before = self.parts
        result = await self.person.actor.select(self.message, values, custom_id=custom_id)
        # A client keeps a pick until the message is edited; the demo's page, until the menu is renumbered.
        assert not _menu_numbers(before) & _menu_numbers(self.parts), f"{custom_id} kept its pick"
        return self._outcome_of_pick(before, result)

    def _outcome_of_pick(self, before, result):
        """Where the panel is only redrawn as it was, what came of a pick is the private reply."""
        outcome = self.person.outcome(result)
        replies = [each for each in result.followups if each.ephemeral]
        if replies and _looks(before) == _looks(self.parts):
            return Panel(self.person, replies[0].channel_id, replies[0].id, result)
        return outcome

    async def form(self):
        """Press the button that a pick has put under its menu."""
        (label,) = [part["label"] for part in self.parts if part.get("custom_id", "").endswith("~pick")]
        return await self.press(label)

    async def submit(self, **values):
        return await (await self.form()).submit(**values)

    async def type_scores(self, text):
        return await (await self.press("Type scores")).submit(scores=text)

    def send_raw(self, custom_id, values=None):
        """A click straight from the gateway, without waiting: for races, stale buttons and forged ids."""
        backend, actor = self.person.table.env.backend, self.person.actor
        data = {
            "custom_id": custom_id,
            "component_type": BUTTON if values is None else 3,
            "values": values or [],
        }
        record, payload = simcord.interactions.base_payload(
            backend, type=3, channel_id=self.channel_id, guild_id=actor.guild.id, user_id=actor.id, data=data
        )
        record.source_message_id = self.id
        payload["message"] = dict(
            serializers.message_payload(backend, backend.get_message(self.channel_id, self.id))
        )
        backend.emit("INTERACTION_CREATE", payload)
        return simcord.InteractionResult(self.person.table.env, record)

    async def press_raw(self, custom_id, values=None):
        before, result = self.parts, self.send_raw(custom_id, values)
        await self.person.table.env.settle()
        return self.person.outcome(result) if values is None else self._outcome_of_pick(before, result)


def _menu_numbers(parts):
    return {part["id"] for part in parts if part["type"] in MENUS}


def _looks(parts):
    return [(part.get("content"), part.get("custom_id")) for part in parts]


def _value_of(options, label):
    found = [o for o in options if o["label"] == label] or [
        o for o in options if o["label"].startswith(label)
    ]
    return found[0]["value"] if found else None


class Form:
    def __init__(self, person, result):
        self.person, self.result = person, result
        self.id = result.modal["custom_id"]
        assert len(self.id) <= 100
        # A phone may show whatever it first saw under an id.
        assert person.table.forms_seen.setdefault(self.id, result.modal) == result.modal

    @property
    def values(self):
        return {
            p["custom_id"]: p.get("value", "")
            for p in walk(self.result.modal["components"])
            if "custom_id" in p
        }

    async def submit(self, **values):
        filled = {key: value for key, value in (self.values | values).items() if value}
        return self.person.outcome(await self.person.actor.submit_modal(self.result, filled))


class Person:
    def __init__(self, table, actor, channel):
        self.table, self.actor, self.channel = table, actor, channel
        self.id, self.user = actor.id, actor.user

    def outcome(self, result):
        assert result.acknowledged
        if result.modal:
            return Form(self, result)
        message = result.response or result.followups[0]
        for each in (message, *result.followups):
            assert_within_limits(each.components)
        return Panel(self, message.channel_id, message.id, result)

    async def run(self, command, /, *, where=None, **options):
        options = {key: value.user if isinstance(value, Person) else value for key, value in options.items()}
        return self.outcome(
            await self.actor.slash(where or self.channel, command, **as_typed(command, options))
        )

    async def suggestions(self, command, option, typed="", **filled):
        choices = await self.actor.autocomplete(self.channel, command, option, typed, **filled)
        return {choice["name"]: choice["value"] for choice in choices}

    def follow(self, pointer):
        """The panel in the thread that a reply links to, or the reply itself if it is the panel."""
        link = next((part["url"] for part in pointer.parts if "url" in part), None)
        if link is None:
            return pointer
        panel = Panel(self, *map(int, link.split("/")[-2:]))
        assert_within_limits(panel.message.components)
        return panel

    async def newchar(self, name, game="rainwall", **options):
        return self.follow(
            await self.run("newchar", name=name, **({"game": game} if game else {}), **options)
        )

    async def premade(self, name, archetype="Medic", **options):
        """A finished Rainwall character."""
        return await (await (await self.newchar(name, **options)).pick(archetype)).press("Finish")

    async def typed(self, name, scores, game="rainwall", choice="No Archetype"):
        """A finished character with these scores."""
        panel = await self.newchar(name, game)
        if choice:
            await panel.pick(choice)
        await panel.type_scores(scores)
        await panel.press("Next")
        return await panel.press("Finish")

    async def buy(self, stat, **options):
        return await (await self.run("upgrade", stat=stat, **options)).press("Confirm")

    async def import_file(self, content, **options):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        return await self.run("character import", file=("character.json", data), **options)

    async def export(self, **options):
        (data,) = (await self.run("character export", **options)).files.values()
        return data

    async def install(self, toml):
        data = toml if isinstance(toml, bytes) else toml.encode()
        return await (await self.run("ruleset upload", file=("game.toml", data))).press("Confirm")


class Table:
    """One server. `gm` has Manage Server; `alice` and `bob` are players."""

    def __init__(self, env, url):
        self.env, self.url = env, url
        self.expects_errors = False
        self.forms_seen = {}
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("general")
        self.admins = self.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        self.gm = self.join("gm", roles=[self.admins])
        self.alice, self.bob = self.join("alice"), self.join("bob")

    @property
    def app(self):
        return self.env.bot.app

    def join(self, who, roles=()):
        """A new member by name, or a person from another server."""
        user = self.env.create_user(who) if isinstance(who, str) else who.user
        return Person(self, self.guild.add_member(user, roles=roles), self.channel)

    async def another_server(self):
        other = Table(self.env, self.url)
        await self.env.settle()
        return other

    async def restart(self):
        old = self.env.bot
        await self.env.restart_bot(new_bot(self.url))
        await old.app.close()

    async def keep_a_log(self):
        """Choose a log channel. Gives a function that reads its lines."""
        channel = self.guild.create_text_channel("log")
        await (await self.gm.run("setup")).select("cs1:setup_log", [channel])
        return lambda: [Panel(self.gm, channel.id, message.id).text for message in channel.history()[1:]]
