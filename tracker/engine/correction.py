"""The fight as a correction leaves it, from the same stretch played without it and with it."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine.carrying_over import carried_over
from tracker.engine.consequences import (
    clash_of,
    if_overruled,
    is_allowed_again,
    outdated_lines,
    retold_in_full,
    tied_deeds,
    typed_over,
)
from tracker.engine.fight import Fight
from tracker.engine.merging import Clash
from tracker.engine.playing_again import Played
from tracker.engine.playing_on import PlayingOn
from tracker.model.log import LogLine
from tracker.model.questions import ask_the_gm
from tracker.model.recipe import Recipe
from tracker.scene.scene import AnyScene, Scene
from tracker.text.sentences import as_a_sentence

_MOST_RETOLD = 8


class Correction:
    def __init__(self, fight: Fight, old: list[Played], new: list[Played], place: int) -> None:
        """`place` is that of the corrected step."""
        self._fight, self._ends = fight, (old[-1].after, new[-1].after)
        at, was = [each.place for each in new].index(place), {each.place: each for each in old}
        self.own, self._replaced = new[at], was[place].step if place in was else None
        self.later = [(was[each.place], each) for each in new[at + 1 :]]
        self._others = new[:at] + new[at + 1 :]
        # Those that stay against the rules are the ones that the GM may want to strike out.
        self._by_weight = sorted(self.later, key=lambda pair: not pair[1].blocked)
        self.clashes = list(filter(None, (clash_of(*pair) for pair in self._by_weight)))[:1]

    def scene(self, clashes: Sequence[str], force: bool) -> AnyScene:
        """With a log of what it does to the later steps. Raises `Clash` for the first of `clashes`, unless forced."""
        fight, (old, new) = self._fight, self._ends
        scene = Scene(fight.rules, carried_over(fight.rules, old, fight.encounter, (), new, ask_the_gm)[0])
        staying = typed_over(fight.rules, self.later, scene)
        if clashes and not force:
            missed = [who for was, now in self.later for who in now.missed if who not in was.missed]
            raise Clash(clashes[0], if_overruled(fight.rules, scene, fight.scene(), missed, staying))
        scene.log += [line for pair in self.later for line in tied_deeds(*pair)]
        scene.log += dict.fromkeys(line for was, now in self.later for line in now.follows if line not in was.follows)
        retold = (retold_in_full(*pair, self._replaced) for pair in self._by_weight)
        scene.log += list(dict.fromkeys(filter(None, retold)))[:_MOST_RETOLD]
        scene.log += [LogLine(as_a_sentence(each)) for each in staying[:_MOST_RETOLD]]
        return scene

    def noted_in(self, recipe: Recipe, playing: PlayingOn) -> Recipe:
        """`playing` has played the stretch with the correction."""
        done, later = self._fight.history.done, [now for _, now in self.later]
        places = {self.own.place, *(each.place for each in later)}
        return replace(
            recipe,
            later=playing.answers.to_keep(places),
            later_dice=playing.answers.new_dice(places - {self.own.place}),
            stays=tuple(done - each.place for each in later if each.stays_with_effect),
            allows=tuple(done - now.place for was, now in self.later if is_allowed_again(was, now)),
            outdates=tuple((done - each.place, at) for each in self._others for at in outdated_lines(each)),
            unplayed=tuple(playing.unplayed),
        )
