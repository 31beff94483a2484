"""The `.fracas` format: a version, the readable present, the open question, and the history."""

import json
from typing import Any

import msgspec
from msgspec.structs import replace

from tracker.fight import Fight, Pending
from tracker.history import History
from tracker.lines import command_named
from tracker.log import LogLine
from tracker.questions import Answer, Question
from tracker.records import from_plain, plain_notation, to_plain
from tracker.rules import rule_set
from tracker.storage.steps import decode_step, encode_step

FORMAT_VERSION = 1

_encode = msgspec.json.Encoder(enc_hook=plain_notation).encode


def encode(fight: Fight) -> bytes:
    pending, history = fight.pending, fight.history
    head = {
        "fracas": FORMAT_VERSION,
        "rules": fight.rules.id,
        "encounter": fight.encounter,
        "pending": pending and {"verb": pending.command.verb} | to_plain(pending),
    }
    tail = _encode({"done": history.done, "start": history.start, "opening": history.opening})
    steps = b",\n".join(map(encode_step, history.steps))
    return b'%s,\n  "history": %s,"steps":[\n%s\n]}\n}\n' % (msgspec.json.format(_encode(head))[:-2], tail[:-1], steps)


def decode(data: bytes) -> Fight:
    plain: dict[str, Any] = json.loads(data)
    rules = rule_set(plain["rules"])
    encounter = from_plain(plain["encounter"], rules.encounter_type)
    past = plain["history"]
    start = state = from_plain(past["start"], rules.encounter_type)
    steps = []
    for stored in past["steps"]:
        step, state = decode_step(rules, stored, state)
        steps.append(step)
    opening = past["opening"] and from_plain(past["opening"], rules.encounter_type)
    fight = Fight(rules, encounter, History(start, tuple(steps), past["done"], opening))
    if waiting := plain["pending"]:
        pending = Pending(
            from_plain(waiting["command"], command_named(rules, waiting["verb"])),
            from_plain(waiting["answers"], tuple[Answer, ...]),
            from_plain(waiting["question"], Question),
            from_plain(waiting["log"], tuple[LogLine, ...]),
        )
        fight = replace(fight, pending=pending)
    return fight
