"""The optional HTTP port: /health and /metrics."""

import asyncio
import logging
import math
from collections.abc import Iterator, Sized
from itertools import accumulate
from typing import Protocol

from aiohttp import web
from prometheus_client import CollectorRegistry, Metric, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily

from bot.application.app import App
from bot.application.metrics import BUCKETS, Metrics
from bot.errors import HostError, StorageError

log = logging.getLogger(__name__)

PING_SECONDS = 3.0


class Gateway(Protocol):
    @property
    def connected(self) -> bool: ...
    @property
    def latencies(self) -> list[tuple[int, float]]: ...
    @property
    def guilds(self) -> Sized: ...


class Monitor:
    def __init__(self, app: App, gateway: Gateway) -> None:
        self._app, self._gateway = app, gateway
        self._runner: web.AppRunner | None = None
        self._database_up = False

    @property
    def port(self) -> int | None:
        """The port being served, if any."""
        return self._runner.addresses[0][1] if self._runner else None

    async def start(self) -> None:
        """Does nothing unless a port is set."""
        host, port = self._app.settings.http_host, self._app.settings.http_port
        if port is None or self._runner:
            return
        site = web.Application()
        site.add_routes([web.get("/health", self._health), web.get("/metrics", self._metrics)])
        runner = web.AppRunner(site, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.TCPSite(runner, host, port).start()
        except (OSError, UnicodeError) as error:
            await runner.cleanup()
            raise HostError(
                f"Cannot serve health and metrics on {host} port {port}: {error}. "
                "Change CHARSMITH_HTTP_PORT or CHARSMITH_HTTP_HOST, or stop what is using the port."
            ) from None
        self._runner = runner
        log.info("Serving /health and /metrics on %s port %s", host, self.port)

    async def stop(self) -> None:
        runner, self._runner = self._runner, None
        if runner:
            await runner.cleanup()

    def collect(self) -> Iterator[Metric]:
        """The metrics, as prometheus_client asks a collector for them."""
        gateway = self._gateway
        yield GaugeMetricFamily("charsmith_gateway_up", "1 if every shard is connected.", gateway.connected)
        yield GaugeMetricFamily("charsmith_database_up", "1 if it reads and writes.", self._database_up)
        yield GaugeMetricFamily("charsmith_servers", "Servers on this process's shards.", len(gateway.guilds))
        latency = GaugeMetricFamily("charsmith_gateway_latency_seconds", "Last heartbeat.", labels=["shard"])
        for shard, seconds in gateway.latencies:
            if math.isfinite(seconds):
                latency.add_metric([str(shard)], seconds)
        yield latency
        yield from _interaction_metrics(self._app.metrics)

    async def _health(self, _: web.Request) -> web.Response:
        checks = {"gateway": self._gateway.connected, "database": await self._database_answers()}
        if all(checks.values()):
            return web.json_response(checks)
        return web.json_response(checks, status=503)

    async def _metrics(self, _: web.Request) -> web.Response:
        self._database_up = await self._database_answers()
        registry = CollectorRegistry()
        registry.register(self)
        ProcessCollector(registry=registry)
        kind = "text/plain; version=0.0.4; charset=utf-8"
        return web.Response(body=generate_latest(registry), headers={"Content-Type": kind})

    async def _database_answers(self) -> bool:
        try:
            await asyncio.wait_for(self._app.database.ping(), PING_SECONDS)
        except (StorageError, TimeoutError) as error:
            log.warning("The database failed its health check: %s", str(error) or "no answer")
            return False
        return True


def _interaction_metrics(metrics: Metrics) -> Iterator[Metric]:
    answered = CounterMetricFamily("charsmith_interactions", "Interactions.", labels=["kind", "outcome"])
    for labels, count in sorted(metrics.interactions.items()):
        answered.add_metric(labels, count)
    yield answered
    yield CounterMetricFamily("charsmith_deferrals", "Replies that had to be deferred.", metrics.deferrals)
    buckets = list(zip([*map(str, BUCKETS), "+Inf"], accumulate(metrics.durations), strict=True))
    yield HistogramMetricFamily("charsmith_interaction_seconds", "Time to answer.", buckets, metrics.seconds)
