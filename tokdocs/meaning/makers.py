"""What a family's maker says of a token, as far as that is true of this model."""

from collections.abc import Collection, Iterator, Mapping
from itertools import groupby
from operator import itemgetter

from tokdocs.meaning.context import CHAT
from tokdocs.meaning.evidence import role_concept
from tokdocs.meaning.lexicon import Lexicon
from tokdocs.meaning.notes import known_concept
from tokdocs.model import Chat, Meaning, Pairing
from tokdocs.model.categories import CATEGORY_OF_GROUP
from tokdocs.model.family import Family, Kinship
from tokdocs.model.tokenizer import Tokenizer


def with_makers(
    named: Mapping[str, Meaning],
    pairings: Mapping[str, Pairing],
    tokenizer: Tokenizer,
    chat: Chat | None,
    kinship: Kinship,
    lexicon: Lexicon,
) -> tuple[dict[str, Meaning], Kinship]:
    """The meanings with the maker's, unless the model's own pairs, roles or turns say otherwise."""
    shared, found = set(kinship.shared), dict(_by_maker(kinship, lexicon))
    # An opener for which the model added a closer has another job.
    outranked = {pairing.partner for text, pairing in pairings.items() if text not in shared}
    outranked.update(_with_other_roles(found, tokenizer, kinship.family, lexicon))
    markers = [text for text, meaning in found.items() if meaning.group == CHAT]
    if markers and (reason := _why_own_turns(markers, named, shared, tokenizer, chat)):
        kinship = kinship._replace(has_own_turns=True)
        description = f"A chat marker of {kinship.family.title}. {reason}"
        for text in markers:
            concept = found[text].concept
            found[text] = Meaning("control", CHAT, concept, description, "neighbours", reason)
        outranked.update(text for text in markers if _is_in_use(text, tokenizer))
    return {**named, **{text: m for text, m in found.items() if text not in outranked}}, kinship


def _by_maker(kinship: Kinship, lexicon: Lexicon) -> Iterator[tuple[str, Meaning]]:
    """The meaning of each shared token that the catalogue explains."""
    family = kinship.family
    reason = f"It is a token of {family.title}, and this follows what {family.maker} publishes."
    shared = map(family.tokens.__getitem__, kinship.shared)
    # The members of a run differ only in text and ID, and share one meaning.
    for _, (token, *others) in groupby(shared, itemgetter(slice(2, None))):
        concept = known_concept(token.concept, lexicon)
        if group := concept.group if concept else token.group:
            about = token.description or (concept.description if concept else None)
            category, source = CATEGORY_OF_GROUP[group], token.source
            meaning = Meaning(category, group, concept, about, "maker", reason, source=source)
            yield from ((member.text, meaning) for member in (token, *others))


def _with_other_roles(
    makers: Mapping[str, Meaning], tokenizer: Tokenizer, family: Family, lexicon: Lexicon
) -> Iterator[str]:
    """The tokens that have another role here than the maker's, which a different token has."""
    for role in ("bos", "eos", "pad", "unk"):
        holder, concept = tokenizer.role_token(role), role_concept(role, lexicon)
        # The maker's own chat models may end on another of the family's tokens.
        if not holder or (holder.text in family.tokens and family.tokens[holder.text].stop):
            continue
        for text in set(tokenizer.role_texts.values()) - {holder.text} - tokenizer.stops.texts:
            if text in makers and makers[text].concept == concept:
                yield text


def _is_in_use(text: str, tokenizer: Tokenizer) -> bool:
    """Whether the model's own files give the token a role or stop on it."""
    is_stop = tokenizer.stops.basis == "files" and text in tokenizer.stops.texts
    return is_stop or bool(tokenizer.by_text[text].roles)


def _why_own_turns(
    markers: Collection[str],
    named: Mapping[str, Meaning],
    shared: Collection[str],
    tokenizer: Tokenizer,
    chat: Chat | None,
) -> str | None:
    """What shows that the model does not use the family's chat markers, if anything does."""
    if chat and "conversation" in chat.examples:
        return "This model's template does not use it." if chat.used.isdisjoint(markers) else None
    added = {m.concept.id for text, m in named.items() if m.concept and text not in shared}
    has_turns = "user_role" in added and not added.isdisjoint(("assistant_role", "response_start"))
    if has_turns and not any(_is_in_use(text, tokenizer) for text in markers):
        return "This model adds turn markers of its own, so it may not use this one."
    return None
