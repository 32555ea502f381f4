"""Small questions about a model that several rules ask."""

from collections.abc import Iterator

from tokdocs.checks.rule import Unchecked
from tokdocs.meaning.evidence import role_concept
from tokdocs.model import Model
from tokdocs.model.claims import Format, IdClaim, Origin
from tokdocs.model.shipped import Part
from tokdocs.model.tokenizer import Tokenizer
from tokdocs.run.runner import Runner
from tokdocs.runtimes.steps import CannotRunError

SPEAKERS = ("user_role", "assistant_role", "system_role")
"""The concepts of the markers that say who speaks."""


TURN_MARKERS = ("turn_start", "turn_end")
_IMAGE_ROLES = ("image", "img", "video", "vision")


def unread(model: Model, part: Part) -> list[Unchecked]:
    """What is needed for each file of this part of the model that was not read."""
    return [Unchecked(each.needs) for each in model.shipped.unread if each.part == part]


def is_inherited(model: Model, text: str) -> bool:
    """Whether the token came from the base model: the `parent`, or the maker's family."""
    in_parent = model.parent is not None and text in model.parent.by_text
    return in_parent or (model.kinship is not None and text in model.kinship.shared)


def known_ids(runner: Runner, text: str) -> list[int] | None:
    """The text's IDs, or None where the tokenizer cannot be run on it."""
    try:
        return runner.ids([text])[0]
    except CannotRunError:
        return None


def concept_by_name(model: Model, text: str) -> str | None:
    """The concept that the name alone suggests, for a text that need not be a token."""
    concept = role_concept(text, model.lexicon)
    return concept.id if concept else None


def in_vocabulary(model: Model, text: str) -> bool:
    """Whether the base vocabulary has an entry of exactly this text."""
    vocabulary = model.tokenizer.vocabulary
    return vocabulary is not None and vocabulary.id_of(text) is not None


def has_unknown_token(model: Model) -> bool:
    """Whether unk is a token of the files, and not null or a text that a loader has to append."""
    unk = model.tokenizer.role_token("unk")
    return bool(unk and (unk.claims or in_vocabulary(model, unk.text)))


def with_concept(model: Model, *concepts: str) -> list[str]:
    """The control tokens that have one of these concepts."""
    control = model.by_category.get("control", ())
    return [token.text for token in control if model.concept_id(token.text) in concepts]


def plain_prompt(model: Model) -> str:
    """What the chat template writes for a plain conversation. Empty if it takes none."""
    example = model.chat.examples.get("conversation") if model.chat else None
    return example.text if example else ""


def text_model_ids(tokenizer: Tokenizer, role: str | None = None) -> Iterator[IdClaim]:
    """Every file's `*_token_id`, except those of sub-models with another vocabulary."""
    sized = {claim.scope for file in tokenizer.files for claim in file.sizes}
    for claim in (claim for file in tokenizer.files for claim in (*file.ids, *file.other_ids)):
        # In a sub-config without a vocabulary, an image ID is the text model's placeholder.
        is_shared = claim.scope not in sized and claim.role.startswith(_IMAGE_ROLES)
        is_text_id = is_shared or claim.scope not in tokenizer.foreign_scopes
        if is_text_id and role in (None, claim.role) and claim.role not in unused_roles(tokenizer):
            yield claim


def is_read(tokenizer: Tokenizer, claim: IdClaim) -> bool:
    """Whether transformers knows the key, rather than only the model's own code."""
    return any(claim in file.ids for file in tokenizer.files)


def unused_roles(tokenizer: Tokenizer) -> tuple[str, ...]:
    """The roles that the model never uses: bos and eos in a CTC model, otherwise none.

    A CTC model neither starts nor stops, so those are leftover defaults.
    """
    return ("bos", "eos") if tokenizer.is_ctc else ()


def step_origin(model: Model, *keys: str | int) -> Origin:
    """These keys of tokenizer.json, or else the vocabulary's file."""
    is_main = model.tokenizer.file(Format.TOKENIZER) is not None
    return Origin(model.tokenizer.base_file or "", keys if is_main else ())
