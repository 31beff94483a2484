"""Playing a turn that has come back. It is a step of its own, which takes effect at its place in the round."""

from random import Random

from msgspec.structs import replace

from tracker.engine.consequences import tell_health_now
from tracker.engine.correction import Correction
from tracker.engine.fight import Fight, Pending
from tracker.engine.playing_on import PlayingOn, stretch_start
from tracker.engine.recording import arguments_of
from tracker.engine.regained_turns import unplayed_turns
from tracker.model.history import step_between
from tracker.model.questions import Answer, Unanswered
from tracker.model.recipe import Recipe
from tracker.model.records import Who
from tracker.scene.command import Command, objection, tell_ruling
from tracker.scene.public_lines import without_secret_texts
from tracker.scene.scene import AnyScene, Scene
from tracker.text.refusal import Forbidden, Refusal


def scene_at_the_turn_of(fight: Fight, who: Who) -> AnyScene | None:
    """As things stood when that turn should have come."""
    if (place := unplayed_turns(fight).get(who)) is None:
        return None
    (playing := PlayingOn(fight)).play(stretch_start(fight.history, place), fight.history.done)
    return Scene(fight.rules, playing.unplayed[who]) if who in playing.unplayed else None


def inserted(fight: Fight, command: Command, place: int, known: tuple[Answer, ...], random: Random) -> Fight:
    """The fight one step on, or with the command pending. `place` lies before the turn. Raises `Refusal`."""
    rules, done, start = fight.rules, fight.history.done, stretch_start(fight.history, place)
    old, who = (without := PlayingOn(fight)).play(start, done), rules.actor_of(command)
    if who is None or who not in without.unplayed:
        raise Refusal("That turn has not come back.")
    refusal = objection(command, Scene(rules, without.unplayed[who]))
    if refusal and not (command.force and isinstance(refusal, Forbidden)):
        raise refusal
    title, playing = command.title(fight.scene()), PlayingOn(fight, random, known)
    recipe = Recipe(
        command.verb,
        arguments_of(replace(rules.in_a_regained_turn(command), force=bool(refusal))),
        inserted=done - place,
    )
    unchanged = fight.encounter
    step = step_between(unchanged, unchanged, title, (), "exchange", rules.round(unchanged.table), recipe=recipe)
    try:
        correction = Correction(fight, old, playing.play(start, done, inserted=step), done)
    except Unanswered as stop:
        answers = (*playing.answers.of(done), *playing.answers.to_keep(range(start, done)))
        return replace(fight, pending=Pending(command, answers, stop.question))
    if playing.inserted is None:
        raise Refusal(correction.own.follows[0].detail)
    scene = correction.scene(correction.clashes, command.force)
    tell_health_now(scene, fight.scene(), Scene(rules, correction.own.after))
    if correction.clashes:
        tell_ruling(scene, correction.clashes[0])
    log = (*without_secret_texts(correction.own.log, fight.encounter), *scene.log)
    recipe = replace(correction.noted_in(playing.inserted, playing), inserted=done - place)
    return fight.then(scene.freeze(), title, log, "exchange", bool(refusal or correction.clashes), recipe)
