"""Run with `python -m benchmarks`, on Linux, on an otherwise idle machine."""

import argparse
import asyncio
import random
import re
import sys
import tempfile
import timeit
from pathlib import Path
from statistics import median, quantiles

from benchmarks import history
from benchmarks.client import Phone
from benchmarks.crowd import Crowd, answers_a_second
from benchmarks.host import CLUB, Host, free_port, listening, peak_megabytes
from benchmarks.peer import Peer, spread
from benchmarks.table import Evening
from scorekeeper.money.settle import plan

TURNS, ROUNDS_A_TURN, TABLES, CONNECTIONS = 8, 4, 100, 4
BID = "tap: bid or tricks"


def report(measure: str, figure: str) -> None:
    print(f"{measure:<57} {figure}", flush=True)


def commands(hosts: list[Host], sizes: list[int]) -> None:
    costs = [
        {
            "import": host.load(history.history(hands)),
            "export": host.cost_of("export", "--club", CLUB),
            "check": host.cost_of("check"),
        }
        for host, hands in zip(hosts, sizes, strict=True)
    ]
    for name in costs[0]:
        small, large = (cost[name] for cost in costs)
        report(
            f"command: {name}",
            f"{small.seconds:.1f} s, {large.seconds:.1f} s ({large.seconds / small.seconds:.1f}×); "
            f"{small.megabytes:.0f} MB, {large.megabytes:.0f} MB "
            f"({large.megabytes / small.megabytes:.1f}×)",
        )


async def taps_and_pages(hosts: list[Host], peer: Peer | None) -> dict[str, float]:
    """All take turns, so that the machine's moods fall on each. Gives the small club's times."""
    evenings = []
    for host in hosts:
        rng = random.Random(2)
        almost_over = [history.pocha(rng, hands=21) for _ in range(TURNS * ROUNDS_A_TURN)]
        host.load([*almost_over, history.tonk(rng) | {"ended": False}])
        link, (*last_hands, tonk) = host.links()
        club = tonk.partition("/games")[0]
        evenings.append(Evening(await host.phone(link), club, iter(last_hands), tonk))
    for turn in range(TURNS):
        for evening in evenings * ROUNDS_A_TURN:
            await evening.round()
        for evening in evenings:
            await evening.correct_the_oldest_game("tonk" if turn % 2 else "draw")
        if peer:
            # The servers close a connection that is left idle for long.
            for evening in evenings:
                evening.phone.hang_up()
            peer.take_a_turn()
    small, large = ({what: median(ms) for what, ms in e.times.items()} for e in evenings)
    for what in sorted(small, reverse=True):
        ratio = large[what] / small[what]
        report(what, f"{small[what]:6.1f} ms, {large[what]:6.1f} ms ({ratio:.2f}×)")
    return small


async def against_the_floor(host: Host, tap_ms: float) -> None:
    port = free_port()
    command = [sys.executable, "-m", "benchmarks.floor", str(host.folder / "floor.db"), str(port)]
    link, (game, *_) = host.links()
    ours = [await host.phone(link) for _ in range(CONNECTIONS)]
    page = await ours[0].send(game)
    poll = f"{game}/poll?view=table&stamp={page.headers['live-stamp']}"
    with listening(command, port):
        bare = [Phone(port) for _ in range(CONNECTIONS)]
        page_ms = median([(await bare[0].send("/page")).milliseconds for _ in range(300)])
        insert_ms = median([(await bare[0].send("/insert", {})).milliseconds for _ in range(300)])
        rates = [
            (await answers_a_second(ours, poll, 1), await answers_a_second(bare, "/page", 1))
            for _ in range(5)
        ]
    polls, pages = map(median, zip(*rates, strict=True))
    report("floor: bare page, durable insert", f"{page_ms:.2f} ms, {insert_ms:.2f} ms")
    report("a bid against the durable insert", f"{tap_ms / insert_ms:.1f}× slower")
    report("unchanged polls, bare pages", f"{polls:.0f}/s, {pages:.0f}/s ({polls / pages:.0%})")


async def first_load(host: Host, link: str, game: str) -> None:
    phone = await host.phone(link)
    page = await phone.send(game)
    assets = re.findall(r'<(?:link|script)[^>]* (?:href|src)="([^"]+)"', page.text)
    size = len(page.body) + sum([len((await phone.send(path)).body) for path in assets])
    report("first load of the play page, compressed", f"{size / 1000:.1f} KB")


async def many_tables(host: Host, seconds: float) -> None:
    rng = random.Random(3)
    host.load([history.pocha(rng, hands=10) for _ in range(TABLES)])
    link, games = host.links()
    await first_load(host, link, games[-1])
    crowd = Crowd()
    await crowd.play(host, link, games[-TABLES:], seconds)
    report(
        f"{TABLES} tables for {seconds:.0f} s",
        f"{crowd.errors} errors, {crowd.lost_or_doubled} entries lost or doubled",
    )
    for what, ms in (("taps", crowd.tap_times), ("polls", crowd.poll_times)):
        slow = quantiles(ms, n=20)[-1]
        report(f"their {len(ms)} {what}", f"median {median(ms):.0f} ms, 95% within {slow:.0f} ms")


def settling() -> None:
    """Small balances make the most groups that cancel out; large ones, the most distinct sums."""
    rng, slowest = random.Random(4), 0.0
    for largest in (2, 5, 20, 100, 1000, 10**4, 10**8):
        for _ in range(5):
            owed = [rng.choice([-1, 1]) * rng.randint(1, largest) for _ in range(19)]
            balances = dict(enumerate([*owed, -sum(owed)]))
            slowest = max(slowest, timeit.timeit(lambda b=balances: plan(b), number=1))
    report("shortest plan for 20 people, slowest of 35", f"{slowest * 1000:.0f} ms")


def against_the_peer(peer: Peer, ours: dict[str, float]) -> None:
    report("IHateMoney: add a bill and see it", spread(peer.add_times))
    report("IHateMoney: statistics", spread(peer.statistics_times))
    add, statistics = median(peer.add_times), median(peer.statistics_times)
    for what, ms in sorted(ours.items()):
        if what.startswith(("tap", "form")):
            report(f"{what}, against adding a bill", f"{add / ms:.0f}× faster")
    for what in sorted((w for w in ours if w.startswith("page")), key=ours.__getitem__)[-2:]:
        report(f"{what}, against statistics", f"{statistics / ours[what]:.0f}× faster")


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=5000, help="of the smaller club")
    parser.add_argument("--crowd-seconds", type=float, default=60)
    parser.add_argument("--peer", type=Peer, metavar="COMMAND", help="times IHateMoney")
    args = parser.parse_args()
    sizes = [args.hands, 10 * args.hands]
    report("hands in the two clubs", f"{sizes[0]}, {sizes[1]}")
    with tempfile.TemporaryDirectory() as folder:
        small, large = hosts = [Host(Path(folder, str(hands))) for hands in sizes]
        commands(hosts, sizes)
        with small.serving(), large.serving() as process_id:
            ours = await taps_and_pages(hosts, args.peer)
            if args.peer:
                against_the_peer(args.peer, ours)
            await against_the_floor(large, ours[BID])
            await many_tables(large, args.crowd_seconds)
            report(
                "peak memory of the larger club's server", f"{peak_megabytes(process_id):.0f} MB"
            )
        large.cost_of("check")
    settling()


asyncio.run(main())
