"""The `data.json` of Obsidian's Initiative Tracker: its players, parties, saved encounters and running fight."""

from tracker.model.encounter import Condition
from tracker.transfer.trackers.creature import (
    Creature,
    Pickable,
    TrackerFile,
    left_out,
    numbered_where_needed,
    require_few,
    round_remarks,
    singly,
)
from tracker.transfer.trackers.documents import Loose
from tracker.transfer.trackers.stat_block import hit_dice_in

PROGRAM = "Obsidian's Initiative Tracker"


def recognizes(document: Loose) -> bool:
    keys = {key for key, _ in document.pairs()}
    settings = {"players", "parties", "defaultParty", "statuses", "state", "encounters"}
    return bool(keys & settings and (len(keys & settings) > 1 or document["players", "encounters", "state"]))


def _creature(record: Loose, players: dict[str, Loose], in_a_fight: bool = False) -> Creature:
    name = record["name"].line
    player = record["player"].flag or not in_a_fight
    sheet = players.get(name, Loose()) if player else Loose()
    # The plug-in writes 0 for health that it does not know.
    most = record["currentMaxHP"].number or record["hp"].number or sheet["hp"].number or None
    now = record["currentHP"].number
    stats = {
        "max_hp": most,
        "hp": now if most or now else None,
        "temp_hp": record["tempHP"].number,
        "ac": record["currentAC"].number or record["ac"].number or sheet["ac"].number or None,
        "init_bonus": (record["modifier"] or sheet["modifier"]).number,
        "initiative": record["initiative"].number if in_a_fight else None,
        "level": (record["level"] or sheet["level"]).number or None,
        "challenge": record["cr"].line,
        "xp": record["xp"].number or None,
        "hit_dice": hit_dice_in(record["hit_dice"].text),
    }
    statuses = filter(None, (each.line or each["name"].line for each in record["status"]))
    disabled = record["enabled"].value is False
    return Creature(
        name or record["display"].line,
        stats,
        "player" if player else "ally" if record["friendly"].flag else "foe",
        number=record["number"].number or None,
        alias=record["display"].line if record["display"].line != name and name else "",
        hidden=record["hidden"].flag,
        conditions=tuple(map(Condition, statuses)),
        notes=record["note", "path"].line and f"Note in Obsidian: {record['note', 'path'].line}",
        by_name=not player,
        losses=("Switched off in the tracker, but imported like the rest",) * disabled,
    )


def _encounter(state: Loose, name: str, players: dict[str, Loose]) -> Pickable:
    records = [each for each in state["creatures"] if each.is_object]
    require_few(len(records))
    creatures = numbered_where_needed([_creature(each, players, in_a_fight=True) for each in records])
    if not any(each.stats["initiative"] for each in creatures):
        for each in creatures:
            each.stats["initiative"] = None
    active = (each for each, record in zip(creatures, records, strict=True) if record["active"].flag)
    remarks = round_remarks(state["round"].number, next(active, None)) if state["state"].flag else ()
    return Pickable(name, "encounter", creatures, remarks)


def read(document: Loose) -> TrackerFile:
    players = {each["name"].line: each for each in document["players"] if each["name"].line}
    require_few(len(players))
    characters = {name: _creature(record, players) for name, record in players.items()}
    nameless = sum(not each["name"].line for each in document["players"])
    parties = []
    for party in document["parties"]:
        names = filter(None, (each.line or each["name"].line for each in party["players"]))
        members = tuple(characters.get(name) or Creature(name, {}, "player") for name in names)
        parties.append(Pickable(party["name"].line or "Party", "party", members))
    states = [(document["state"]["name"].line or "Current fight", document["state"]), *document["encounters"].pairs()]
    saved = {name for name, _ in states[1:]}
    if states[0][0] in saved:
        # The running fight began as that saved encounter, whose name should still pick the saved one.
        states[0] = ("Current fight", states[0][1])
    encounters = [_encounter(state, name, players) for name, state in states]
    pickables = (*(each for each in (*encounters, *parties) if each.creatures), *singly(characters.values()))
    return TrackerFile(PROGRAM, pickables, left_out(nameless, "player", "for lack of a name"))
