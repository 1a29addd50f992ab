"""Discord refuses each call of each flow in turn, after discord.py's own retries have run out."""

import itertools

import discord
import pytest
from simcord.backend.errors import BackendError
from simcord.http import client, router

from tests.engines import sqlite_only
from tests.faults import flows
from tests.faults.stored import assert_ledgers_add_up, everything
from tests.faults.watching import logged_error_ids, said_publicly, screens, shown_error_ids
from tests.sweeps import sample

pytestmark = sqlite_only

FORBIDDEN, TOO_LATE, OUTAGE = (403, 50013), (404, 10062), (503, 0)
FAULTS = [FORBIDDEN, (404, 10003), (429, 0), (500, 0), TOO_LATE, OUTAGE]


class Discord:
    """Records the bot's calls, and fails the one at a position. An outage fails all that follow too."""

    def __init__(self, monkeypatch):
        self.watch()
        dispatch, download = router.dispatch, client.FakeHTTPClient.get_from_cdn

        def dispatching(backend, method, path, **request):
            self._call(f"{method} {path}")
            return dispatch(backend, method, path, **request)

        async def downloading(http, url):
            try:
                self._call("GET /attachment")
            except BackendError as error:
                client._raise_for(error)
            return await download(http, url)

        monkeypatch.setattr(router, "dispatch", dispatching)
        monkeypatch.setattr(client.FakeHTTPClient, "get_from_cdn", downloading)

    def watch(self, position=None, fault=None):
        self.calls, self.position, self.fault, self.expired = [], position, fault, False

    def _call(self, call):
        index, answers = len(self.calls), "/interactions/" in call or "/webhooks/" in call
        self.calls.append(call)
        if self.expired and answers:
            raise BackendError(404, 10062 if "/interactions/" in call else 10015, "Unknown")
        if index == self.position or (self.fault == OUTAGE and index > self.position):
            self.expired = self.fault == TOO_LATE and answers
            raise BackendError(*self.fault, "Refused")


@pytest.fixture
async def campaign(table):
    table.expects_errors = True
    await table.alice.premade("Mira")
    await table.gm.run("xp give", amount="100k", character="Mira")
    table.log = await table.keep_a_log()
    return table


@pytest.fixture
def discord_api(monkeypatch):
    return Discord(monkeypatch)


@pytest.mark.parametrize("flow", flows.FLOWS, ids=lambda flow: flow.__name__)
async def test_each_call_fails_in_turn(campaign, discord_api, caplog, flow):
    table, numbers = campaign, itertools.count()

    async def attempt_with(position=None, fault=None):
        attempt = await flow(table, next(numbers))
        before = await everything(table.url)
        caplog.clear()
        discord_api.watch(position, fault)
        result = await attempt.act()
        calls, reachable = discord_api.calls, fault != OUTAGE and not discord_api.expired
        discord_api.watch()
        changed, case = await everything(table.url) != before, (position, fault, calls)

        assert position is None or position < len(calls), case
        shown = screens(attempt.person, result)
        if reachable:
            assert result.modal or all(each.text for each in shown), case
            assert result.acknowledged, case
        for screen in shown:
            if ids := shown_error_ids(screen.text):
                assert screen.private, case
                assert ids == logged_error_ids(caplog), case
                assert not changed or "check before you repeat" in screen.text, case
                assert "Refused" not in screen.text, case
        if attempt.public and fault != OUTAGE:
            assert sum(attempt.public in text for text in said_publicly(table)) == 1, case
        await attempt.check(changed)
        return calls

    calls = await attempt_with()
    assert calls
    assert not logged_error_ids(caplog)
    for position in range(len(calls)):
        for fault in sample(FAULTS[position:] + FAULTS[:position], 2):
            await attempt_with(position, fault)
    await assert_ledgers_add_up(table.url)
    print(f"\n{flow.__name__}: {len(calls)} calls")


async def test_a_lost_reply_is_still_logged_and_a_late_click_still_updates_its_panel(campaign, discord_api):
    table = campaign
    attempt = await flows.award(table, 1)
    discord_api.watch(0, TOO_LATE)
    assert not (await attempt.act()).acknowledged
    assert "gave 7 XP to Mira" in table.log()[-1]

    discord_api.watch()
    panel = await (await table.bob.newchar("Rook")).pick("Medic")
    discord_api.watch(0, TOO_LATE)
    await flows.click(panel, "Finish")()
    assert "Finish" not in panel.buttons


async def test_a_reply_that_fails_never_claims_a_change_that_was_not_made(campaign, discord_api):
    discord_api.watch(0, FORBIDDEN)
    text = (await campaign.gm.run("xp give", amount="5")).text  # only asks whom to give it to
    assert "A request to Discord failed" in text
    assert "was saved" not in text

    discord_api.watch(0, FORBIDDEN)
    assert "Nothing was changed" in (await campaign.alice.run("sheet")).text


async def test_a_gm_hears_when_the_player_could_not_be_told(campaign):
    question = await campaign.gm.run("character reopen", character="Mira")
    campaign.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    campaign.env.inject_error("POST", "/webhooks/*", status=403, code=50013)
    (warning,) = (await question.press("Confirm")).followups
    assert warning.private
    assert "could not reach the player" in warning.text


async def test_a_repeated_call_whose_first_try_arrived_is_no_failure(table, monkeypatch):
    dispatch = router.dispatch

    def twice(backend, method, path, **request):
        if path.endswith("/callback"):
            dispatch(backend, method, path, **request)
        return dispatch(backend, method, path, **request)

    await table.alice.premade("Mira")
    monkeypatch.setattr(router, "dispatch", twice)
    give = flows.command(table.gm, "xp give", amount="7", character="Mira")
    await give()
    await flows.slowly(table, give)()
    assert ["now 7 XP" in text or "now 14 XP" in text for text in said_publicly(table)].count(True) == 2


@pytest.mark.parametrize("error", [discord.RateLimited(60), ConnectionResetError(), TimeoutError()], ids=repr)
async def test_a_long_rate_limit_or_a_dead_connection_costs_only_the_thread(campaign, monkeypatch, error):
    async def request(*_, **__):
        raise error

    monkeypatch.setattr(client.FakeHTTPClient, "request", request)
    panel = await campaign.bob.premade("Rook")
    assert panel.private
    assert not panel.followups
    assert (await campaign.bob.run("sheet")).stat("Aptitude") == "7"
