"""Seeded random lines for any rule set, made from its commands' own annotations."""

from tracker.model.fields import fields_of
from tracker.syntax import arguments
from tracker.text.tokens import quote

_WORDS = ("Ann", "Bob", "Rat", "Hall", "Yard", "Red", "Blue", "Body", "<b>R&D</b>")


def _word(field, scene, random):
    def one():
        if field.kind == "who":
            return quote(scene.name(random.choice(scene.ids()))) if len(scene) else "Nobody"
        if field.kind == "number":
            return str(random.choice((0, 1, 1, 2, 3, 5, 8, 12, 20, -2, 9999)))
        if field.kind == "numbers":
            return f"Ninja:{random.randint(1, 19)}"
        return quote(str(random.choice(field.choices or _WORDS)))

    if field.optional and random.random() < 0.15:
        return "none"
    return ",".join(one() for _ in range(random.randint(1, 3) if field.many else 1))


def _answer(question, scene, random):
    if question.by_chance:
        return "roll"
    if question.kind == "names":
        return ",".join(quote(scene.name(who)) for who in question.candidates if random.random() < 0.5) or "none"
    return quote(random.choice(question.options or ("yes", "no")))


def random_line(fight, random):
    """Often refused, as a GM's slips are."""
    rules, scene = fight.rules, fight.scene()
    if fight.pending and random.random() < 0.8:
        return f"answer {_answer(fight.pending.question, scene, random)}"
    if len(scene) < 4:
        return f"add {random.choice(_WORDS)} count=2 team={random.choice(('Red', 'Blue', 'none'))}"
    command = random.choice([*rules.verbs.values(), *rules.commands, *rules.commands])
    words = [command.verb]
    if command.verb == "house-rule":
        name, field = random.choice(list(fields_of(rules.house_rules).items()))
        return f"house-rule {name} {random.choice(field.choices)}"
    for name, field in arguments.keys(rules, command).items():
        if name == "force":
            words += ["force"] * (random.random() < 0.4)
        elif name in arguments.arguments(command) and field.required:
            words.append(_word(field, scene, random))
        elif field.settable and random.random() < 0.12:
            words.append(f"{name}={_word(field, scene, random)}")
    return " ".join(words)
