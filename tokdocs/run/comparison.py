"""Loads a model's folder in transformers as it is, and compares that with what the files say."""

from collections.abc import Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from typing import Literal, NamedTuple

from tokdocs.base import limits
from tokdocs.base.errors import InputError
from tokdocs.base.text_files import read_bytes
from tokdocs.base.token_text import quoted
from tokdocs.base.wording import pieces_with_ids
from tokdocs.model import Example, Model
from tokdocs.model.claims import Format
from tokdocs.run.cache import cached
from tokdocs.run.chat.differences import Span, shared_start
from tokdocs.run.chat.replies import mask_spans
from tokdocs.run.classes import Folder, TransformersError, sandbox
from tokdocs.run.engine import Engine
from tokdocs.run.runner import Runner, Witness
from tokdocs.run.samples import fixed_texts, sentences
from tokdocs.run.templates import FIXED_DATE
from tokdocs.runtimes.steps import CannotRunError, TokenizerDefinition
from tokdocs.runtimes.transformers.chat import TOKENIZER_FILES

Subject = Literal["prose", "chat", "unusual text"]

_VOCABULARIES = (Format.TOKENIZER, Format.VOCAB_JSON, Format.VOCAB_TXT, Format.SENTENCEPIECE)
# The author's YAML is not loaded either, but it can change what the files say.
_IRRELEVANT = (Format.GGUF, Format.GENERATION_CONFIG, Format.PROCESSOR_CONFIG)
_UNREAD = (Format.SPEC, *_IRRELEVANT)
_CHATS = ("prompt", "conversation", "tools")
_ASPECTS = ("mask", "decoding", "ids", "prompt")  # the least harmful first
_NUMBERS = "In 2024, 12 of 1,234,567 items (3.14%) didn't cost $100."  # splits vary on these
_MOST_MARKERS = 20
_CONTEXT = 30  # characters of a prompt, from where two differ


class Difference(NamedTuple):
    """The most important way in which transformers departs from the files."""

    aspect: Literal["ids", "decoding", "prompt", "mask"]
    subject: Subject
    witness: Witness | None = None
    """For IDs, the shortest text. Its `before` is the files', and its `after` transformers'."""
    ours: str = ""
    """Otherwise the decoded text, the prompt or the masked text, as the files give it."""
    theirs: str = ""

    @property
    def is_unusual(self) -> bool:
        """Whether prose and chats are free of it."""
        return self.subject == "unusual text"


class Comparison(NamedTuple):
    """What one release of transformers makes of a folder."""

    release: str
    refusal: str | None = None
    """transformers' reason, if it does not load or run the folder."""
    difference: Difference | None = None

    @property
    def agrees(self) -> bool:
        """Whether transformers loads the files, and no text shows a difference."""
        return not (self.refusal or self.difference)

    @property
    def text(self) -> str:
        """The refusal or the difference, in sentences that name the release."""
        difference, name = self.difference, f"transformers {self.release}"
        if difference is None:
            return self.refusal or ""
        if witness := difference.witness:
            ours, theirs = (
                pieces_with_ids(e.pieces, e.ids) for e in (witness.before, witness.after)
            )
            subject = "a chat" if difference.subject == "chat" else difference.subject
            return (
                f"{name} gives {subject} other IDs than the files. {quoted(witness.text, 60)} is "
                f"{ours} by the files, and {theirs} in transformers."
            )
        ours, theirs = quoted(difference.ours), quoted(difference.theirs)
        return {
            "decoding": f"{name} decodes the IDs of {ours} as {theirs}.",
            "prompt": f"{name} renders {theirs} in a prompt, where the template writes {ours}.",
            "mask": f"{name} masks {theirs} as the reply, where the template marks {ours}.",
        }[difference.aspect]

    def is_worse_than(self, other: "Comparison") -> bool:
        """Whether this result does more harm to loading, chats or prose, or other harm to prose."""
        was, now = other.difference, self.difference
        if was and now and all((d.aspect, d.subject) == ("ids", "prose") for d in (was, now)):
            return was.witness != now.witness
        return self._harm > other._harm

    @property
    def _harm(self) -> int:
        if self.difference and not self.difference.is_unusual:
            return _ASPECTS.index(self.difference.aspect) + 1
        return len(_ASPECTS) + 1 if self.refusal else 0


def expect_comparison(file_names: Collection[str]) -> None:
    """Start transformers if these files look like a whole model's: its import takes long."""
    has_config = Format.TOKENIZER_CONFIG in file_names or Format.CONFIG in file_names
    if has_config and any(name in _VOCABULARIES or name.endswith(".model") for name in file_names):
        sandbox.start()


def compare_with_transformers(model: Model) -> Comparison | None:
    """The comparison, or None if the folder is not one that transformers is meant to load here."""
    tokenizer = model.tokenizer
    has_config = tokenizer.file(Format.TOKENIZER_CONFIG) or tokenizer.file(Format.CONFIG)
    has_vocabulary = tokenizer.vocabulary and tokenizer.base_format in (*_VOCABULARIES, None)
    if not (has_config and has_vocabulary) or tokenizer.pipeline.has_own_code:
        return None
    # Fine-tunes that differ only in files which transformers' tokenizer ignores share the result.
    key = [(file.name, file.digest) for file in tokenizer.files if file.format not in _IRRELEVANT]
    try:
        return cached(("comparison", key), lambda: _compare(model))
    except (CannotRunError, InputError, OSError):  # a limit, a package, or a file that is gone
        return None


def _compare(model: Model) -> Comparison:
    tokenizer, release = model.tokenizer, version("transformers")
    files = {
        file.name: read_bytes(file.path, limits.FILE_BYTES)
        for file in tokenizer.files
        if file.format not in _UNREAD
    }
    folder, ours = Folder(f"as it is {tokenizer.digest}", files), Runner(tokenizer)
    if not ours.is_defined and ours.failure and not isinstance(ours.failure, TransformersError):
        raise ours.failure  # a file is missing, as in a partial copy, and that is no fault
    theirs = ours.with_engine(Engine.in_transformers(TokenizerDefinition("", {}), folder))
    try:
        with ThreadPoolExecutor(1) as beside:  # the two load at once, each in its own process
            beside.submit(lambda: ours.failure)
            theirs.ids(["a"], add_special_tokens=True)
        return Comparison(release, difference=next(_differences(model, ours, theirs, folder), None))
    except TransformersError as error:
        return Comparison(release, refusal=error.cause)


def _differences(
    model: Model, ours: Runner, theirs: Runner, folder: Folder
) -> Iterator[Difference]:
    """The differences, the worst first."""
    # No runtime knows the tokens that only the author's YAML declares.
    spec = model.tokenizer.file(Format.SPEC)
    authors = [claim.text for claim in spec.tokens] if spec else []

    def of_texts(
        subject: Subject, texts: Iterable[str], add_special_tokens: bool = False
    ) -> Iterator[Difference]:
        def is_allowed(text: str) -> bool:
            # Cut down to a leading space, a sentence would show another difference than its own.
            is_plain = subject != "prose" or (text == text.strip() and "  " not in text)
            return bool(text) and is_plain and not any(token in text for token in authors)

        tried = list(filter(is_allowed, texts))
        if witness := ours.shortest_difference(
            theirs, tried, is_allowed, add_special_tokens=add_special_tokens
        ):
            yield Difference("ids", subject, witness)
        ids = [ids for _, ids, same in ours.ids_of_both(theirs, tried) if ids == same]
        decoded = zip(ours.decode(ids), theirs.decode(ids), strict=True)
        if differing := [pair for pair in decoded if pair[0] != pair[1]]:
            shortest = min(differing, key=lambda pair: len(pair[0]))
            yield Difference("decoding", subject, None, *shortest)

    chats = list(_chats(model))
    for example in chats:
        yield from _chat_differences(ours, folder, example)
    prose = [line.strip() for text in sentences().values() for line in text.splitlines()]
    yield from of_texts("prose", [*prose, _NUMBERS], add_special_tokens=True)
    yield from of_texts("chat", (example.text for example in chats))
    markers = list(ours.engine.added.values())[:_MOST_MARKERS]
    beside = (text for marker in markers for text in (f"a{marker}a", f"a {marker} a"))
    yield from of_texts("unusual text", [*fixed_texts(), *beside])


def _chats(model: Model) -> Iterator[Example]:
    """The examples, if their template is one that transformers' tokenizer reads."""
    chat, tokenizer = model.chat, model.tokenizer
    file = next((f for f in tokenizer.files if chat and f.name == chat.template.origin.file), None)
    if chat and file and file.format in TOKENIZER_FILES and not file.is_unread_template:
        yield from (chat.examples[name] for name in _CHATS if name in chat.examples)


def _chat_differences(ours: Runner, folder: Folder, example: Example) -> Iterator[Difference]:
    rendered = ours.render(example.inputs)
    text, marked = rendered.text, rendered.marked
    job = {"chat": example.inputs, "is_marked": bool(marked), "now": FIXED_DATE.isoformat()}
    answer = folder.ask(job, limits.CPU_SECONDS)
    if answer["text"] != text:
        start = shared_start(text, answer["text"])
        excerpts = (prompt[start : start + _CONTEXT] for prompt in (text, answer["text"]))
        yield Difference("prompt", "chat", None, *excerpts)
        return
    spans = mask_spans(rendered)
    tokens = [(Span(*span), bool(is_masked)) for span, is_masked in answer["mask"]]
    wrong = [
        (token, is_masked)
        for token, is_masked in tokens
        if text[slice(*token)].strip()  # a token of white space may belong to either side
        if is_masked != any(span.start < token.end and token.start < span.end for span in spans)
    ]
    if wrong:
        masked = "".join(text[slice(*token)] for token, is_masked in tokens if is_masked)
        yield Difference("mask", "chat", None, "".join(marked), masked)
