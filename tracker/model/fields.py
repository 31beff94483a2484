"""A record's fields, described from its annotations. Lines, help, forms and spreadsheets all start here."""

import types
from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import msgspec
from msgspec import Meta

from tracker.model.encounter import Combatant
from tracker.model.records import MAX_NAME, About, Notation, Record, Who, from_plain, to_plain
from tracker.text.refusal import Refusal
from tracker.text.sentences import key_of, listing, quoted

Edits = dict[str, Any]
"""The annotation of an argument that takes any fields of a combatant, as `add` and `set` do."""

Kind = Literal["flag", "number", "name", "text", "choice", "notation", "who", "numbers", "edits", "record"]
R = TypeVar("R", bound=Record)
_FIRST_FIELDS = frozenset({"id", "name", "team", "group", "alias", "hidden", "notes", "conditions", "sheet"})
_HOLDERS: dict[int, Any] = {}


def _holder_of(annotation: Any) -> Any:
    """A struct of one such value. msgspec analyses a struct once, but a bare annotation at every conversion."""
    # Annotations are slow to hash. The struct keeps its annotation alive, so the id is never reused.
    if id(annotation) not in _HOLDERS:
        _HOLDERS[id(annotation)] = msgspec.defstruct("Holder", [("value", annotation)], array_like=True)
    return _HOLDERS[id(annotation)]


class Field(Record, frozen=True):
    """One field. For a list (`many`), `kind` and the bounds describe its items."""

    name: str
    annotation: Any
    about: About
    kind: Kind
    base: Any
    many: bool
    optional: bool
    required: bool
    default: Any
    meta: Meta

    @property
    def label(self) -> str:
        return self.about.label or self.name.replace("_", " ").capitalize()

    @property
    def form_label(self) -> str:
        return self.about.form_label or self.label

    @property
    def settable(self) -> bool:
        return not (self.about.read_only or self.about.internal or self.kind == "record")

    @property
    def choices(self) -> tuple[str, ...]:
        """What to offer for it. Only a choice is limited to these."""
        if self.kind == "choice":
            return get_args(self.base)
        if self.kind == "notation":
            return tuple(self.base.examples())
        return ("yes", "no") if self.kind == "flag" else ()

    def load(self, plain: Any) -> Any:
        """The checked value of this field, from its JSON form or from itself."""
        try:
            return from_plain((to_plain(plain),), _holder_of(self.annotation)).value
        except (msgspec.ValidationError, UnicodeError) as error:
            raise Refusal(self._fault(plain, str(error)), self.name) from None

    def _fault(self, plain: Any, error: str) -> str:
        if self.kind == "number" and self.meta.ge is not None and self.meta.le is not None and not self.many:
            shown = plain if type(plain) is int and abs(plain) < 10**18 else quoted(plain)
            return f"{self.label} must be a whole number from {self.meta.ge:,} to {self.meta.le:,}, not {shown}."
        if self.kind == "choice":
            return f"{self.label} must be {listing(self.choices, 'or')}, not {quoted(plain)}."
        if self.kind in ("name", "text") and isinstance(plain, str):
            if not plain.strip():
                return f"{self.label} cannot be empty."
            if self.meta.max_length and len(plain) > self.meta.max_length:
                return f"{self.label} can have at most {self.meta.max_length:,} characters, not {len(plain):,}."
            return f"{self.label} cannot hold a control character{' or a line break' * (self.kind == 'name')}."
        reason = error.partition(" - at `")[0].replace("`", "")
        return reason if self.kind == "notation" and reason.endswith(".") else f"{self.label} is wrong: {reason}."


def _unwrap(annotation: Any) -> tuple[Any, list[Any], bool]:
    """The bare type, its metadata, and whether it may be None."""
    if get_origin(annotation) is Annotated:
        inner, *extras = get_args(annotation)
        base, more, optional = _unwrap(inner)
        return base, extras + more, optional
    if get_origin(annotation) in (Union, types.UnionType):
        others = [each for each in get_args(annotation) if each is not type(None)]
        if len(others) == 1:
            return *_unwrap(others[0])[:2], True
    return annotation, [], False


def _kind(base: Any, meta: Meta) -> Kind:
    if base is Who:
        return "who"
    if base is bool:
        return "flag"
    if base is int:
        return "number"
    if base is str:
        return "name" if meta.max_length == MAX_NAME else "text"
    if get_origin(base) is Literal:
        return "choice"
    if get_origin(base) is dict:
        return "edits" if base == Edits else "numbers" if _unwrap(get_args(base)[1])[0] is int else "record"
    return "notation" if isinstance(base, type) and issubclass(base, Notation) else "record"


def _describe(name: str, annotation: Any, default: Any) -> Field:
    base, extras, optional = _unwrap(annotation)
    about = next((each for each in extras if isinstance(each, About)), About(""))
    many = get_origin(base) is tuple
    if many:
        base, extras, _ = _unwrap(get_args(base)[0])
    meta = next((each for each in extras if isinstance(each, Meta)), Meta())
    required = default is msgspec.NODEFAULT
    kind = _kind(base, meta)
    return Field(name, annotation, about, kind, base, many, optional, required, None if required else default, meta)


def fields_of(record: type[Record]) -> dict[str, Field]:
    """The fields of a sheet, a command or a set of house rules, in order."""
    return _fields_of(record)


@cache
def _fields_of(record: type[Record]) -> dict[str, Field]:
    hints = get_type_hints(record, include_extras=True)
    return {
        each.name: _describe(
            each.name,
            hints[each.name],
            each.default if each.default_factory is msgspec.NODEFAULT else each.default_factory(),
        )
        for each in msgspec.structs.fields(record)
    }


@cache
def combatant_fields(sheet: type[Record]) -> dict[str, Field]:
    """A combatant's fields as a user sees them: the core's and the sheet's, flat."""
    every = fields_of(Combatant) | fields_of(sheet)
    return {name: field for name, field in every.items() if not field.about.internal}


def field_named(fields: dict[str, Field], key: str) -> Field | None:
    """Look a field up as a line spells it."""
    name = key if key in fields else key_of(key).replace("-", "_")
    return fields.get(name) or next((each for each in fields.values() if name and each.about.short_key == name), None)


def is_core_field(sheet: type[Record], name: str) -> bool:
    """Whether it is the combatant's rather than the sheet's. A game keeps a field that the core has since named too."""
    return name in Combatant.__struct_fields__ and (name in _FIRST_FIELDS or name not in sheet.__struct_fields__)


def value_of(combatant: Combatant[Any], field: str) -> Any:
    """One of `combatant_fields`."""
    return getattr(combatant if is_core_field(type(combatant.sheet), field) else combatant.sheet, field)


def conform(record: R) -> R:
    """The record, checked against its annotations. Raises a `Refusal` that names the field."""
    try:
        return from_plain(to_plain(record), type(record))
    except (msgspec.ValidationError, UnicodeError) as error:
        for name, field in fields_of(type(record)).items():
            field.load(getattr(record, name))
        raise Refusal(f"{str(error).rstrip('.')}.") from None


def references(record: Record) -> Iterator[Who]:
    """Every combatant whom a record names, at any depth."""
    for field in referring_fields(type(record)):
        if (value := getattr(record, field.name)) is not None:
            for item in value if field.many else (value,):
                if isinstance(item, Record):
                    yield from references(item)
                elif field.kind == "who" and item is not None:
                    yield item


def referring_fields(record: type[Record]) -> tuple[Field, ...]:
    """Those that may name a combatant."""
    return _referring_fields(record)


@cache
def _referring_fields(record: type[Record]) -> tuple[Field, ...]:
    return tuple(field for field in fields_of(record).values() if field.kind in ("who", "record"))
