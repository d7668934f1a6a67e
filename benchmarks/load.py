"""The server under load, on loopback, beside the library in this process.

    python -m benchmarks.load [--clients 200] [--seconds 60]    direct requests
    python -m benchmarks.load --mixed                           single requests during a big batch
    python -m benchmarks.load --workers                         one worker against two, on PostgreSQL

The clients share the machine with the server. Where other programs do too, trust CPU time over wall time.
"""

import argparse
import asyncio
import random
import statistics
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from itertools import islice

import aiohttp
import psutil
import psycopg

from evenhand import Evenhand
from tests.server.postgres import Postgres
from tests.server.processes import Process, Server

TARGET = 0.7
PARTS = (
    ("Je propose d'installer", "Il faudrait prévoir", "Nous demandons depuis longtemps", "Pourquoi ne pas ajouter"),
    ("des bancs", "un abri pour les vélos", "des composteurs partagés", "un passage piéton", "quelques arbres"),
    ("près de l'école", "sur le port", "derrière la médiathèque", "à l'entrée du bourg", "devant le marché"),
)
REASONS = ("Les familles du quartier y passent chaque jour", "Le coût serait modeste pour la commune")


def texts():
    """Contributions of about 40 tokens. No two are alike, as the encoder reads a repeated one once."""
    chance = random.Random(0)
    while True:
        wish = " ".join(chance.choice(part) for part in PARTS)
        yield f"{wish}. {chance.choice(REASONS)}, et nous sommes {chance.randrange(10, 10**6)} à l'avoir signalé."


def cpu_seconds(process):
    return sum(psutil.Process(process.process.pid).cpu_times()[:2])


def library(source, count):
    """Texts a second, and a second of CPU."""
    engine = Evenhand()
    list(engine.run("validate", islice(source, 64)))
    wall, cpu = time.perf_counter(), time.process_time()
    assert all(result.status == "success" for result in engine.run("validate", islice(source, count)))
    return count / (time.perf_counter() - wall), count / (time.process_time() - cpu)


async def call(server, source, clients, seconds):
    """How each request ended, the time of each that was answered, and the server's megabytes each second."""
    endings, times, memory = Counter(), [], []
    deadline = time.monotonic() + seconds

    async def client(session):
        while time.monotonic() < deadline:
            started = time.perf_counter()
            try:
                async with session.post("/v1/features/validate", json={"text": next(source)}) as answer:
                    body = await answer.json()
            except (aiohttp.ClientError, TimeoutError) as error:
                endings[type(error).__name__] += 1
                continue
            endings[body["status"] if answer.ok else answer.status] += 1
            if answer.ok:
                times.append(time.perf_counter() - started)
            await asyncio.sleep(float(answer.headers.get("Retry-After", 0)))

    async def watch():
        while time.monotonic() < deadline:
            memory.append(psutil.Process(server.process.pid).memory_info().rss / 2**20)
            await asyncio.sleep(1)

    async with aiohttp.ClientSession(server.url, connector=aiohttp.TCPConnector(limit=0)) as session:
        await asyncio.gather(watch(), *(client(session) for _ in range(clients)))
    return endings, times, memory


def spread(times):
    cuts = statistics.quantiles(times, n=100)
    return f"median {1000 * cuts[49]:,.0f} ms, 99th percentile {1000 * cuts[98]:,.0f} ms"


def submit(server, source, count):
    body = {"features": ["validate"], "documents": [{"text": text} for text in islice(source, count)]}
    return server.http.post("/v1/batches", json=body).raise_for_status().json()["id"]


def direct(home, source, arguments):
    with Server(home) as server:
        server.ready()
        before = library(source, arguments.items // 2)
        wall, cpu = time.perf_counter(), cpu_seconds(server)
        endings, times, memory = asyncio.run(call(server, source, arguments.clients, arguments.seconds))
        rate, cpu_rate = len(times) / (time.perf_counter() - wall), len(times) / (cpu_seconds(server) - cpu)
    # On both sides of the minute, as a shared machine's speed drifts.
    by_wall, by_cpu = map(statistics.fmean, zip(before, library(source, arguments.items // 2), strict=True))
    third = len(memory) // 3
    middle, last = statistics.median(memory[third:-third]), statistics.median(memory[-third:])
    print(f"library: {by_wall:.0f} texts a second, {by_cpu:.0f} a second of CPU")
    print(f"server:  {rate:.0f} ({rate / by_wall:.0%}), {cpu_rate:.0f} a second of CPU ({cpu_rate / by_cpu:.0%})")
    print(f"target:  {TARGET:.0%} of the library's rate: {'met' if rate / by_wall >= TARGET else 'short'}")
    print(f"endings: {dict(endings)}; {spread(times)}")
    print(f"memory:  {middle:.0f} MB in the middle third, {last:.0f} MB in the last ({last / middle:.2f})")


def mixed(home, source, arguments):
    with Server(home) as server:
        _, alone, _ = asyncio.run(call(server.ready(), source, 1, 5))
        batch = submit(server, source, 20_000)
        _, beside, _ = asyncio.run(call(server, source, 1, 10))
        print(f"alone:          {spread(alone)}")
        print(f"beside a batch: {spread(beside)} ({statistics.median(beside) / statistics.median(alone):.1f} times)")
        print(f"the batch did {server.batch(batch)['completed']} items meanwhile")


def workers(home, source, arguments):
    with ExitStack() as stack:
        settings = {"database_url": stack.enter_context(Postgres()).new_database(), "threads": 1}
        server = stack.enter_context(Server(home, "--no-worker", disable_eager_loading=True, **settings))
        cores, rates = psutil.Process().cpu_affinity(), []
        empty = database_bytes(settings["database_url"])
        for count in (1, 2):
            worker = stack.enter_context(Process("worker", home, **settings))
            psutil.Process(worker.process.pid).cpu_affinity([cores[(count - 1) % len(cores)]])
            worker.ready()
            batch, started = submit(server.ready(), source, arguments.items), time.perf_counter()
            assert server.finished(batch)["failed"] == 0
            rates.append(arguments.items / (time.perf_counter() - started))
            print(f"{count} on a core each: {rates[-1]:.0f} items a second ({rates[-1] / rates[0]:.2f})")
        stored = database_bytes(settings["database_url"]) - empty
        print(f"stored: {stored / (2 * arguments.items):,.0f} bytes an item")


def database_bytes(url):
    with psycopg.connect(url) as connection:
        return connection.execute("SELECT pg_database_size(current_database())").fetchone()[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--mixed", dest="measure", action="store_const", const=mixed, default=direct)
    parser.add_argument("--workers", dest="measure", action="store_const", const=workers)
    parser.add_argument("--clients", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--items", type=int, default=2048, help="for the library's run and each batch of --workers")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        arguments.measure(home, texts(), arguments)


if __name__ == "__main__":
    main()
