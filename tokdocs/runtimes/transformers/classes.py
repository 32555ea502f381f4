"""What transformers says of a tokenizer class, and the names that differ between its releases."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tokdocs.model.pipeline import Pipeline
from tokdocs.runtimes.steps import Step

GENERIC_CLASSES = ("PreTrainedTokenizerFast", "PreTrainedTokenizer", "TokenizersBackend")
"""They have no steps or roles of their own."""
ONLY_IN_5 = ("TokenizersBackend", "PythonBackend", "SentencePieceBackend", "MistralCommonBackend")
"""The classes of 5.27 that 4.57 lacks, other than those of new models."""
ONLY_IN_4 = re.compile(
    r"(ErnieM|GPTSanJapanese|Jukebox|Realm|RetriBert|Speech2Text2|Tapex|TransfoXL|Wav2Vec2"
    r"|XLMProphetNet)Tokenizer(Fast)?"
)
"""The classes of 4.57 that 5.27 no longer has."""
OPENED_KEY = re.compile(r"\w*(vocab|merges|spm|emoji)_file|(source|target)_spm")
"""The keys of tokenizer_config.json whose path release 4 opens."""
RECORD_KEYS = ("_name_or_path", "name_or_path", "special_tokens_map_file", "tokenizer_file")
"""Those that it writes only to record where it loaded from."""


class ClassDefaults(NamedTuple):
    """What a class takes where the files are silent."""

    name: str
    roles: Mapping[str, str]
    options: Mapping[str, Any]
    file_names: Sequence[str]
    """The vocabulary files that it reads."""
    is_byte_level: bool | None

    @property
    def reads_sentencepiece(self) -> bool:
        """Whether it is made for a SentencePiece model."""
        return any(name.endswith((".model", ".spm")) for name in self.file_names)


class LoadedClass(NamedTuple):
    """What a class makes of one model's files."""

    name: str
    release: str
    size: int
    """Of its base vocabulary."""
    added_tokens: Sequence[Step]
    before: Sequence[int]
    """The IDs that it puts before a text."""
    after: Sequence[int]
    unknown_id: int | None
    backend: str | None
    """The tokenizer.json that it builds. None if it is written in Python."""
    entries: Mapping[str, int] = {}
    """The base vocabulary as the class numbers it. It is asked for only to renumber the files'."""

    @property
    def title(self) -> str:
        """The class and the release, for use in a sentence."""
        return f"{self.name} of transformers {self.release}"


def names_a_class(settings: Pipeline) -> bool:
    """Whether the files choose a class that may have steps or roles of its own."""
    if settings.tokenizer_class:
        return settings.tokenizer_class not in GENERIC_CLASSES
    return bool(settings.model_type) and not settings.has_own_code
