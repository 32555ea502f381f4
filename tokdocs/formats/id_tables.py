"""added_tokens.json and vocab.json: both map text to ID."""

from tokdocs.formats.content import Content
from tokdocs.formats.json_files import pairs
from tokdocs.model.claims import FileClaims, Format, TokenClaim
from tokdocs.model.vocabulary import Vocabulary


def read_added_tokens(content: Content) -> FileClaims:
    """The tokens of added_tokens.json. A repeated key gives a claim for each of its IDs."""
    json = content.json
    json.check_added(json.data)
    entries = pairs(json.id_table(json.data))
    return FileClaims(
        *json.file,
        Format.ADDED_TOKENS,
        tokens=tuple(TokenClaim(text, number, json.origin(text)) for text, number in entries),
        repeats=tuple(json.repeats(json.data, of_ids=True)),
        clean=json.text.encode(errors="backslashreplace"),
    )


def read_vocab_json(content: Content) -> FileClaims:
    """The base vocabulary."""
    json = content.json
    # Multilingual CTC models keep one vocabulary for each language, so none is the model's.
    is_nested = json.data and all(isinstance(value, dict) for value in json.data.values())
    return FileClaims(
        *json.file,
        Format.VOCAB_JSON,
        vocabulary=None if is_nested else Vocabulary.from_ids(json.id_table(json.data)),
        repeats=() if is_nested else tuple(json.repeats(json.data, of_ids=True)),
        clean=json.text.encode(errors="backslashreplace"),
    )
