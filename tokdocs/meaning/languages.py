"""Language and script codes, named from Babel's copy of CLDR."""

import re
from functools import cache
from typing import NamedTuple

from babel import Locale
from babel.core import get_global

from tokdocs.meaning.lexicon import Lexicon
from tokdocs.meaning.names import Name
from tokdocs.model import Concept

_TAG = re.compile(
    r"(?P<cue>(?i:lang(?:uage)?|to|tgt|src|target|source)[ _:=-]|2)?"
    r"(?P<code>[A-Za-z]{2,3})(?:[_-](?P<script>[A-Za-z]{4}))?(?:[_-](?P<region>[A-Za-z]{2}))?"
)
_VARIETY = re.compile(r"([a-z]{2})[_-]([A-Za-z][\w-]{2,})")
_LANGUAGE_WRAPPERS = {(">>", "<<"), ("__", "__")}  # as in Marian and M2M-100
_CUES = re.compile(r"^(lang(uage)?|dialect|to)[ _:=-]|[ _:-](lang(uage)?|dialect)$")


class Language(NamedTuple):
    """A reading of a name as a language."""

    concept: Concept | None
    """None for a well-formed code that CLDR does not know."""
    certain: bool
    """Whether the name could hardly be anything else, even with no languages around it."""


def read_language(name: Name, lexicon: Lexicon) -> Language | None:
    """The language that the name may stand for."""
    if not 1 < len(name.body) < 30:
        return None
    wrapped = bool(name.before and name.after)
    tag = _TAG.fullmatch(name.body)
    if tag and (found := _from_tag(tag, lexicon, wrapped=wrapped)):
        customary = found.concept and name.wrapper in _LANGUAGE_WRAPPERS and name.body.islower()
        is_word = any(word in lexicon.reader.known for word in name.words[:1])
        return found._replace(certain=True) if customary and not is_word else found
    if not wrapped:
        return None
    if (variety := _VARIETY.fullmatch(name.body)) and variety[1] in lexicon.common_languages:
        return Language(_variety_concept(variety[1], variety[2].lower()), certain=False)
    word = _CUES.sub("", name.body.lower()).replace("_", " ")
    if code := lexicon.languages.get(word) or _codes_by_name().get(word):
        return Language(_concept(code), certain=len(word) > 3 and len(code) == 2)
    if script := _scripts_by_name().get(word):
        return Language(_script_concept(script), certain=False)
    return None


def language_concept(concept_id: str) -> Concept | None:
    """The concept that an author means by `language:CODE`."""
    tag = _TAG.fullmatch(concept_id.removeprefix("language:"))
    if not tag or not concept_id.startswith("language:"):
        return None
    return _concept(
        tag["code"].lower(), (tag["script"] or "").title(), (tag["region"] or "").upper()
    )


def language_name(word: str, lexicon: Lexicon) -> str | None:
    """The language of a code that can mean nothing else."""
    return _english().languages.get(word) if word in lexicon.common_languages else None


def _from_tag(tag: re.Match[str], lexicon: Lexicon, *, wrapped: bool) -> Language | None:
    written = tag["code"].lower()
    script, region = (tag["script"] or "").title(), (tag["region"] or "").upper()
    if (script and script not in _english().scripts) or not (wrapped or script or region):
        return None
    if region and region != "XX" and region not in _english().territories:
        return None
    code = lexicon.languages.get(written, written)
    if code not in _english().languages:
        code = get_global("language_aliases").get(code, code).partition("_")[0]
    known = code in _english().languages
    if not known and not script:
        return Language(None, certain=False) if wrapped and not region else None
    if written == "id" and tag["cue"] and tag["cue"][-1] in "_ ":
        return Language(_concept(code), certain=False) if wrapped else None  # `source_id`
    styled = tag["script"] == script or (
        known and tag["region"] == region and written == tag["code"]
    )
    plain = written in lexicon.common_languages
    certain = styled or (known and wrapped and bool(tag["cue"] or plain))
    return Language(_concept(code, script, region), certain) if certain or wrapped else None


@cache
def _concept(code: str, script: str = "", region: str = "") -> Concept:
    """The concept of a language code.

    A default script or region is dropped, so `eng_Latn`, `en_XX` and `en` are one concept.
    """
    english = _english()
    likely = get_global("likely_subtags").get(code, "").split("_")
    script = "" if script in likely else script
    region = "" if region in (*likely, "XX") else region
    name = english.languages.get(code)
    details = [english.scripts.get(script), english.territories.get(region)]
    detail = ", ".join(filter(None, details))
    label = f"{name or code}{f' ({detail})' if detail else ''}"
    spoken = label if name else f"the language with the ISO 639 code {label}"
    return Concept(
        id=f"language:{'-'.join(filter(None, (code, script, region)))}",
        label=label,
        description=f"Sets the language to {spoken}.",
        category="task",
        group="languages",
    )


def _variety_concept(code: str, variety: str) -> Concept:
    label = f"{_concept(code).label} ({variety})"
    description = f"Sets a regional or other variety of {_concept(code).label} as the language."
    return Concept(f"language:{code}-x-{variety}", label, description, "task", "languages")


def _script_concept(script: str) -> Concept:
    name = _english().scripts[script]
    description = f"Sets the script to {name}."
    return Concept(f"script:{script}", f"{name} script", description, "task", "languages")


@cache
def _english() -> Locale:
    return Locale("en")


@cache
def _codes_by_name() -> dict[str, str]:
    return {name.lower(): code for code, name in _english().languages.items() if "_" not in code}


@cache
def _scripts_by_name() -> dict[str, str]:
    return {name.lower(): code for code, name in _english().scripts.items() if code[0] != "Z"}
