"""Words that are often part of a name, but do not tell whose."""

_GRAMMAR = "the and for with from who that his her its one two three von van del all not out there none"
_QUALITIES = """
    big little small great giant huge tall fat thin old young elder first second third last high low long short fast
    quick slow mad wild dark light black white grey gray red blue green yellow brown gold golden silver good bad evil
    lost hidden secret silent sleeping flying burning frozen blind hungry angry heavy simple lucky true false new
"""
_THINGS = """
    fire flame smoke ice frost water air wind storm earth stone rock iron steel wood sand mud acid poison blood bone
    shadow night day sun moon star spore sword blade knife axe bow gun shield armor hand eye head heart
"""
_PLACES = """
    sea river swamp forest tree hill mountain cave city town street road dock ship deck house home door gate wall
    tower bridge castle room north south east west left right front back
"""
_PEOPLE = "man men woman women boy girl gang crew guard watch boss chief leader captain sir lord lady master doctor"
_THE_GAMES = "round turn step card count fight combat attack defense hazard test arbitration up down dead hurt dying"

ORDINARY_WORDS = frozenset(" ".join((_GRAMMAR, _QUALITIES, _THINGS, _PLACES, _PEOPLE, _THE_GAMES)).split())
