"""The parts of a tokenizer.json definition."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

Step = Mapping[str, Any]

SPACE = "▁"
GPT2_PATTERN = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"

# An escape, a class, or one of the things that Rust's syntax and Oniguruma's read differently.
_SYNTAX = re.compile(
    r"\\[pPxu]\{[^}]*\}|\\.|\[\^?\]?(?:\\.|\[(?:\\.|[^\]])*\]|[^\]])*\]"
    r"|(?P<anchor>[$^])|(?P<count>\{[\d,]+\})\+(?P<last>(?=\||\Z))?|(?P<flag>\(\?[a-z]*[msU])",
    re.DOTALL,
)


class CannotRunError(Exception):
    """The tokenizer cannot be run, as where the files do not say how text is split."""

    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__(cause, remedy)
        self.cause, self.remedy = cause, remedy

    def __str__(self) -> str:
        return f"{self.cause} {self.remedy}".rstrip()


class TokenizerDefinition(NamedTuple):
    """A tokenizer as tokenizer.json describes one, and what that format has no place for."""

    follows: str
    """Whose behaviour it is, to end the sentence "The IDs follow ..."."""
    model: Step
    normalizer: Step | None = None
    pre_tokenizer: Step | None = None
    decoder: Step | None = None
    post_processor: Step | None = None
    added_tokens: Sequence[Step] = ()
    differences: Sequence[str] = ()
    """A sentence on each known way in which another runtime gives other IDs or text."""
    splits_special: bool = False
    """Whether a special token in the text is ordinary text."""
    doubles_leading_space: bool = False
    """Whether a text that starts with a space gets the prefix space too, which Metaspace omits."""
    charsmap: str = ""
    """SentencePiece's character map, where that library and not `tokenizers` is followed."""
    unknown_from: int | None = None
    """The first of the IDs that only serve merging. They come out as the unknown token, if any."""
    refused: Sequence[str] = ()
    """Python patterns for the text that the definition would get wrong, and is not run on."""
    decodes_as: Mapping[int, Sequence[int]] = {}
    """For each ID that the decoder would get wrong, the IDs that are decoded in its place."""
    keeps_whole_characters: bool = False
    """Whether a stray byte decodes to one U+FFFD, and leaves the bytes beside it readable."""

    @property
    def content(self) -> dict[str, Any]:
        """The tokenizer.json. It neither pads nor truncates."""
        keys = ("added_tokens", "normalizer", "pre_tokenizer", "post_processor", "decoder", "model")
        return {
            "version": "1.0",
            "truncation": None,
            "padding": None,
            **{key: getattr(self, key) for key in keys},
        }


def sequence(key: str, steps: Iterable[Step | None]) -> Step | None:
    """The steps in turn. `key` is `normalizers`, `pretokenizers` or `decoders`."""
    present = [step for step in steps if step]
    return {"type": "Sequence", key: present} if len(present) > 1 else next(iter(present), None)


def replace(text: str, content: str, *, is_regex: bool = False) -> Step:
    """A normaliser or decoder that replaces text."""
    return {
        "type": "Replace",
        "pattern": {"Regex" if is_regex else "String": text},
        "content": content,
    }


def split(pattern: str, *, drops_rest: bool = False) -> Step:
    """A pre-tokenizer that makes a word of each match. The pattern is Oniguruma's."""
    behavior = "Removed" if drops_rest else "Isolated"
    return {
        "type": "Split",
        "pattern": {"Regex": pattern},
        "behavior": behavior,
        "invert": drops_rest,
    }


def from_rust(pattern: str) -> str:
    """A pattern of tiktoken's in Oniguruma's syntax, where `$` ends a line and `{1,3}+` repeats."""

    def rewritten(found: re.Match[str]) -> str:
        if found["anchor"]:
            return r"\z" if found["anchor"] == "$" else r"\A"
        if found["flag"] or (found["count"] and found["last"] is None):
            raise CannotRunError(
                f"the split pattern has `{found[0]}`, which means something else to tokenizers.",
                "Rewrite the pattern without it.",
            )
        return found["count"] or found[0]  # nothing can backtrack into an alternative's end

    return _SYNTAX.sub(rewritten, pattern)


def byte_level(*, splits: bool = False, adds_space: bool = False) -> Step:
    """The pre-tokenizer or decoder that spells bytes as characters. It can split as GPT-2 does."""
    return {
        "type": "ByteLevel",
        "add_prefix_space": adds_space,
        "trim_offsets": True,
        "use_regex": splits,
    }


def metaspace(prepend: str, *, splits: bool = False) -> Step:
    """The pre-tokenizer that writes spaces as `▁`. It prepends one `always`, `first` or `never`."""
    return {"type": "Metaspace", "replacement": SPACE, "prepend_scheme": prepend, "split": splits}


def piece_decoder(*, has_prefix: bool) -> Step:
    """The decoder of pieces that write a space as `▁` and a byte as `<0xNN>`."""
    strip = [{"type": "Strip", "content": " ", "start": 1, "stop": 0}] if has_prefix else []
    steps = [replace(SPACE, " "), {"type": "ByteFallback"}, {"type": "Fuse"}, *strip]
    return {"type": "Sequence", "decoders": steps}


def byte_pairs(vocab: Mapping[str, int], merges: Sequence[Any], **options: object) -> Step:
    """A BPE model."""
    return {
        "type": "BPE",
        "dropout": None,
        "unk_token": None,
        **options,
        "vocab": vocab,
        "merges": merges,
    }


def wrapping(before: Sequence[int], after: Sequence[int]) -> Step | None:
    """The post-processor that puts these IDs around a text."""
    if not (before or after):
        return None

    def part(name: str) -> list[Step]:
        start, end = (
            [{"SpecialToken": {"id": str(n), "type_id": 0}} for n in ids] for ids in (before, after)
        )
        return [*start, {"Sequence": {"id": name, "type_id": 0}}, *end]

    tokens = {str(n): {"id": str(n), "ids": [n], "tokens": [str(n)]} for n in (*before, *after)}
    single, pair = part("A"), part("A") + part("B")
    return {"type": "TemplateProcessing", "single": single, "pair": pair, "special_tokens": tokens}


def added_token(text: str, token_id: int, *, special: bool, **flags: bool | None) -> Step:
    """An entry of `added_tokens`. A flag that is None or left out is off."""
    names = ("single_word", "lstrip", "rstrip", "normalized")
    return {
        "id": token_id,
        "content": text,
        "special": special,
        **{name: bool(flags.get(name)) for name in names},
    }


def implied_merges(ranked: Iterable[str], parts: Iterable[str]) -> list[tuple[str, str]]:
    """The merges of a vocabulary that ranks whole entries: every way to make each of two parts.

    The longer left part comes first, since such tokenizers merge the leftmost of equal pairs.
    """
    known = set(parts)
    return [
        (left, right)
        for entry in ranked
        for cut in range(len(entry) - 1, 0, -1)
        if (left := entry[:cut]) in known and (right := entry[cut:]) in known
    ]
