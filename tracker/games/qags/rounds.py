"""The end of a round, and what it is about to do."""

from msgspec.structs import replace

from tracker.games.qags.acting import prepare
from tracker.games.qags.harm import face_death, hurt
from tracker.games.qags.hazards import stand_in_fire
from tracker.games.qags.pairings import carried_over
from tracker.games.qags.rolls import burning, scorch
from tracker.games.qags.round_list import yet_to_act
from tracker.games.qags.state import BODY, QagsScene, Sheet
from tracker.model.records import Record, Who
from tracker.scene.command import Command
from tracker.text.sentences import listing


def _must_roll(sheet: Sheet) -> int | None:
    """The Difficulty of a fire that has not been rolled against this round."""
    return None if sheet.exposed else sheet.in_fire


def _suffers(sheet: Sheet) -> bool:
    return sheet.status != "dead" and bool(sheet.ofn or sheet.afflictions or _must_roll(sheet) is not None)


class RoundEndHarm(Record, frozen=True):
    """What the end of the round will cost one combatant: between `least` and `most`, as a fire's roll falls."""

    who: Who
    least: int
    most: int
    causes: tuple[str, ...]


def tolls(scene: QagsScene) -> list[RoundEndHarm]:
    """Who will burn or suffer if the round ends now."""
    found = []
    for each in scene:
        sheet = each.sheet
        if not _suffers(sheet):
            continue
        scorches, difficulty = {0}, _must_roll(sheet)
        if difficulty is not None:
            side = prepare(scene, each.id, BODY, resists=True)
            scorches = {scorch(difficulty, side.roll(die), side.protection) for die in range(1, 21)}
        rounds = {first: burning(sheet, scene.house, first) for first in scorches}
        totals = [first + rest.burn + rest.suffered for first, rest in rounds.items()]
        causes = ["in a fire"] * (difficulty is not None) + ["on fire"] * bool(sheet.ofn)
        if max(totals):
            found.append(
                RoundEndHarm(each.id, min(totals), max(totals), (*causes, *(one.name for one in sheet.afflictions)))
            )
    return found


def _suffer(scene: QagsScene, who: Who) -> None:
    """The four steps, for one living combatant."""
    difficulty = _must_roll(scene.sheet(who))
    scorched = 0 if difficulty is None else stand_in_fire(scene, prepare(scene, who, BODY, resists=True), difficulty)
    sheet = scene.sheet(who)
    toll = burning(sheet, scene.house)
    falls = f"on fire {sheet.ofn} → {toll.ofn}" if toll.ofn != sheet.ofn else f"still in the fire, at {toll.ofn}"
    armor = f"{toll.flames} − {sheet.armor} armor" if toll.burn != toll.flames else ""
    burnt = suffered = 0
    if toll.burn:
        working = armor and f"{armor} = {toll.burn}"
        burnt = hurt(scene, who, toll.burn, (who, " burns"), working, falls, cause="burning")
    elif sheet.ofn:
        scene.say(who, " smolders, unhurt", detail="; ".join(filter(None, (armor, falls))), public=True)
    for each in sheet.afflictions:
        falls = f"{each.name} {each.number} → {max(0, each.number - each.drop)}"
        sentence = (who, f" suffers {each.name}")
        suffered += hurt(scene, who, each.number, sentence, "", falls, cause=each.name, public=(who, " is hurt"))
    if scorched or burnt or suffered:
        face_death(scene, who, cause="burning" if scorched or burnt else sheet.afflictions[0].name)
    scene.update(who, ofn=toll.ofn, afflictions=toll.afflictions)
    if sheet.ofn and not toll.ofn and scene.sheet(who).status != "dead":
        scene.say("The flames on ", who, " go out", public=True)


def _start_afresh(scene: QagsScene, who: Who, out: frozenset[Who]) -> None:
    sheet = scene.sheet(who)
    if sheet.declaration and sheet.declared_rounds > 1:
        left = sheet.declared_rounds - 1
        scene.say(who, f" goes on: {sheet.declaration}", detail=f"{left} more" if left > 1 else "done this round")
        sheet = replace(sheet, declared_rounds=left)
    elif sheet.declaration or sheet.declared_ranged:
        sheet = replace(sheet, declaration=None, declared_ranged=False)
    if sheet.closing or sheet.pairings:
        closing = tuple(each for each in sheet.closing if each.target not in out)
        sheet = replace(sheet, pairings=() if who in out else carried_over(sheet, out), closing=closing)
    sheet = replace(sheet, started=False, busy=False, exposed=False, fought=(), melees=0)
    if sheet != scene.sheet(who):
        scene.put(replace(scene[who], sheet=sheet))


class EndRound(Command, frozen=True):
    """End the round: fires and afflictions hurt and fall, and everyone may act again."""

    verb = "end-round"
    exchange = True

    def run(self, scene: QagsScene) -> None:
        idle = "" if scene.quiet else listing(map(scene.name, yet_to_act(scene)), most=20)
        scene.say(f"Round {scene.table.round} ends", detail=idle and f"{idle} did not act", public=True)
        for each in scene:
            if _suffers(each.sheet):
                _suffer(scene, each.id)
        out = frozenset(each.id for each in scene if each.sheet.is_out)
        for who in scene.ids():
            _start_afresh(scene, who, out)
        scene.age_conditions()
        scene.set_table(round=scene.table.round + 1)

    def title(self, scene: QagsScene) -> str:
        return f"End round {scene.table.round}"
