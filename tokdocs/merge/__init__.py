"""Claims become one tokenizer. Only this package knows which file wins."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from hashlib import sha256
from itertools import groupby

from tokdocs.base.packing import compact_json
from tokdocs.formats.descriptors import FORMATS, in_rank
from tokdocs.merge.configs import merge_configs
from tokdocs.merge.coverage import coverage
from tokdocs.merge.roles import assigned_roles, with_ids, without_unproven_roles
from tokdocs.merge.tokens import count_tokens, merge_tokens
from tokdocs.merge.vocabulary import (
    algorithm_file,
    base_file,
    base_vocabulary,
    class_tokens,
    stray_pieces,
    with_byte_level,
)
from tokdocs.model.claims import FileClaims, Format, IdClaim, Template
from tokdocs.model.pipeline import first_stated
from tokdocs.model.tokenizer import Stops, Token, Tokenizer
from tokdocs.model.vocabulary import Vocabulary
from tokdocs.runtimes.stops import stops_of
from tokdocs.runtimes.transformers.classes import ClassDefaults, LoadedClass


def merge(
    claims: Iterable[FileClaims],
    defaults: ClassDefaults | None = None,
    loaded: LoadedClass | None = None,
) -> Tokenizer:
    """The tokenizer that loaders build from these files, and from what is known of its class."""
    # Within a format, the shorter name is the original: "vocab (1).json" loses.
    ranked = sorted(claims, key=lambda f: (FORMATS[f.format].rank, len(f.name), f.name))
    files = without_unproven_roles(ranked)
    has_decoder = any(file.has_decoder for file in files)
    skipped = frozenset(
        f.name for f in files if has_decoder and FORMATS[f.format].yields_to_decoder
    )
    read = [file for file in files if file.name not in skipped]
    settings = first_stated(*(file.pipeline for file in files))
    vocabulary = base_vocabulary(files, loaded)
    strays = stray_pieces(files, vocabulary)
    roles = assigned_roles(read, defaults, strays)
    configs = merge_configs(files)
    own = class_tokens(files, loaded)
    tokens = merge_tokens(files, skipped, roles, configs.ids, vocabulary, strays, own)
    base, algorithm = base_file(files), algorithm_file(files)
    unrun = (file for file in reversed(files) if file is not base and file is not algorithm)
    tokenizer = Tokenizer(
        files=files,
        skipped=skipped,
        tokens=tokens,
        coverage=coverage(read, vocabulary),
        roles=with_ids(roles, tokens),
        ids=configs.ids,
        stop_ids=configs.stop,
        stops=Stops(),
        embedding_size=configs.size,
        foreign_scopes=configs.foreign_scopes,
        pipeline=with_byte_level(settings, vocabulary),
        algorithm_file=algorithm,
        templates=_templates(files),
        vocabulary=vocabulary,
        base_file=base.name if base else None,
        vocab_size=count_tokens(tokens, vocabulary),
        spares={f.format: _fingerprint(f) for f in unrun if f.vocabulary or f.algorithm},
        pointed_at=_pointed_at(files, configs.stop, tokens, vocabulary),
    )
    # No runtime reads the author's YAML.
    shipped = assigned_roles([f for f in read if f.format is not Format.SPEC], defaults, strays)
    eos = shipped["eos"].text if "eos" in shipped else None
    return replace(tokenizer, stops=stops_of(tokenizer, eos))


def _fingerprint(file: FileClaims) -> bytes:
    merges = file.algorithm.tables.merges if file.algorithm and file.format is Format.MERGES else ()
    return sha256(compact_json([file.vocabulary.texts if file.vocabulary else (), merges])).digest()


def _pointed_at(
    files: Sequence[FileClaims],
    stop: IdClaim | None,
    tokens: Sequence[Token],
    vocabulary: Vocabulary | None,
) -> dict[int, str | None]:
    claims = (claim for file in files for claim in (*file.ids, *file.other_ids))
    wanted = {number for claim in claims for number in claim.ids}
    wanted.update(stop.ids if stop else ())
    texts = {number: vocabulary.text_of(number) if vocabulary else None for number in wanted}
    return texts | {t.id: t.text for t in reversed(tokens) if t.id is not None and t.id in wanted}


def _templates(files: Sequence[FileClaims]) -> dict[str, Template]:
    """The chat templates by name, `default` first, from the best-ranked format that has any."""
    ranked = sorted(in_rank(files, "templates"), key=lambda file: file.is_unread_template)
    for _, same in groupby(ranked, lambda file: (file.format, file.is_unread_template)):
        found = {
            template.name: template
            for file in reversed(list(same))
            for template in file.templates
            if template.source.strip()
        }
        if found:
            return dict(sorted(found.items(), key=lambda item: (item[0] != "default", item[0])))
    return {}
