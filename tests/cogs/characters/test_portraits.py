"""Portraits: what is stored of an upload, where it shows, and to whom."""

import base64
import io
import json
from random import Random

import pytest
from PIL import Image

from bot.files.portraits import shrunk
from bot.usecases.characters import storage_limit
from core_rules.errors import Refusal
from tests.cogs.playing import medic
from tests.cogs.telling import mentioning, posted, told
from tests.engines import both_engines
from tests.faults.stored import rows
from tests.releases.frozen import FOLDER, open_database

RED, BLUE = (255, 0, 0), (0, 0, 255)
THUMBNAIL = 11


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def picture(kind="PNG", size=(900, 600), **options):
    """Red on the left and blue on the right."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1]))
    return saved(image, kind, **options)


def opened(data):
    return Image.open(io.BytesIO(data))


def is_near(pixel, colour):
    return all(abs(got - wanted) < 30 for got, wanted in zip(pixel, colour, strict=False))


async def upload(person, data, **options):
    return await person.run("character portrait", picture=("me.png", data), **options)


def shows_portrait(panel):
    """Whether it has a thumbnail, which must be one of the message's own files."""
    links = [part["media"]["url"] for part in panel.parts if part["type"] == THUMBNAIL]
    assert links == [each.url for each in panel.message.attachments]
    return bool(links)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("size", [(900, 600), (90, 60)])
def test_a_photo_is_turned_upright_and_loses_its_metadata(kind, size):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Spyglass Ltd"  # to be turned a quarter clockwise; the camera's maker
    whole, small = shrunk(picture(kind, size, exif=exif, icc_profile=b"Spyglass", xmp=b"Spyglass"))
    assert b"Spyglass" not in whole + small
    image = opened(whole)
    assert image.size == ((341, 512) if size[0] > 512 else (60, 90))
    assert is_near(image.getpixel((30, 5)), RED)
    assert is_near(image.getpixel((30, image.height - 5)), BLUE)


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "wanted"),
    [
        ("CMYK", (0, 255, 255, 0), "JPEG", RED),
        ("I;16", 32768, "PNG", (128, 128, 128)),
        ("1", 1, "PNG", (255, 255, 255)),
        ("RGB", RED, "GIF", RED),
        ("RGBA", (*RED, 128), "PNG", (*RED, 128)),
    ],
)
def test_every_kind_of_pixel_keeps_its_colour(mode, colour, kind, wanted):
    for data in shrunk(saved(Image.new(mode, (700, 1), colour), kind)):
        assert is_near(opened(data).convert("RGBA").getpixel((0, 0)), wanted)


def test_noise_is_held_to_the_documented_sizes():
    whole, small = shrunk(saved(Image.frombytes("RGBA", (512, 512), Random(1).randbytes(512 * 512 * 4))))
    assert len(whole) <= 60_000
    assert len(small) <= 6_000


@pytest.mark.parametrize(
    "data", [b"", b"<svg/>", picture()[:600], picture("BMP", (9, 9)), b"RIFF0000WEBP"], ids=len
)
def test_what_is_not_a_whole_picture_is_refused(data):
    with pytest.raises(Refusal, match="PNG, JPEG, WebP or GIF"):
        shrunk(data)


async def test_a_refused_upload_says_why_and_keeps_the_old_portrait(table, monkeypatch):
    alice = table.alice
    await alice.import_file(medic("Mira"))
    (before,) = (await upload(alice, picture())).files.values()
    assert "10,000,000" in (await upload(alice, bytes(10_000_001))).text
    assert "25,000,000 pixels" in (await upload(alice, saved(Image.new("1", (5001, 5000))))).text
    assert "not both" in (await upload(alice, picture(), remove=True)).text
    monkeypatch.setattr(storage_limit, "MOST_PORTRAIT_BYTES", 10)
    assert "bytes of portraits" in (await upload(alice, picture(size=(50, 50)))).text
    assert list((await alice.run("character portrait")).files.values()) == [before]


async def test_it_shows_on_the_sheet_and_on_rolls_in_the_first_reply(table):
    alice = table.alice
    await alice.import_file(medic("Mira"))
    assert not shows_portrait(await alice.run("sheet"))
    await upload(alice, picture())
    await table.restart()

    sheet = await alice.run("sheet")
    assert shows_portrait(sheet)
    assert not shows_portrait(await sheet.press("Explain"))
    assert shows_portrait(await sheet.press("Back"))
    assert shows_portrait(await alice.run("sheet", public=True))
    roll = await alice.run("roll", stat="Strength", skill=5)
    assert shows_portrait(roll)
    assert not roll.private
    assert not roll.followups
    assert not shows_portrait(await table.bob.run("roll", stat="2d6"))


async def test_a_sheet_keeps_it_when_a_pick_is_answered_in_another_message(table):
    await table.alice.import_file(medic("Mira"))
    await table.alice.import_file(medic("Wren"))
    await upload(table.alice, picture())
    sheet = await table.gm.run("sheet", player=table.alice)
    assert not shows_portrait(await sheet.pick("Wren"))
    assert shows_portrait(sheet)


async def test_it_is_on_the_card_and_in_the_pdf(table):
    await table.alice.import_file(medic("Mira"))
    await upload(table.alice, picture())
    files = (await table.alice.run("character print")).files
    card = opened(files["mira.png"]).convert("RGB")
    reds = [count for count, colour in card.getcolors(1 << 24) if is_near(colour, RED)]
    assert sum(reds) > 100 * 100
    assert b"/Subtype/Image" in files["mira.pdf"].replace(b" ", b"")


async def test_nobody_else_sees_it_by_way_of_a_secret_roll_or_an_npc(table):
    alice, bob, gm = table.alice, table.bob, table.gm
    await alice.import_file(medic("Mira"))
    await gm.import_file(medic("Warden", npc=True))
    await upload(alice, picture())
    await upload(gm, picture(), character="Warden")

    assert shows_portrait(await alice.run("roll", stat="Strength", skill=5, to_gm=True))
    assert shows_portrait(await posted(gm)[-1].press("See the roll"))
    npc_roll = await gm.run("roll", stat="Strength", skill=5, character="Warden")
    assert npc_roll.private
    assert shows_portrait(npc_roll)
    await npc_roll.press("Show the table")
    assert "Warden" in posted(bob)[-1].text
    assert not any(shows_portrait(each) for each in posted(bob))
    for name in ("Mira", "Warden"):
        assert not (await bob.run("character portrait", character=name)).files
        await upload(bob, picture(size=(9, 9)), character=name)
        await bob.run("character portrait", character=name, remove=True)
    stored = await rows(table.url, "SELECT picture FROM portraits")
    assert [opened(data).width for (data,) in stored] == [512, 512]


@both_engines
async def test_a_gm_removes_it_and_the_player_is_told_once(table):
    alice, gm = table.alice, table.gm
    await alice.import_file(medic("Mira"))
    await upload(alice, picture())
    assert not mentioning(alice)
    assert "Removed" in (await gm.run("character portrait", character="Mira", remove=True)).text
    assert "A GM removed Mira's portrait" in (await told(alice)).text
    assert "has no portrait" in (await gm.run("character portrait", character="Mira", remove=True)).text
    assert len(mentioning(alice)) == 1
    assert not shows_portrait(await alice.run("sheet"))
    assert await rows(table.url, "SELECT * FROM portraits") == []


async def test_a_character_stored_by_an_earlier_release_takes_one(table, tmp_path):
    await open_database(table, FOLDER / "2.0", tmp_path)
    assert not shows_portrait(await table.alice.run("sheet", character="Kit"))
    await upload(table.alice, picture(), character="Kit")
    assert shows_portrait(await table.alice.run("sheet", character="Kit"))


async def test_an_export_brings_it_to_another_player_unchanged(table):
    await table.alice.import_file(medic("Mira"))
    assert "portrait" not in json.loads(await table.alice.export())
    before = (await upload(table.alice, picture())).files
    await table.bob.import_file(await table.alice.export())
    assert (await table.bob.run("character portrait")).files == before


@pytest.mark.parametrize("written", ["https://example.org/me.png", 7, base64.b64encode(b"words").decode()])
async def test_a_file_whose_portrait_is_no_picture_is_refused(table, written):
    assert "portrait" in (await table.alice.import_file(medic("Mira", portrait=written))).text
    assert await rows(table.url, "SELECT * FROM characters") == []
