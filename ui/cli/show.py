"""`fracas show`."""

import json
from argparse import Namespace
from collections.abc import Iterator

from tracker.commands.ending import ending_text
from tracker.engine.fight import Fight
from tracker.model.fields import value_of
from tracker.model.records import Who, to_plain
from tracker.players.view import PlayerView, player_view
from tracker.reports.state_json import state_of
from tracker.saves.encounter_file import read_fight
from tracker.scene.field_text import spell_value
from tracker.scene.scene import AnyScene
from tracker.text.secret_mark import marked_if


def _combatant(scene: AnyScene, who: Who) -> str:
    each, glance = scene[who], scene.rules.glance(scene, who)
    facts = [f"{glance.health[0]}/{glance.health[1]} HP"] if glance.health else []
    for column in scene.rules.columns:
        if column.style != "health" and (value := value_of(each, column.field)):
            facts.append(f"{column.title} {spell_value(scene.rules.fields[column.field], value, scene)}")
            facts[-1] = marked_if(value in each.secret_texts, facts[-1])
    facts += [glance.status] * (not glance.standing) + ["acted"] * glance.acted + ["hidden"] * each.hidden
    facts += [chip.meaning or chip.text for chip in glance.chips] + [
        marked_if(label.secret, label.text) for label in each.conditions
    ]
    name = f"{each.name} (as {each.alias})" if each.alias else each.name
    return f"{name}: {', '.join(facts)}" if facts else name


def _roster(fight: Fight) -> Iterator[str]:
    scene, number = fight.scene(), fight.rules.round(fight.encounter.table)
    title = fight.encounter.title and marked_if(fight.encounter.secret_title, fight.encounter.title)
    yield " · ".join(filter(None, (title, fight.rules.title, f"Round {number}" if number else "")))
    for team in fight.encounter.teams:
        yield f"{team.label} (as {team.alias})" if team.alias else team.label
        group = None
        for each in (each for each in scene if each.team == team.name):
            if each.group and each.group != group:
                yield f"  {each.group}"
            group = each.group
            yield f"{'    ' if group else '  '}{_combatant(scene, each.id)}"
    if ending := ending_text(scene):
        yield f"Finished: {ending}"
    if fight.pending:
        yield f"Open question: {fight.pending.question.prompt}"


def _player_screen(view: PlayerView) -> Iterator[str]:
    yield " · ".join(filter(None, (view.stage.heading, view.title, view.stage.banner, view.stage.saying)))
    for band in view.stage.bands:
        if heading := " ".join(filter(None, (band.label, band.mark and f"({band.mark})", band.note))):
            yield heading
        for each in band.portraits:
            health = each.health and (each.health.text or f"{each.health.fraction:.0%}")
            facts = [each.card, health, each.status != "up" and each.status, each.note, each.done and "done"]
            told = [str(fact) for fact in facts if fact] + [chip.meaning or chip.label for chip in each.chips]
            told += each.resources
            yield f"  {each.name}: {', '.join(told)}" if told else f"  {each.name}"
    yield from view.result
    if view.ending:
        yield view.ending
    yield from filter(None, [view.question])


def show(arguments: Namespace) -> int:
    fight = read_fight(arguments.file)
    if arguments.json:
        print(json.dumps(to_plain(player_view(fight)) if arguments.players else state_of(fight)))
    else:
        print(*(_player_screen(player_view(fight)) if arguments.players else _roster(fight)), sep="\n")
    return 0
