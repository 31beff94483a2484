"""Forty phones against the real window, over the loopback address. The phones are played by this process."""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import count
from pathlib import Path
from typing import Any

import aiohttp

from benchmarks.figures import Figure
from tracker import Engine, Fight, create_encounter, read_fight, rule_set

PHONES, TAPS, BURSTS = 40, 60, 5
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10")
_ids = count()


class Phone:
    def __init__(self, http: aiohttp.ClientSession, link: str, name: str) -> None:
        self._http, self._link, self.name = http, link, name
        self._latest, self._news = b"", asyncio.Event()

    async def _post(self, path: str, body: dict[str, str]) -> Any:
        async with self._http.post(self._link + path, json=body) as response:
            return await response.json()

    async def listen(self) -> None:
        self._seat = (await self._post("sit", {"name": self.name}))["seat"]
        async with self._http.get(f"{self._link}events?seat={self._seat}") as stream:
            async for line in stream.content:
                if line.startswith(b"data: "):
                    self._latest = line
                    self._news.set()

    async def act(self, verb: str, *words: str) -> None:
        line = " ".join((verb, f'"{self.name}"', *words))
        answer = await self._post("act", {"seat": self._seat, "line": line, "id": str(next(_ids))})
        assert answer["ok"], answer

    async def sees(self, cards: int) -> None:
        """Wait until it has been told that this many lie face down."""
        while not self._latest or self._latest.count(b'"face-down"') != cards:
            self._news.clear()
            await self._news.wait()


async def _play(link: str, file: Path, window: subprocess.Popen[str]) -> list[Figure]:
    def keys_since() -> list[float]:
        assert window.stdin and window.stdout
        print(file=window.stdin, flush=True)
        return list(json.loads(window.stdout.readline()))

    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0), read_bufsize=2**20) as http:
        phones = [Phone(http, link, f"Hero {number}") for number in range(1, PHONES + 1)]
        listening = [asyncio.create_task(phone.listen()) for phone in phones]

        async def timed(cards: int, *acts: Any) -> float:
            await asyncio.sleep(0.2)
            start = time.perf_counter()
            await asyncio.wait_for(asyncio.gather(*acts, *(phone.sees(cards) for phone in phones)), 60)
            return 1000 * (time.perf_counter() - start)

        await timed(0)
        keys_since()
        await asyncio.sleep(3)
        idle_keys, taps, bursts, busy_keys = keys_since(), [], [], []
        for phone in phones[: TAPS // 2]:
            taps += [await timed(1, phone.act("card", "5")), await timed(0, phone.act("take-card"))]
        for rank in RANKS[:BURSTS]:
            keys_since()
            bursts.append(await timed(PHONES, *(phone.act("card", rank) for phone in phones)))
            busy_keys += keys_since()
            assert [each.sheet.card for each in read_fight(file).encounter.combatants[:PHONES]] == [rank] * PHONES
            await timed(0, *(phone.act("take-card") for phone in phones))
        for task in listening:
            task.cancel()
    return [
        Figure(f"A tap until it is on disk and on all of {PHONES} phones", "ms", taps, target="within 250 ms"),
        Figure(f"All {PHONES} set a card at once, until all have seen all", "ms", bursts, target="none lost"),
        Figure("A key of the GM's meanwhile, until it is painted", "ms", busy_keys, "with idle phones", idle_keys),
    ]


def measure() -> list[Figure]:
    engine = Engine(Fight.new(rule_set("sporebound")))
    for line in ("team Colony players", f"add Hero count={PHONES} team=Colony", "add Husk count=8 team=Blight"):
        engine.do(line)
    with tempfile.TemporaryDirectory() as home:
        create_encounter(file := Path(home, "phones.fracas"), engine.fight)
        environment = os.environ | {"FRACAS_HOME": home, "FRACAS_HOST": "127.0.0.1", "QT_QPA_PLATFORM": "offscreen"}
        command = [sys.executable, "-m", "benchmarks.phones_window", str(file)]
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, env=environment, text=True, **pipes) as window:
            try:
                assert window.stdout
                return asyncio.run(_play(window.stdout.readline().strip(), file, window))
            finally:
                window.kill()
