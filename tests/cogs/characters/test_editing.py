from bot.application.request import writes
from bot.storage.queries import tickets
from tests.cast import actor_for, enlist, stored
from tests.cogs.telling import told


async def two_forms(table, notes="Owes Rook"):
    mira = await enlist(table.alice, "Mira")
    await (await table.alice.run("character edit")).submit(notes=notes)
    return (
        mira,
        await table.alice.run("character edit"),
        await table.gm.run("character edit", character="Mira"),
    )


async def test_notes_saved_while_a_form_was_open_are_kept_with_its_own(table):
    mira, players, gms = await two_forms(table)
    await gms.submit(notes="Owes Rook\nCursed")
    assert "A GM edited Mira" in (await told(table.alice)).text
    assert "both texts" in (await players.submit(notes="Owes Rook\nHas a map")).text
    assert (await stored(table, mira))[0].notes == "Owes Rook\nCursed\nHas a map"


async def test_a_field_that_was_left_alone_keeps_the_other_persons_change(table):
    mira, players, gms = await two_forms(table)
    await gms.submit(name="Mirabel", notes="")
    assert "both" not in (await players.submit(description="Tall")).text
    character = (await stored(table, mira))[0]
    assert (character.name, character.description, character.notes) == ("Mirabel", "Tall", "")


async def test_texts_that_cannot_be_joined_are_both_shown_and_neither_is_lost(table):
    mira, players, gms = await two_forms(table)
    await gms.submit(description="Short", notes="g" * 3000)
    refused = await players.submit(description="Tall", notes="p" * 3000)
    assert "Short" in refused.text
    assert "g" * 3000 in refused.text
    assert (await stored(table, mira))[0].notes == "g" * 3000
    again = await refused.press("Edit again")
    assert again.values == {"name": "Mira", "description": "Tall", "notes": "p" * 3000}
    await again.submit(notes="Both, in short")
    assert (await stored(table, mira))[0].notes == "Both, in short"


async def test_an_edit_that_the_first_release_kept_opens(table):
    alice, mira = table.alice, await enlist(table.alice, "Mira")
    words = {"name": "Vex", "description": "Tall", "notes": "Owes Rook"}

    @writes
    def keep(request):
        return tickets.issue(request.store, "edit", alice.id, {"character": mira, "words": words})

    ticket, _ = await table.app.run(actor_for(alice), keep)
    form = await (await alice.run("help")).press_raw(f"cs1:edit_again:{ticket}")
    assert form.values == words
    assert "Saved Vex" in (await form.submit()).text
