"""Checks on text that decoding deletes or damages."""

import re
from collections.abc import Sequence
from contextlib import suppress

from babel import Locale

from tokdocs.base.markers import is_marker
from tokdocs.base.token_text import Matcher, quoted
from tokdocs.base.wording import counted, listed, pieces_with_ids
from tokdocs.checks.analysis.lookups import is_inherited
from tokdocs.checks.analysis.wording import adding_files, files_of, names, sentence
from tokdocs.checks.rule import Fault, Results, Unchecked, check
from tokdocs.model import Model
from tokdocs.model.claims import STANDARD_ROLES, Format, Origin
from tokdocs.model.tokenizer import Token
from tokdocs.model.vocabulary import BYTE_OF
from tokdocs.run.classes import is_byte_level
from tokdocs.run.runner import Runner
from tokdocs.runtimes.steps import CannotRunError

_SAMPLES = ("Don't pay $1,000.50", "καλημέρα", "It is 50°C → hot 🔥")
# What prose does not have: en_XX, <PRE, #tag, /think, USER:, code12, endOfText, EOS, pt-BR, PI:ID.
_NOT_PROSE = re.compile(
    r"[_<>\[\]{}|｜]|^[#@$/\\]|:$|[^\W\d]\d|[a-z][A-Z]|[A-Z]{3}|^[a-z]{2,3}-[A-Z]"
    r"|[A-Za-z]:[A-Za-z]"
)
_ROLE_CONFIGS = (Format.TOKENIZER_CONFIG, Format.SPECIAL_TOKENS_MAP)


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
    found = [t.text for t in model.tokens if t.special and _is_ordinary(model, t)]
    codes = _language_codes(found)
    if found := [text for text in found if text not in codes]:
        fix = _not_special_fix(model, found)
        yield Fault("error", found, _lost_text_message, fix)


def _not_special_fix(model: Model, texts: Sequence[str]) -> str:
    claims = [c for text in texts for c in model.tokenizer.by_text[text].claims if c.special]
    lists = (f"{c.origin.path[0]} in {c.origin.file}" for c in claims if c.kind == "listed")
    places = listed(dict.fromkeys(lists))
    removal = places and f"remove them from {places}"
    if files := files_of(claim for claim in claims if claim.kind == "added"):
        return sentence(removal, f'set "special": false for each in {files}, which keeps the IDs')
    if removal:
        return sentence(
            removal, "add them with `add_tokens` in the same order, which keeps the IDs"
        )
    return f"Give them the user-defined token type in {files_of(claims)}."


def _is_ordinary(model: Model, token: Token) -> bool:
    tokenizer, text = model.tokenizer, token.text.strip(" ▁")
    if text[:1] + text[-1:] in ("<>", "[]") and len(text) > 2:
        return False
    if not token.text or any(role in tokenizer.roles for role in token.roles):
        return False
    if text == "|" and tokenizer.is_ctc:
        return False
    # SentencePiece never matches a control piece in text, so no text is lost with it.
    gguf = tokenizer.file(Format.GGUF)
    if all(c.kind == "piece" and not (gguf and c.origin.file == gguf.name) for c in token.claims):
        return False
    meaning = model.meanings[token.text]
    if meaning.category in ("punctuation", "emoji"):
        return True
    if meaning.group == "languages" or (model.chat and text in model.chat.used and meaning.concept):
        return False
    if any(map(str.isalpha, text)):
        return not (is_marker(text) or _NOT_PROSE.search(text))
    return text.isprintable() and not is_marker(text)  # not private-use characters


def _language_codes(texts: Sequence[str]) -> set[str]:
    """The bare words among these texts that are language codes.

    `is` and `it` count as codes only if nearly all the other words are codes too.
    """
    words = [text for text in texts if text.isascii() and text.isalpha()]
    if len(words) < 2:
        return set()
    codes = set(words).intersection(Locale("en").languages)
    return codes if len(codes) >= 0.8 * len(words) and ("en" in codes or len(codes) > 5) else set()


def _lost_text_message(texts: Sequence[str]) -> str:
    matcher = Matcher(texts)
    samples = [sample for sample in _SAMPLES if matcher.found_in(sample)][:2]
    shown = []
    for sample in samples or [f"({texts[0]})"]:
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

    Fix: Before training, remove the token: a byte-level vocabulary can already spell every
    character. Afterwards, keep it and decode its ID separately.
    """
    found = [
        token.text
        for token in model.tokens
        if not token.text.isascii()
        and all(char in BYTE_OF for char in token.text)
        and not _is_spelt_in_bytes(token.text)
        and any(claim.kind != "piece" for claim in token.claims)
    ]
    if not found or (byte_level := is_byte_level(model.tokenizer)) is False:
        return

    def message(texts: Sequence[str]) -> str:
        sample = "°" if "°" in texts else texts[0]
        decoded = _read_as_bytes(sample)
        who = "The byte-level decoder" if byte_level else "If the decoder is byte-level, it"
        return (
            f"{who} reads {names(texts)} as raw bytes: {quoted(f'50{sample}C')} decodes as "
            f"{quoted(f'50{decoded}C')}."
        )

    if byte_level is None:
        yield Unchecked("tokenizer.json, which names the decoder")
    fix = "A model that was trained with them needs them, so decode those IDs separately."
    if not any(is_inherited(model, text) for text in found):
        rename = f"rename each to a reserved slot in {adding_files(model, found)}"
        fix = f"Before training, {rename}, which keeps the later IDs. {fix}"
    yield Fault("warning" if byte_level else "note", found, message, fix)


def _is_spelt_in_bytes(text: str) -> bool:
    """Whether the text is in the byte alphabet on purpose, as `Ġthe` and `Ã©` are."""
    decoded = _read_as_bytes(text)
    return "\ufffd" not in decoded and (text[0] in "ĠĊĉ" or not decoded.isascii())


def _read_as_bytes(text: str) -> str:
    return bytes(BYTE_OF[char] for char in text).decode(errors="replace")


@check
def role_is_ordinary_text(model: Model) -> Results:
    """A role's token is a word or a punctuation mark.

    Finds: A role such as `pad_token` whose text also occurs in ordinary text. It is a note for pad,
    which some stock models set to `!`.

    Why: A role makes its text special. It is then cut out of every word that holds it, and
    `skip_special_tokens` deletes it from replies.

    Example:
        special_tokens_map.json:
            {"pad_token": "!"}

    Fix: Give the role a token of its own, such as a reserved slot.
    """
    tokenizer = model.tokenizer
    for role in () if tokenizer.is_ctc else STANDARD_ROLES:
        origin, text = tokenizer.role_origins.get(role), tokenizer.role_texts.get(role)
        if not (origin and text) or tokenizer.format_of(origin) not in _ROLE_CONFIGS:
            continue
        if text.strip().isalpha() or (len(text.strip()) <= 1 and text.isascii()):
            yield Fault(
                "note" if role == "pad" or not text.strip() or text.isupper() else "warning",
                [text],
                f"{role} is {quoted(text)}, so skip_special_tokens deletes that from any text."
                f"{_effect_on_ids(Runner(tokenizer), text)}",
                f"Unless the model was trained that way, set {role}_token in {origin.file} to a "
                "marker that the vocabulary already has.",
                origin,
            )


def _effect_on_ids(runner: Runner, text: str) -> str:
    """A sentence on the IDs that the role changes, if it changes any."""
    samples = f"hi{text}", f"hi {text}", f"{text}s"
    with suppress(CannotRunError):
        others = [token for token in runner.definition.added_tokens if token["content"] != text]
        without = runner.with_steps(added_tokens=others)
        if witness := runner.shortest_difference(without, samples, samples.__contains__):
            now, was = (pieces_with_ids(e.pieces, e.ids) for e in (witness.before, witness.after))
            return f" {quoted(witness.text)} becomes {now}, and without the role {was}."
    return ""


@check
def clean_up_eats_spaces(model: Model) -> Results:
    """Decoding removes spaces that the model wrote.

    Finds: `clean_up_tokenization_spaces` on, in a tokenizer that keeps every space. Many stock
    models have it.

    Why: transformers 4 then drops the space before `.`, `,`, `?`, `!` and some apostrophes, which
    changes code and French.

    Example:
        tokenizer_config.json:
            {"tokenizer_class": "GPT2Tokenizer", "clean_up_tokenization_spaces": true}

    Fix: Set `clean_up_tokenization_spaces` to false in tokenizer_config.json.
    """
    tokenizer, key = model.tokenizer, "clean_up_tokenization_spaces"
    config = tokenizer.file(Format.TOKENIZER_CONFIG)
    if not (config and config.pipeline.options.get(key)):
        return
    runner, text = Runner(tokenizer), "a != b ."
    try:
        keeps_spaces = runner.decode(runner.ids([text]))[0].strip() == text
    except CannotRunError:
        keeps_spaces = bool(is_byte_level(tokenizer))
    # A SentencePiece model that only reads text loses nothing by it.
    if keeps_spaces and (model.chat or is_byte_level(tokenizer)):
        message = f'{key} is true, so transformers 4 decodes "a != b ." as "a!= b.".'
        fix = f"Set {key} to false in {config.name}."
        yield Fault("note", [], message, fix, Origin(config.name, (key,)))
