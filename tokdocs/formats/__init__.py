"""One reader a format: a file's bytes become claims that remember their origin."""

from tokdocs.base import limits
from tokdocs.base.errors import InputError, bad_input, check_count
from tokdocs.base.paths import KeyPath
from tokdocs.base.text_files import decode_file, read_bytes, unreadable
from tokdocs.formats.content import Content, split_title
from tokdocs.formats.descriptors import FORMATS, format_of
from tokdocs.formats.file_names import MODEL_FILE
from tokdocs.formats.json_files import line_of
from tokdocs.model.claims import FileClaims, SourceFile


def read_file(file: SourceFile) -> FileClaims:
    """What the file claims, whatever its format."""
    try:
        with file.path.open("rb") as stream:
            content = Content(file, stream, MODEL_FILE)
            claims = FORMATS[format_of(content)].read(content)
            claims = claims._replace(digest=content.digest(), has_bom=content.has_bom)
    except OSError as error:
        raise bad_input(file.path, unreadable(file.path, error)) from error
    check_count(file.path, len(claims.tokens), limits.TOKENS, "added tokens")
    if claims.vocabulary:
        check_count(file.path, claims.vocabulary.size, limits.VOCABULARY, "entries")
    return claims


def line_in(file: FileClaims, path: KeyPath) -> int | None:
    """The line of a place in a JSON file. It reads the file again, so ask only for findings."""
    if not path or ".json" not in FORMATS[file.format].suffixes or not file.path.is_file():
        return None
    try:
        text = decode_file(read_bytes(file.path, limits.FILE_BYTES), file.path)
    except InputError:
        return None
    return line_of(split_title(text)[1], path)
