from tests.cogs.sheets.whole import keeper


async def test_a_party_that_holds_too_much_is_refused_until_it_is_split(table, monkeypatch):
    monkeypatch.setattr("bot.usecases.group_limit.MOST_WRITTEN_BYTES", 3000)
    belongings = [{"name": f"Letter {number}", "note": "x" * 200} for number in range(7)]
    for name in ("Mira", "Rook"):
        await table.alice.import_file(keeper(name, belongings=belongings))
    await (await table.gm.run("party create", name="Crew")).pick("Mira", "Rook")

    for command, options in (
        ("party show", {}),
        ("party roll", {"stat": "Fight"}),
        ("xp give", {"amount": "1", "party": "Crew"}),
        ("xp give", {"amount": "1", "character": "Mira, Rook"}),
    ):
        assert "one action takes at most 3,000" in (await table.gm.run(command, **options)).text
    assert "nothing to undo" in (await table.gm.run("xp undo")).text

    await table.gm.run("party remove", party="Crew", character="Rook")
    assert "Mira" in (await table.gm.run("party show")).text
