"""Checks on text that is damaged on its way back from IDs."""

import re
from collections.abc import Sequence

from tokdocs.checks.rule import Fault, Results, Unchecked, check, names, origin_of
from tokdocs.meaning.characters import character_meaning
from tokdocs.model import Model
from tokdocs.text import Matcher, counted, is_marker, quoted
from tokdocs.tokenizer import Token, Tokenizer
from tokdocs.vocabulary import BYTE_ALPHABET

_SAMPLES = ("Don't pay $1,000.50", "καλημέρα", "It is 50°C → hot 🔥")
_BYTE_OF = {char: byte for byte, char in enumerate(BYTE_ALPHABET)}
_BYTE_LEVEL_CLASS = re.compile(r"GPT2|GPTNeoX|Qwen2|Roberta|Bart|Whisper|Bloom|CodeGen|Cohere")


@check
def ordinary_text_is_special(model: Model) -> Results:
    """Ordinary text is marked as special.

    Finds: Punctuation, emoji, white space, digits or plain words among the special tokens.
    Language codes, tokens with a role, and text that is added but not special are fine.

    Why: Servers decode with `skip_special_tokens`, which deletes every special token. Those
    characters vanish from all output, even from the middle of words and numbers.

    Example:
        special_tokens_map.json:
            {"additional_special_tokens": ["<|user|>", ".", ","]}

    Fix: Take them out of the special tokens. If they must stay whole, add them with
    `add_tokens`, which does not make them special.
    """
    if model.tokens and all(token.special is None for token in model.tokens):
        yield Unchecked("tokenizer.json or tokenizer_config.json, which say what is special")
    found = [token for token in model.tokens if token.special and _is_ordinary(model, token)]
    if found:
        yield Fault(
            "error",
            [token.text for token in found],
            _vanishing,
            "Remove them from the special tokens, or set special to false for each.",
            origin_of(model, found[0]),
        )


def _is_ordinary(model: Model, token: Token) -> bool:
    text, meaning = token.text.strip(" ▁"), model.meanings[token.text]
    if token.roles or (text[:1] + text[-1:] in ("<>", "[]") and len(text) > 2):
        return False
    # A control piece is never matched in text, so no text is lost with it.
    if is_marker(text) or all(claim.kind == "piece" for claim in token.claims):
        return False
    if meaning.group == "languages" or (
        model.chat and token.text in model.chat.used and meaning.concept
    ):
        return False
    is_word = text.replace(" ", "").replace("'", "").isalnum() and not re.search(
        r"\D\d|[A-Z]{3}", text
    )
    return is_word or character_meaning(token.text) is not None


def _vanishing(texts: Sequence[str]) -> str:
    matcher = Matcher(texts)
    samples = [sample for sample in _SAMPLES if matcher.found_in(sample)][:2]
    shown = []
    for sample in samples or [f"1 {texts[0]} 2"]:
        kept = "".join(piece for piece, is_token in matcher.split(sample) if not is_token)
        shown.append(f"{quoted(sample)} decodes as {quoted(kept)}")
    return (
        f"Ordinary text is special in {counted(len(texts), 'token')}: {names(texts)}. "
        f"With skip_special_tokens, {' and '.join(shown)}."
    )


@check
def byte_alphabet_collision(model: Model) -> Results:
    """An added token is made of characters that stand for bytes.

    Finds: An added token, special or not, whose characters all belong to the alphabet of
    byte-level BPE and are not all ASCII, such as `°`, `é` or `ğ`. It is a note when no file
    says which decoder the model has.

    Why: The byte-level decoder reads each such character as one raw byte, so the token decodes
    to a replacement mark or a control character.

    Example:
        tokenizer.json:
            {"added_tokens": [{"id": 1, "content": "°"}],
             "decoder": {"type": "ByteLevel"}, "model": {"vocab": {"a": 0}}}

    Fix: Remove the token: a byte-level vocabulary can already spell every character.
    """
    byte_level = _is_byte_level(model.tokenizer)
    found = [
        token
        for token in model.tokens
        if not token.text.isascii()
        and all(char in _BYTE_OF for char in token.text)
        and token.text[0] not in "ĠĊĉ"  # written in the byte alphabet on purpose
        and any(claim.kind != "piece" for claim in token.claims)
    ]
    if not found or byte_level is False:
        return

    def message(texts: Sequence[str]) -> str:
        sample = "°" if "°" in texts else texts[0]
        decoded = bytes(_BYTE_OF[char] for char in sample).decode(errors="replace")
        return (
            f"{'The' if byte_level else 'If the model has one, a'} byte-level decoder reads "
            f"{names(texts)} as raw bytes: {quoted(f'50{sample}C')} decodes as "
            f"{quoted(f'50{decoded}C')}."
        )

    if byte_level is None:
        yield Unchecked("tokenizer.json, which names the decoder")
    yield Fault(
        "warning" if byte_level else "note",
        [token.text for token in found],
        message,
        "Remove them from the added tokens.",
        origin_of(model, found[0]),
    )


def _is_byte_level(tokenizer: Tokenizer) -> bool | None:
    for file in tokenizer.files:
        if file.pipeline.byte_level is not None:
            return file.pipeline.byte_level
    if tokenizer.vocabulary and tokenizer.vocabulary.spelling != "plain":
        return tokenizer.vocabulary.spelling == "byte-level"
    classes = (file.pipeline.tokenizer_class or "" for file in tokenizer.files)
    return any(map(_BYTE_LEVEL_CLASS.match, classes)) or None
