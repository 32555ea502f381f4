"""Which tokens need a row in the model's embeddings, and which of them lack one."""

from collections.abc import Iterator, Sequence

from tokdocs.base.token_text import quoted
from tokdocs.base.wording import counted, listed
from tokdocs.checks.analysis.lookups import has_unknown_token, plain_prompt, unused_roles
from tokdocs.checks.analysis.wording import adding_files, names, role_setting, sentence
from tokdocs.checks.rule import SEVERITIES, Fault, Severity
from tokdocs.model import Model
from tokdocs.model.claims import Origin
from tokdocs.model.tokenizer import Token

_MEDIA_GROUPS = ("image", "video", "audio and speech")
_MEDIA_ROLES = ("image", "video", "audio")


def level_without_row(model: Model, token: Token) -> Severity:
    """How bad it is if the token has no embedding. An error means that it needs one."""
    text, meaning = token.text, model.meanings[token.text]
    # A text model inherits such markers with its tokenizer, but may be taught a series of codes.
    is_leftover = model.shipped.architecture.is_text_only and text not in model.series_of
    if is_leftover and meaning.group in _MEDIA_GROUPS and text not in plain_prompt(model):
        return "note"
    # Most models put the medium's own embeddings in place of a placeholder.
    is_placeholder = (model.concept_id(text) or "").endswith("_placeholder")
    has_role = not {*_MEDIA_ROLES, *unused_roles(model.tokenizer)}.isdisjoint(token.roles)
    return "warning" if has_role or (is_placeholder and meaning.category == "modality") else "error"


def id_count(model: Model) -> int:
    """How many rows give every ID an embedding."""
    vocabulary = model.tokenizer.vocabulary
    end = next((t.id + 1 for t in reversed(model.tokens) if t.loaded and t.id is not None), 0)
    return max(end, vocabulary.end if vocabulary else 0)


def missing_rows(model: Model, rows: int, stated: str, fix: str, origin: Origin) -> Iterator[Fault]:
    """The faults of the IDs that so many rows leave out. `stated` says who gives that number."""
    tokenizer = model.tokenizer
    lacks = f"{stated}, so there is no {'output' if tokenizer.is_ctc else 'embedding'} for"
    past = [t for t in model.tokens if t.loaded and t.id is not None and t.id >= rows]
    fixes = {
        "error": fix,
        "warning": "If the model replaces such a token before it looks up embeddings, as most do, "
        f"change nothing. To find out, run it on an input that has one. If that fails: {fix}",
        "note": "The model reads only text. Leave it as it is, and keep these tokens out of its "
        "input.",
    }
    if tokenizer.is_ctc:
        # Such a class fails without its unknown token, and transformers-does-not-load says so.
        past = [token for token in past if "unk" not in token.roles or has_unknown_token(model)]
        fixes = dict.fromkeys(fixes, _ctc_fix(model, past))
    by_level: dict[Severity, list[str]] = {}
    for token in past:
        by_level.setdefault(level_without_row(model, token), []).append(token.text)
    end = tokenizer.vocabulary.end if tokenizer.vocabulary else 0
    if "error" in by_level:  # one resize fixes them all
        by_level = {"error": [text for level in SEVERITIES for text in by_level.get(level, ())]}
    elif (ordinary := end - rows - sum((token.id or 0) < end for token in past)) > 0:
        entries = counted(ordinary, "entry", "entries")
        yield Fault("error", [], f"{lacks} {entries} of the vocabulary.", fixes["error"], origin)

    def message(texts: Sequence[str]) -> str:
        with_ids = (f"{quoted(text)} (ID {tokenizer.by_text[text].id})" for text in texts)
        return f"{lacks} {listed(with_ids, 3)}."

    for level, texts in by_level.items():
        yield Fault(level, texts, message, fixes[level])


def _ctc_fix(model: Model, tokens: Sequence[Token]) -> str:
    """The fix for tokens past a CTC model's outputs, which resizing would leave untrained."""
    texts, roles = [token.text for token in tokens], [r for token in tokens for r in token.roles]
    fix = "Restore the vocabulary that the model was trained with."
    if (files := adding_files(model, texts)) and set(roles) <= {*unused_roles(model.tokenizer)}:
        unset = (role_setting(model.tokenizer, role, None) for role in roles)
        fix = sentence(f"remove {names(texts)} from {files}", *unset)
    return f"{fix} Leave the weights and vocab_size as they are."
