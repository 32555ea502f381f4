"""Checks that the set of tokens is tidy."""

from collections.abc import Iterator
from itertools import chain

from tokdocs.base.token_text import quoted
from tokdocs.base.wording import listed
from tokdocs.checks.analysis.likeness import is_formula
from tokdocs.checks.analysis.lookups import is_inherited, with_concept
from tokdocs.checks.analysis.wording import names
from tokdocs.checks.report import origin_of
from tokdocs.checks.rule import Fault, Results, check
from tokdocs.model import Model

_SEQUENCE_SET = ("bos", "eos", "padding", "unknown")
_ALWAYS_CLOSED = ("reasoning", "tool_call", "tool_result", "answer")
_OPEN_ENDED = ("sequence", "languages")
_UNCLOSED = ("turn_start", "transcript_prompt", "notebook", "issue")  # eos may close these


@check
def unpaired_marker(model: Model) -> Results:
    """An opener has no closer, or a closer no opener.

    Finds: Half of a pair for reasoning, a tool call or an answer, such as `<think>`. Also an opener
    such as `<|box_start|>` in a model that closes others of its style. A marker that ends
    something may stand alone, and the base model's markers are as their maker meant them.

    Why: One end of the span is a single token and the other is spelt out in ordinary pieces.
    Usually one was forgotten or misspelt.

    Example:
        added_tokens.json:
            {"<|box_start|>": 7, "<|quad_start|>": 8, "<|quad_end|>": 9}

    Fix: Add the missing half, or ignore the check if the span needs no end.
    """
    texts = {text for text in _lone_halves(model) if not is_inherited(model, text)}
    if lone := [token.text for token in model.tokens if token.text in texts]:
        yield Fault(
            "note",
            lone,
            lambda some: (
                f"The model has {names(some)}, but no token for the other end of the span."
            ),
            "Add the missing half if the span needs one.",
        )


def _lone_halves(model: Model) -> Iterator[str]:
    concepts = {model.concept_id(t.text) for t in model.by_category.get("control", ())}
    lone = {text: side for text, (side, partner) in model.pairings.items() if not partner}
    for token in model.by_category.get("control", ()):
        span, _, side = (model.concept_id(token.text) or "").rpartition("_")
        other = f"{span}_{'end' if side == 'start' else 'start'}"
        # Nothing in the name `<think>` says that it opens.
        is_tag = token.text.startswith("<") and token.text.strip("<>").isidentifier()
        is_lone = token.text in lone or (is_tag and token.text not in model.pairings)
        if is_lone and span in _ALWAYS_CLOSED and other not in concepts:
            yield token.text
    spans = [text for text in model.pairings if model.meanings[text].group not in _OPEN_ENDED]
    if any(lone.get(text) == "end" for text in spans):
        return  # which may close any opener, under another name
    openers = [t for t in spans if model.pairings[t].side == "start" and not is_formula(t)]
    closed = {_style(model, text) for text in openers if text not in lone} if lone else set()
    for text in filter(lone.__contains__, openers):
        concept = model.concept_id(text) or ""
        has_closer = concept.endswith("_start") and concept.replace("_start", "_end") in concepts
        is_written = model.chat is not None and text in model.chat.used
        if _style(model, text) in closed and not (has_closer or is_written or concept in _UNCLOSED):
            yield text


def _style(model: Model, text: str) -> tuple[object, ...]:
    """How an opener is written: its wrapper, its word for the start, and where that stands."""
    name = model.lexicon.reader.read(text)
    return name.wrapper, name.side_word, *(word == name.side_word for word in name.words[-1:])


@check
def odd_closer(model: Model) -> Results:
    """One closer is written in a style of its own.

    Finds: A closer whose wrapper is not its opener's, with or without a slash before the name,
    and which no other closer of the model shares.

    Why: People and scripts write closers by the model's usual pattern, and for this one that
    gives text which is not a token.

    Example:
        added_tokens.json:
            {"<|ref|>": 1, "<|/ref|>": 2, "<|pron|>": 3, "</|pron|>": 4}

    Fix: Before training, rename it to match the rest. Afterwards, describe it in the model's YAML.
    """
    reader = model.lexicon.reader
    styles: dict[tuple[str, str], list[tuple[str, str]]] = {}
    for text, (side, partner) in model.pairings.items():
        if side == "end" and partner and not is_formula(text):
            closer = reader.read(text)
            styles.setdefault((closer.before, closer.after), []).append((partner, text))
    for (before, after), pairs in styles.items():
        opener, text = reader.read(pairs[0][0]), pairs[0][1]
        usual = after == opener.after and before in (opener.before, f"{opener.before}/")
        mirrored = (before, after) == ("<", "|>") and opener.wrapper == ("<|", ">")
        if len(pairs) == 1 and len(styles) > 1 and not usual and not mirrored:
            yield Fault(
                "note",
                [text],
                f"{quoted(text)} closes {quoted(pairs[0][0])} in a style that no other closer "
                "has. Written the model's usual way, it is not a token.",
                "It came from the base model, so copy it exactly from the reference."
                if is_inherited(model, text)
                else "Rename it before training, or copy it exactly from the reference.",
            )


@check
def two_sequence_sets(model: Model) -> Results:
    """The model has two full sets of bos, eos, pad and unk.

    Finds: At least two tokens for each of those four purposes.

    Why: Usually only one set was trained. Code that picks the other by its familiar name gets
    untrained embeddings, or a stop token that never comes.

    Example:
        added_tokens.json:
            {"<s>": 1, "</s>": 2, "<pad>": 3, "<unk>": 4,
             "<|bos|>": 5, "<|eos|>": 6, "<|pad|>": 7, "<|unk|>": 8}

    Fix: Assign the roles in tokenizer_config.json, and give the other set a `status` in the
    model's YAML.
    """
    found = [with_concept(model, concept) for concept in _SEQUENCE_SET]
    if all(len(texts) > 1 for texts in found):
        texts = list(chain.from_iterable(found))
        yield Fault(
            "note",
            texts,
            f"There are two of each of bos, eos, pad and unk: {listed(map(quoted, texts), 12)}. "
            "Probably only one set was trained.",
            "In tokenizer_config.json, give the roles to the set that the training data has.",
            origin_of(model, texts[1]),
        )
