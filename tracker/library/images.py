"""The image of a library's combatant or group."""

from msgspec.structs import asdict, replace

from tracker.library.entries import Entry, Item


def takes_an_image(item: Item | None) -> bool:
    """A party's members each bring their own from the roster."""
    return isinstance(item, Entry) and item.kind != "party"


def image_of(entry: Entry) -> str | None:
    hashes = (member.fields.get("image_hash") for member in entry.members)
    return next((each for each in hashes if isinstance(each, str)), None)


def with_image(entry: Entry, image_hash: str | None) -> Entry:
    """Every member gets it. A creature of a bestiary becomes an entry of the GM's own."""
    members = []
    for member in entry.members:
        fields = member.fields | {"image_hash": image_hash}
        if image_hash is None:
            del fields["image_hash"]
        members.append(replace(member, fields=fields))
    return replace(Entry(**asdict(entry)), members=tuple(members), example=False)
