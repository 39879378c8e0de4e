"""Many phones at once."""

import asyncio
import random
import time
from dataclasses import dataclass, field

from benchmarks.client import Phone
from benchmarks.host import Host
from benchmarks.table import next_tap

PHONES_A_TABLE = 5
POLL_SECONDS = 1.0
TAP_SECONDS = (2.0, 4.0)
"""Without a pause to play the cards: many times faster than any real table."""


async def answers_a_second(phones: list[Phone], path: str, seconds: float) -> float:
    deadline = time.monotonic() + seconds

    async def ask(phone: Phone) -> int:
        answers = 0
        while time.monotonic() < deadline:
            await phone.send(path)
            answers += 1
        return answers

    return sum(await asyncio.gather(*map(ask, phones))) / seconds


@dataclass
class Screen:
    stamp: str = ""
    """Of the game as one phone shows it."""


@dataclass
class Crowd:
    tap_times: list[float] = field(default_factory=list)
    poll_times: list[float] = field(default_factory=list)
    errors: int = 0
    lost_or_doubled: int = 0

    async def play(self, host: Host, link: str, games: list[str], seconds: float) -> None:
        tables = [[await host.phone(link) for _ in range(PHONES_A_TABLE)] for _ in games]
        deadline, rng = time.monotonic() + seconds, random.Random(1)
        tasks = []
        for game, phones in zip(games, tables, strict=True):
            # As in a browser, a keeper's taps and polls travel on separate connections.
            screens = [Screen() for _ in phones]
            tasks.append(self._keep(await host.phone(link), screens[0], game, deadline, rng))
            for phone, screen in zip(phones, screens, strict=True):
                tasks.append(self._watch(phone, screen, game, deadline, rng))
        outcomes = await asyncio.gather(*tasks, return_exceptions=True)
        self.errors = sum(outcome is not None for outcome in outcomes)
        for phones in tables:
            for phone in phones:
                phone.hang_up()

    async def _keep(
        self, phone: Phone, screen: Screen, game: str, deadline: float, rng: random.Random
    ) -> None:
        await asyncio.sleep(rng.uniform(0, TAP_SECONDS[1]))
        page = await phone.send(game)
        expected = int(page.hidden_fields["version"])
        while time.monotonic() < deadline and (tap := next_tap(page)):
            page = await phone.send(game, tap, partial=True)
            self.tap_times.append(page.milliseconds)
            screen.stamp = page.headers["live-stamp"]
            expected += 1
            await asyncio.sleep(rng.uniform(*TAP_SECONDS))
        stored = int((await phone.send(game)).hidden_fields["version"])
        self.lost_or_doubled += abs(stored - expected)
        phone.hang_up()

    async def _watch(
        self, phone: Phone, screen: Screen, game: str, deadline: float, rng: random.Random
    ) -> None:
        await asyncio.sleep(rng.uniform(0, TAP_SECONDS[1]))
        while time.monotonic() < deadline:
            reply = await phone.send(f"{game}/poll?view=table&stamp={screen.stamp}")
            screen.stamp = reply.headers.get("live-stamp", screen.stamp)
            self.poll_times.append(reply.milliseconds)
            await asyncio.sleep(POLL_SECONDS)
