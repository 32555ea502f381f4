"""Corrects what a token's name suggests by what the template, the roles and the ID keys show."""

from collections.abc import Iterator, Mapping

from tokdocs.base.token_text import quoted
from tokdocs.base.wording import listed
from tokdocs.meaning.context import CHAT, FIELDS
from tokdocs.meaning.describing import concept_of, meaning_of
from tokdocs.meaning.lexicon import Lexicon
from tokdocs.meaning.matching import best_match
from tokdocs.model import Chat, Concept, Meaning
from tokdocs.model.claims import STANDARD_ROLES
from tokdocs.model.tokenizer import Tokenizer

# Of several roles on one token, the one that says most about it comes first.
_ROLE_PRIORITY = ("eos", "bos", "cls", "sep", "mask", "unk", "pad")
_PLAIN_ENDS = (("s",), ("bos",), ("eos",))
# For each position in a conversation, the more specific concepts that a token there may keep.
_MORE_SPECIFIC = {
    "turn_start": ("header_start",),
    "turn_end": ("message_end", "assistant_role_end", "response_end"),
    "user_role": ("bos", "turn_start", "header_start"),
    "assistant_role": ("user_role_end", "reasoning_start", "reasoning_end"),
}


def role_concept(role: str, lexicon: Lexicon) -> Concept | None:
    """The concept that a role such as `eos`, `boi` or `video_start` names."""
    name = lexicon.reader.read(role)
    match = best_match(name, lexicon)
    return concept_of(match, name.side, lexicon) if match else None


def with_evidence(
    meanings: Mapping[str, Meaning], tokenizer: Tokenizer, chat: Chat | None, lexicon: Lexicon
) -> dict[str, Meaning]:
    """The meanings, corrected by the template, then by ID keys, and then by roles."""
    found = dict(meanings)
    if chat:
        for text in chat.used & found.keys():
            found[text] = _by_template(text, found[text], chat, lexicon)
    found |= _by_id_keys(found, tokenizer, lexicon)
    for token in tokenizer.tokens:
        if assigned := [role for role in token.roles if role in tokenizer.roles]:
            found[token.text] = _by_roles(assigned, found[token.text], tokenizer, lexicon)
    return found | dict(_without_their_role(found, tokenizer, chat, lexicon))


def _is_unexplained(meaning: Meaning) -> bool:
    """Whether its name gave it no concept, or marked it as a reserved slot."""
    is_guess = meaning.concept is None and meaning.evidence not in ("unicode", "maker")
    return is_guess or meaning.category == "reserved"


def _by_template(text: str, named: Meaning, chat: Chat, lexicon: Lexicon) -> Meaning:
    own = named.concept and named.concept.id
    if (position := chat.positions.get(text)) and own not in (position, *_MORE_SPECIFIC[position]):
        # An eos token that the template writes only after replies keeps its concept.
        ends_replies = own == "eos" and chat.examples["conversation"].text.count(text) < 4
        if not ends_replies and named.group != "reasoning":
            reason = "The chat template writes it at that place."
            return meaning_of(lexicon.concepts[position], "template", reason)
    is_unexplained = not named.description and named.category != "modality"
    if is_unexplained or named.category == "reserved":
        description = "The chat template uses it."
        return Meaning("control", CHAT, None, description, "template", "The template names it.")
    return named


def _by_id_keys(
    meanings: Mapping[str, Meaning], tokenizer: Tokenizer, lexicon: Lexicon
) -> dict[str, Meaning]:
    """What keys such as `image_token_id` say of the tokens that their names do not explain."""
    found: dict[str, Meaning] = {}
    wanted = {role: role_concept(role, lexicon) for role in tokenizer.ids}
    for role, claim in tokenizer.ids.items():
        role_token, concept = tokenizer.role_token(role), wanted[role]
        if not concept or (role_token and role_token.id not in claim.ids):
            continue  # the files disagree, which the checks report
        for token in filter(None, map(tokenizer.by_id.get, claim.ids)):
            own = meanings[token.text]
            is_repurposed = own.concept != concept and all(
                c and c.id.endswith("_placeholder") for c in (own.concept, concept)
            )
            if is_repurposed:  # unless enough tokens are already named as such placeholders
                keys = {tokenizer.ids[key].ids for key in wanted if wanted[key] == concept}
                is_repurposed = len(keys) > sum(m.concept == concept for m in meanings.values())
            starts = role == "decoder_start" and (own.evidence, own.group) == ("name", FIELDS)
            if is_repurposed or starts or _is_unexplained(own):
                reason = f"{claim.origin.path[-1]} in {claim.origin.file} is its ID."
                found.setdefault(token.text, meaning_of(concept, "role", reason))
    return found


def _by_roles(roles: list[str], named: Meaning, tokenizer: Tokenizer, lexicon: Lexicon) -> Meaning:
    ordered = sorted(
        roles, key=lambda role: _ROLE_PRIORITY.index(role) if role in _ROLE_PRIORITY else 99
    )
    assigned = map(tokenizer.roles.__getitem__, roles)
    places = (r.origin.file if r.origin else f"the defaults of {r.default_of}" for r in assigned)
    reason = f"It is the {listed(roles)} token in {listed(dict.fromkeys(places))}."
    if "pad" in roles and tokenizer.is_ctc:
        return meaning_of(lexicon.concepts["ctc_blank"], "role", reason)
    concepts = [(role, role_concept(role, lexicon)) for role in ordered]
    agreed = named.concept and named.concept in (concept for _, concept in concepts)
    if named.concept and agreed and named.evidence != "maker":
        return meaning_of(named.concept, "role", reason)
    # `<|im_end|>` as eos, or `<unk>` as pad, keeps the meaning of its name.
    has_own_purpose = named.concept is not None and named.group in (CHAT, "sequence")
    for role, concept in concepts:
        # Roles such as `think` and `extra_0` say less than a name that is understood.
        is_weak = named.concept and concept and concept.category in ("task", "reserved")
        if concept and not (agreed or is_weak or (has_own_purpose and role in STANDARD_ROLES)):
            return meaning_of(concept, "role", reason)
    if named.category not in ("control", "task", "modality") or not named.description:
        description = f"The files give it the role {listed(roles)}, which tokdocs does not know."
        return Meaning("control", "sequence", None, description, "role", reason)
    if named.evidence == "name" and not agreed:
        named = named._replace(description=f"{named.description} It is the {listed(roles)} token.")
    return named._replace(reason=f"{reason} {named.reason}")


def _without_their_role(
    meanings: Mapping[str, Meaning], tokenizer: Tokenizer, chat: Chat | None, lexicon: Lexicon
) -> Iterator[tuple[str, Meaning]]:
    """The meaning of each token that is named like a sequence's start or end, but lacks the role.

    A second `<s>` is not the start token, and a bare `[END]` more often closes a part of the text.
    """
    in_use = {*tokenizer.pointed_at.values(), *(chat.used if chat else ())}
    for role, side in (("bos", "start"), ("eos", "end")):
        role_token, concept = tokenizer.role_token(role), lexicon.concepts[role]
        actual = None
        if role_token and meanings[role_token.text].concept == concept:
            actual = f"the files give the role {role} to {quoted(role_token.text)}"
        for token in tokenizer.tokens:
            named = meanings[token.text]
            if named.concept != concept or {"bos", "eos"}.intersection(token.roles):
                continue
            words = () if token.text in in_use else lexicon.reader.read(token.text).words
            if words == (side,) and named.evidence == "name":
                description = f"Marks the {side} of a text or of some part of it."
            elif actual and token.roles and named.evidence != "maker":
                description = f"It is the {listed(token.roles)} token, while {actual}."
            elif actual and words in _PLAIN_ENDS:
                description = f"Its name suggests the {concept.label.lower()}, but {actual}."
            else:
                continue
            yield token.text, named._replace(concept=None, description=description)
