"""Direct damage and healing, death, flight and treatment, and Yum Yums."""

from collections.abc import Iterator
from typing import Annotated

from tracker.commands import fleeing, roster
from tracker.commands.roster import EachName, title_names
from tracker.games.qags import acting
from tracker.games.qags.harm import face_death, fall, hurt, mend
from tracker.games.qags.state import BODY, QagsScene, capped
from tracker.model.records import About, Number
from tracker.scene.command import Command
from tracker.text.refusal import Forbidden, Refusal
from tracker.text.sentences import counted


class Damage(roster.Damage, frozen=True):
    """Direct damage, which ignores armor."""

    fire: Annotated[bool, About("It is fire damage, and adds to the On Fire Number")] = False

    def amendable_flags(self) -> tuple[str, ...]:
        return ("fire",)

    def why_not(self, scene: QagsScene) -> Iterator[Refusal]:
        return acting.alive(scene, self.who, "who")

    def run(self, scene: QagsScene) -> None:
        wounded = []
        for who in self.who:
            if self.amount:
                sentence = ("Fire hurts ", who) if self.fire else (who, " is hurt")
                if hurt(scene, who, self.amount, sentence, fire=self.fire, cause="burning" * self.fire):
                    wounded.append(who)
            else:
                scene.say(who, " takes no damage")
        for who in wounded:
            face_death(scene, who)


class Heal(roster.Heal, frozen=True):
    """Give back Health Points, up to the most. It brings the helpless back up."""

    def why_not(self, scene: QagsScene) -> Iterator[Refusal]:
        return acting.alive(scene, self.who, "who")

    def run(self, scene: QagsScene) -> None:
        for who in self.who:
            mend(scene, who, self.amount)


class Kill(Command, frozen=True):
    """Announce a death."""

    verb = "kill"
    exchange = True
    aftercare = True
    who: EachName

    def why_not(self, scene: QagsScene) -> Iterator[Refusal]:
        return acting.alive(scene, self.who, "who")

    def run(self, scene: QagsScene) -> None:
        for who in self.who:
            fall(scene, who, "dead", "the GM's word")

    def title(self, scene: QagsScene) -> str:
        return f"Kill {title_names(scene, self.who)}"


class Flee(fleeing.Flee, frozen=True):
    """Someone gets away. They keep their wounds and their flames, and no longer fight or count for their side."""

    def run(self, scene: QagsScene) -> None:
        for who in self.moving(scene):
            scene.update(who, in_fire=None, declaration=None, declared_rounds=1, declared_ranged=False)
        super().run(scene)


class Treat(Command, frozen=True):
    """Medical help: the dying become stable."""

    verb = "treat"
    exchange = True
    aftercare = True
    who: EachName

    def why_not(self, scene: QagsScene) -> Iterator[Refusal]:
        for who in self.who:
            if (status := scene.sheet(who).status) != "dying":
                yield Forbidden(f"Only the dying can be treated, and {scene.name(who)} is {status}.", "who")

    def run(self, scene: QagsScene) -> None:
        for who in self.who:
            stable = scene.sheet(who).status != "up"
            if stable:
                scene.update(who, status="stable")
            scene.say(who, " is treated", ", and is stable" * stable, public=True)

    def title(self, scene: QagsScene) -> str:
        return f"Treat {title_names(scene, self.who)}"


class Hour(Command, frozen=True):
    """An hour without help: each of the dying rolls Body, and a failure costs 1 Body for good."""

    verb = "hour"
    exchange = True
    aftercare = True

    def run(self, scene: QagsScene) -> None:
        scene.say("An hour passes", public=True)
        for each in scene:
            who, sheet = each.id, each.sheet
            if sheet.status != "dying":
                continue
            side = acting.prepare(scene, who, BODY)
            roll = acting.throw(scene, side, f"hour:{who}", "Body to last the hour")
            dice = acting.told(scene, side, roll)
            if roll.result:
                scene.say(who, " holds on", detail=dice, public=True)
                continue
            body = max(0, sheet.body - 1)
            scene.update(who, body=body, max_hp=body if sheet.max_hp == sheet.body else sheet.max_hp)
            scene.say(who, " grows weaker", detail=f"Body {sheet.body} → {body}; {dice}", public=True)
            if not body:
                fall(scene, who, "dead", "no Body is left")

    def title(self, scene: QagsScene) -> str:
        return "An hour passes"


class YumYums(Command, frozen=True):
    """Award Yum Yums, or spend them with a negative number. What they buy is up to the GM."""

    verb = "yum-yums"
    who: roster.Names
    change: Annotated[Number, About("Such as 2, or -1 to spend one")]

    def why_not(self, scene: QagsScene) -> Iterator[Refusal]:
        if not self.change:
            yield Refusal("Say how many Yum Yums: 2 awards two, and -1 spends one.", "change")
        for who in self.who:
            if (held := scene.sheet(who).yum_yums) < -self.change:
                yield Forbidden(f"{scene.name(who)} has {counted(held, 'Yum Yum')}, too few to spend.", "change")

    def run(self, scene: QagsScene) -> None:
        for who in self.who:
            before = scene.sheet(who).yum_yums
            scene.update(who, yum_yums=(after := capped(before + self.change)))
            verb = "gets" if self.change > 0 else "spends"
            amount = counted(abs(after - before), "Yum Yum") if after != before else "no Yum Yums"
            limit = ", the most that a sheet holds" if after < before + self.change else ""
            scene.say(who, f" {verb} {amount}", detail=f"{before} → {after}{limit}")

    def title(self, scene: QagsScene) -> str:
        return f"Yum Yums of {title_names(scene, self.who)}"
