import io

from PIL import Image

from bot import pictures
from tests.cogs.playing import medic

MARKUP = '#panic("x") *Жанна* $Ω$ @everyone'


async def test_print_gives_a_card_with_alt_text_and_a_pdf(table):
    await table.alice.import_file(medic(MARKUP))
    reply = await table.alice.run("character print")
    assert list(reply.files) == ["panic-x-zhanna-o-everyone.png", "panic-x-zhanna-o-everyone.pdf"]
    card, pdf = reply.files.values()
    assert Image.open(io.BytesIO(card)).format == "PNG"
    assert pdf.startswith(b"%PDF")
    (alt,) = (item["description"] for part in reply.parts for item in part.get("items", []))
    assert all(fact in alt for fact in (MARKUP, "Medic", "Aptitude 7"))


async def test_notes_stay_with_the_player_and_gms(table, monkeypatch):
    drawn = []

    async def draw(subject):
        drawn.append(subject.notes)
        return b"picture"

    monkeypatch.setattr(pictures, "draw_card", draw)
    monkeypatch.setattr(pictures, "draw_pdf", draw)
    await table.alice.import_file(medic(notes="A spy"))
    assert not (await table.bob.run("character print", character="Mira")).files
    await (await table.gm.run("setup")).press_raw("cs1:setup_sharing:1")
    for person in (table.alice, table.gm, table.bob):
        await person.run("character print", character="Mira")
    assert drawn == ["A spy"] * 4 + [""] * 2


async def test_the_card_leaves_the_notes_off_unless_asked(table):
    await table.alice.import_file(medic(notes="A spy"))
    plain_reply = await table.alice.run("character print")
    asked = await table.alice.run("character print", notes=True)
    assert "in the PDF only" in plain_reply.text
    heights = [Image.open(io.BytesIO(each.files["mira.png"])).height for each in (plain_reply, asked)]
    assert heights[0] < heights[1]
