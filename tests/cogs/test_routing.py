from cogs.kit.feature import Feature
from cogs.kit.routes import Route
from tests.faults.stored import everything
from tests.faults.watching import logged_error_ids, screens, send_command, shown_error_ids

MALFORMED = [
    "someone-elses",
    "cs1",
    "cs1:",
    "cs0:sheet:1:0",
    "cs2:sheet:1:0",
    "cs1:gone",
    "cs1:sheet",
    "cs1:sheet:1:0:0",
    "cs1:sheet:one:0",
    "cs1:sheet::0",
    "cs1:sheet:١:0",
    f"cs1:sheet:{2**63}:0",
]


async def test_every_route_has_one_handler(table):
    features = [cog for cog in table.env.bot.cogs.values() if isinstance(cog, Feature)]
    assert sorted(route for feature in features for route, _ in feature.handlers()) == sorted(Route)


async def test_a_control_or_command_from_another_release_is_answered_privately(table):
    panel = await table.alice.premade("Mira")
    before = (panel.text, await everything(table.url))
    for custom_id in MALFORMED:
        reply = await panel.press_raw(custom_id)
        assert reply.private
        assert "does not know that control" in reply.text, custom_id
    assert (panel.text, await everything(table.url)) == before

    results = [send_command(table.alice, "gone"), send_command(table.alice, "newchar")]
    await table.env.settle()
    assert all("Type it again" in screens(table.alice, each)[0].text for each in results)


async def test_every_route_answers_a_click_that_lacks_its_values(table):
    table.expects_errors = True
    panel = await table.gm.run("privacy")
    for name, handler in table.env.bot.get_cog("Routing").table.items():
        custom_id = Route(name)(*["9" * 18] * len(handler.parameters))
        assert (await panel.press_raw(custom_id)).private, custom_id


async def test_a_bug_shows_the_id_that_is_logged_and_none_of_its_details(table, caplog, monkeypatch):
    def broken(*_, **__):
        raise RuntimeError("inner workings")

    table.expects_errors = True
    await table.alice.premade("Mira")
    with monkeypatch.context() as patch:
        patch.setattr("bot.storage.queries.totals.save", broken)  # after the ledger entry is written
        rolled_back = await table.gm.run("xp give", amount="5", character="Mira")
    with monkeypatch.context() as patch:
        patch.setattr("cogs.xp.award_screens.awarded_screens", broken)
        committed = await table.gm.run("xp give", amount="7", character="Mira")

    assert "Nothing was changed" in rolled_back.text
    assert "check before you repeat" in committed.text
    assert len((await everything(table.url))["ledger"]) == 1
    assert "XP 7 in hand" in (await table.alice.run("sheet")).text
    shown = rolled_back.text + committed.text
    assert shown_error_ids(shown) == logged_error_ids(caplog)
    assert len(set(shown_error_ids(shown))) == 2
    assert rolled_back.private
    assert committed.private
    assert "inner workings" not in shown
    assert caplog.text.count("RuntimeError: inner workings") == 2
