"""Markdown and wiki links in a cell, as the words that a reader sees."""

import re

_LINK = re.compile(r"!?\[([^\[\]\n]{0,300})\]\((?:[^()\n]|\([^()\n]{0,300}\)){0,2000}\)")
_WIKI_LINK = re.compile(r"!?\[\[([^\[\]\n]{1,300})\]\]")
_EMPHASIS = re.compile(r"(?<![\w\\*])(\*{1,3}|_{1,3}|~~|==|`)(?=[^\s*_])([^\n]{1,300}?)(?<=[^\s\\*_])\1(?![\w*])")
_TAG = re.compile(r"</?(?:b|i|u|em|strong|span|sup|sub|small|code)(?: [^<>]{0,200})?>", re.IGNORECASE)
_BREAK = re.compile(r" ?<br ?/?> ?", re.IGNORECASE)
_ESCAPE = re.compile(r"\\([\\`*_\[\]()#+\-.!|~<>])")
_MOST_NESTED = 3


def starts_with_markup(text: str) -> bool:
    return text[:1] in "*_~`[!" and any(pattern.match(text) for pattern in (_LINK, _WIKI_LINK, _EMPHASIS))


def _shown_of_wiki_link(found: re.Match[str]) -> str:
    """ "folder/Page#Heading" shows as Page, and "Page|Words" as Words."""
    page, _, words = found[1].replace("\\|", "|").partition("|")
    return words or page.partition("#")[0].rpartition("/")[2].removesuffix(".md") or page.lstrip("#")


def without_markup(text: str) -> str:
    text = _LINK.sub(r"\1", _WIKI_LINK.sub(_shown_of_wiki_link, _BREAK.sub("\n", _TAG.sub("", text))))
    for _ in range(_MOST_NESTED):
        text, changes = _EMPHASIS.subn(r"\2", text)
        if not changes:
            break
    return _ESCAPE.sub(r"\1", text).strip()
