"""Encodes and decodes with a tokenizer's definition, in the sandbox. Only the runner calls it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import groupby
from typing import Any, Literal, NamedTuple, Self

from tokdocs.base import limits
from tokdocs.base.display import Displayed
from tokdocs.base.packing import compact_json
from tokdocs.base.token_text import quoted
from tokdocs.base.wording import listed
from tokdocs.model.vocabulary import BYTE_NAMES
from tokdocs.run.classes import Folder
from tokdocs.run.sandbox import Sandbox, cpu_limit
from tokdocs.runtimes.piece_models import HIDDEN
from tokdocs.runtimes.steps import SPACE, CannotRunError, TokenizerDefinition, byte_pairs

sandbox = Sandbox("tokenizer.py", limits.ENGINE_MEMORY_BYTES)

_SURROGATE = re.compile("[\ud800-\udfff]")
_LARGEST_ID = 2**32 - 1  # of the engine's
# `tokenizers` does not give back all the memory of a tokenizer that is dropped. So the process
# keeps them all, and is replaced once it has this much, unless a comparison needs those few.
_LOADED_BYTES, _FEWEST_LOADED = 24_000_000, 3


class BadTextError(CannotRunError):
    """The tokenizer runs, but not on this text or these IDs."""


class EngineRefusalError(CannotRunError):
    """The `tokenizers` library itself raised an error."""


@dataclass(frozen=True, repr=False)
class Encoding(Displayed):
    """A text as tokens. The lists have one item for each token."""

    ids: list[int]
    pieces: list[str]
    """The text that each stands for. A byte that is no whole character is written `<0xF0>`."""
    entries: list[str]
    """Each as the vocabulary spells it, such as `Ġworld`."""
    mask: list[int] | None = None
    """For a conversation, 1 for each token that is trained on and else 0, if that is known."""


class Engine(NamedTuple):
    """A definition as plain data that is ready to run. Its methods raise `CannotRunError`."""

    definition: TokenizerDefinition
    """Its model keeps the options. The vocabulary and the merges are only in `model_json`."""
    model_json: bytes
    model_key: str
    has_merges: bool
    unknown_id: int | None
    byte_ids: list[int]
    """The ID of each fallback byte, where stray bytes must be kept from the decoder."""
    added: Mapping[int, str] = {}
    """The added tokens by ID."""
    refused: re.Pattern[str] | None = None
    folder: Folder | None = None
    """The files, if transformers runs them itself."""
    key: str = ""
    """Equal for engines that give equal IDs and texts."""

    @classmethod
    def of(cls, definition: TokenizerDefinition) -> Self:
        """The engine for a whole definition."""
        model = definition.model
        options = {key: value for key, value in model.items() if key not in ("vocab", "merges")}
        byte_ids = _byte_ids(model) if definition.keeps_whole_characters else []
        data, has_merges = compact_json(model), bool(model.get("merges"))
        key = sha256(data).hexdigest()
        engine = cls(definition, data, key, has_merges, _unknown_id(model), byte_ids)
        return engine.with_steps(model=options)

    @classmethod
    def in_transformers(
        cls, definition: TokenizerDefinition, folder: Folder, unknown_id: int | None = None
    ) -> Self:
        """The engine that leaves everything to the tokenizer which transformers loads."""
        return cls(definition, b"", folder.key, False, unknown_id, [], folder=folder).with_steps()

    def with_steps(self, **steps: Any) -> Self:
        """The same vocabulary with other steps around it."""
        definition = self.definition._replace(**steps)
        behaviour = compact_json(definition._replace(follows="", differences=()))
        key = sha256(self.model_key.encode() + behaviour).hexdigest()
        added = {token["id"]: token["content"] for token in definition.added_tokens}
        refused = re.compile("|".join(definition.refused)) if definition.refused else None
        return self._replace(definition=definition, added=added, refused=refused, key=key)

    def can_encode(self, text: str) -> bool:
        """Whether the text is free of what this definition would get wrong."""
        return not (self._refusal(text) or _SURROGATE.search(text))

    def ids(self, texts: Sequence[str], add_special_tokens: bool, splits: bool) -> list[list[int]]:
        """Each text's IDs. With `splits`, a special token in a text is ordinary text."""
        job = {
            "texts": list(map(self._prepared, texts)),
            "add_special_tokens": add_special_tokens,
            "splits_special": splits or self.definition.splits_special,
        }
        found: list[list[int]] = self._ask(job, sum(map(len, texts)))["ids"]
        end, unknown = self.definition.unknown_from, self.unknown_id
        if end is None:
            return found
        if unknown is None:
            return [[n for n in ids if n < end] for ids in found]
        return [[n if n < end else unknown for n in ids] for ids in found]

    def entries(self, ids: set[int]) -> dict[int, str]:
        """The entry of each ID. A stale post-processor can write an ID that has none."""
        answer = self._ask({"ids": [list(ids)], "decode": False}, len(ids))
        return {number: (entry or "").removeprefix(HIDDEN) for number, entry in answer["entries"]}

    def decode(self, sequences: Sequence[Sequence[int]]) -> list[str]:
        """Each sequence's text, special tokens included."""
        definition = self.definition
        end = _LARGEST_ID if definition.unknown_from is None else definition.unknown_from
        unknown = [n for ids in sequences for n in ids if not 0 <= n < end]
        if not unknown:
            spelt = [
                [m for n in ids for m in definition.decodes_as.get(n, (n,))] for ids in sequences
            ]
            byte_of = {number: byte for byte, number in enumerate(self.byte_ids)}
            spelt = [list(_whole_characters(ids, self.byte_ids, byte_of)) for ids in spelt]
            answer = self._ask({"ids": spelt, "decode": True}, sum(map(len, spelt)))
            unknown = [number for number, entry in answer["entries"] if entry is None]
        if unknown:
            cause = f"no token has the ID {listed(map(str, sorted(set(unknown))))}."
            raise BadTextError(cause, "Check that the IDs are this model's.")
        texts: list[str] = answer["texts"]
        if word_end := definition.model.get("end_of_word_suffix"):  # CLIP leaves this to its class
            return [text.replace(word_end, " ").strip() for text in texts]
        return texts

    def _refusal(self, text: str) -> re.Match[str] | None:
        return self.refused.search(text) if self.refused else None

    def _prepared(self, text: str) -> str:
        if found := self._refusal(text):
            cause = f"the files do not determine the IDs of {quoted(found[0])} in this text."
            raise BadTextError(cause, "Add tokenizer.json.")
        if found := _SURROGATE.search(text):
            cause = f"character {found.start() + 1} of the text is not Unicode."
            raise BadTextError(cause, "Save it as UTF-8.")
        is_doubled = self.definition.doubles_leading_space and text.startswith((" ", SPACE))
        return f" {text}" if is_doubled else text

    def _ask(self, job: Mapping[str, Any], size: int) -> dict[str, Any]:
        if self.folder:
            return self.folder.ask(job, cpu_limit(size))
        while (answer := self._send(job, cpu_limit(size), "run")).get("unloaded"):
            if len(answer["sizes"]) >= _FEWEST_LOADED and sum(answer["sizes"]) > _LOADED_BYTES:
                sandbox.close()
                continue
            steps = self.definition._replace(model=byte_pairs({}, []), added_tokens=())
            loading = {
                "model": self.model_key,
                "steps": compact_json(steps.content).decode(),
                "added": self.definition.added_tokens,
                "charsmap": self.definition.charsmap,
            }
            data = b"" if self.model_key in answer["models"] else self.model_json
            self._send(loading, limits.ENGINE_LOAD_SECONDS, "load", data)
        return answer

    def _send(
        self, job: Mapping[str, Any], seconds: int, verb: Literal["load", "run"], data: bytes = b""
    ) -> dict[str, Any]:
        answer: dict[str, Any] | None = sandbox.ask({"key": self.key, **job}, seconds, data)
        if answer is None:
            raise CannotRunError(
                f"the engine crashed, or was stopped at the limit of {seconds} seconds or of "
                f"memory, as it tried to {verb} it.",
                "Check the tokenizer's patterns.",
            )
        if "failure" in answer:
            said = quoted(answer["failure"], 300)
            raise EngineRefusalError(
                f"tokenizers {answer['release']} cannot {verb} it, and says {said}."
            )
        return answer


def _byte_ids(model: Mapping[str, Any]) -> list[int]:
    """The ID of each fallback byte, if the vocabulary has them all."""
    vocab = model["vocab"]
    ids = vocab if isinstance(vocab, dict) else {row[0]: n for n, row in enumerate(vocab)}
    found = [ids[name] for name in BYTE_NAMES if name in ids]
    return found if len(found) == 256 else []


def _whole_characters(
    ids: Sequence[int], byte_ids: Sequence[int], byte_of: Mapping[int, int]
) -> Iterator[int]:
    """The IDs with U+FFFD for each stray byte, for which the engine would drop its whole run."""
    for is_byte, run in groupby(ids, byte_of.__contains__):
        if not is_byte:
            yield from run
            continue
        text = bytes(map(byte_of.__getitem__, run)).decode(errors="surrogateescape")
        yield from (byte_ids[byte] for byte in _SURROGATE.sub("\ufffd", text).encode())


def _unknown_id(model: Mapping[str, Any]) -> int | None:
    vocab, token = model["vocab"], model.get("unk_token")
    number = (
        vocab.get(token)
        if isinstance(vocab, dict) and isinstance(token, str)
        else model.get("unk_id")
    )
    return number if type(number) is int else None
