"""Checks that transformers loads the folder, and makes of it what the files say."""

from collections.abc import Iterator

from tokdocs.checks.analysis.lookups import has_unknown_token
from tokdocs.checks.analysis.wording import HOW_TO_COMPARE
from tokdocs.checks.rule import (
    NEEDS_TEMPLATE,
    SEVERITIES,
    Fault,
    Results,
    Severity,
    Unchecked,
    check,
    require,
)
from tokdocs.model import Model
from tokdocs.model.claims import Format, Origin
from tokdocs.model.pipeline import Pipeline, flattened
from tokdocs.run.classes import class_defaults
from tokdocs.run.comparison import Comparison, compare_with_transformers
from tokdocs.runtimes.transformers.classes import names_a_class

COMPARING_CHECKS = (
    "transformers-does-not-load",
    "chat-differs-in-transformers",
    "class-overrides-file",
)
_NEEDS_FOLDER = "a vocabulary and a config that transformers can load without the model's own code"
_GENERIC = "tokenizer_class to PreTrainedTokenizerFast in tokenizer_config.json"


def _fault(
    model: Model, severity: Severity, comparison: Comparison, fix: str, origin: Origin
) -> Fault:
    """The comparison's result, placed at a byte order mark if one explains it."""
    is_of_prompt = bool(comparison.difference and comparison.difference.aspect == "prompt")
    for file in model.tokenizer.files:
        if file.has_bom and (file.format is Format.TEMPLATE) == is_of_prompt:
            fix = f"Save {file.name} as UTF-8 without a byte order mark."
            return Fault(severity, [], comparison.text, fix, Origin(file.name), 1)
    return Fault(severity, [], comparison.text, fix, origin)


def _config(model: Model) -> Origin:
    tokenizer = model.tokenizer
    if config := tokenizer.file(Format.TOKENIZER_CONFIG):
        return Origin(config.name, ("tokenizer_class",) if config.pipeline.tokenizer_class else ())
    return Origin(tokenizer.base_file or Format.CONFIG)


@check
def transformers_does_not_load(model: Model) -> Results:
    """transformers cannot load or run the tokenizer.

    Finds: A folder on which `AutoTokenizer` raises an error, as it does for a config with a byte
    order mark. The installed release is asked, and the message gives its reason.

    Why: Trainers, servers and converters load the tokenizer that way, and fail at once.

    Example:
        vocab.txt:
            [UNK]
        tokenizer_config.json:
            {"tokenizer_class": "BertTokenizer", "added_tokens_decoder": {"1": {"content": "[X]"}},
             "padding_side": "up"}

    Fix: Correct what the message names, or save the tokenizer again from a copy that loads.
    """
    comparison = require(compare_with_transformers(model), _NEEDS_FOLDER)
    if comparison.refusal:
        fix = "Correct what it names, or save the tokenizer again from a copy that loads."
        if model.tokenizer.is_ctc and not has_unknown_token(model):
            fix = "Set unk_token in tokenizer_config.json to an entry of the vocabulary."
        yield _fault(model, "error", comparison, fix, _config(model))


@check
def chat_differs_in_transformers(model: Model) -> Results:
    """transformers makes another prompt or mask than the template describes.

    Finds: A conversation for which the installed release of transformers renders another prompt,
    as it does for a template with a byte order mark, or masks other text than the template marks.

    Why: The model is served or trained on other input than its author wrote.

    Example:
        vocab.txt:
            [UNK]
        tokenizer_config.json:
            {"tokenizer_class": "BertTokenizer"}
        chat_template.jinja:
            \ufeff{% for m in messages %}{{ m.content }}{% endfor %}

    Fix: Save the template as UTF-8 without a byte order mark. If it has none, compare the prompt
    with that of the training data.
    """
    chat = require(model.chat, NEEDS_TEMPLATE)
    comparison = require(compare_with_transformers(model), _NEEDS_FOLDER)
    require(not comparison.refusal, _NEEDS_FOLDER)
    if comparison.difference and comparison.difference.aspect in ("prompt", "mask"):
        fix = "Compare what transformers renders with the prompts of the training data."
        yield _fault(model, "warning", comparison, fix, chat.template.origin)


@check
def class_overrides_file(model: Model) -> Results:
    """transformers gives other IDs or text than the files say.

    Finds: A text that the installed release of transformers encodes or decodes differently. It is
    a warning for prose or a chat, and a note for unusual text only. For other releases, it finds
    an `add_bos_token`, `add_eos_token` or `add_prefix_space` that contradicts tokenizer.json, and
    a class for SentencePiece beside a byte-level vocabulary.

    Why: A tokenizer's class and config can replace the steps of its files. Other runtimes follow
    the files, so one text gets two sets of IDs.

    Example:
        tokenizer.json:
            {"added_tokens": [], "model": {"vocab": {"a": 0}, "merges": []},
             "decoder": {"type": "ByteLevel", "add_prefix_space": false, "trim_offsets": true}}
        tokenizer_config.json:
            {"tokenizer_class": "LlamaTokenizerFast"}

    Fix: Keep the side that the model was trained with. The class `PreTrainedTokenizerFast` follows
    the file, and saving the tokenizer again makes the file follow the class.
    """
    comparison = compare_with_transformers(model)
    difference = comparison.difference if comparison else None
    if comparison is None or comparison.refusal:
        yield Unchecked(_NEEDS_FOLDER)
    faults = list(_in_other_releases(model))
    if comparison and difference and difference.aspect in ("ids", "decoding"):
        fix = _class_fix(model, is_unusual=difference.is_unusual)
        severity: Severity = "note" if difference.is_unusual else "warning"
        faults.insert(0, _fault(model, severity, comparison, fix, _config(model)))
    # They have one cause, and what was seen comes before what is expected.
    yield from sorted(faults, key=lambda fault: SEVERITIES.index(fault.severity))[:1]


def _class_fix(model: Model, *, is_unusual: bool) -> str:
    tokenizer = model.tokenizer
    if is_unusual:  # and a class may do more than split text, as Whisper's does
        return "Change nothing in a model that works. Where such text matters, use one runtime."
    if tokenizer.base_format is Format.TOKENIZER and names_a_class(tokenizer.pipeline):
        return (
            f"If the model was trained with tokenizer.json alone, set {_GENERIC}. If it was "
            f"trained through this class, keep it and save the tokenizer again. {HOW_TO_COMPARE}"
        )
    return f"Ship a tokenizer.json that gives what the model was trained on. {HOW_TO_COMPARE}"


def _in_other_releases(model: Model) -> Iterator[Fault]:
    """What users have reported of releases that need not be the installed one."""
    tokenizer = model.tokenizer
    config, file = tokenizer.file(Format.TOKENIZER_CONFIG), tokenizer.algorithm_file
    if not (config and file and file.algorithm and file.format is Format.TOKENIZER):
        return
    if tokenizer.vocabulary is None or (defaults := class_defaults(tokenizer)) is None:
        return
    pools_on = model.shipped.architecture.pools_on
    for key in _contradicted(tokenizer.pipeline, file.algorithm.settings["pre_tokenizer"]):
        if key == "add_eos_token" and tokenizer.pipeline.add_eos and "lasttoken" in pools_on:
            continue  # pooled-token-not-added says more
        # The space before a text is often set on purpose, for words that come already split.
        yield Fault(
            "note" if key == "add_prefix_space" else "warning",
            [],
            f"{key} in {config.name} contradicts {file.name}. transformers 4 can follow the "
            "setting, and other runtimes follow the file.",
            f"If the model was trained with transformers 4, keep {key}, and load and save the "
            f"tokenizer with that release, which rewrites {file.name}. Otherwise set {key} in "
            f"{config.name} as {file.name} has it. {HOW_TO_COMPARE}",
            Origin(config.name, (key,)),
        )
    if defaults.reads_sentencepiece and tokenizer.vocabulary.notation == "byte-level":
        yield Fault(
            "warning",
            [],
            f"{defaults.name} is made for a SentencePiece vocabulary, and this one is byte-level. "
            "Some releases of transformers 5 then use its steps, and lose the spaces.",
            f"Set {_GENERIC}.",
            _config(model),
        )


def _contradicted(settings: Pipeline, pre_tokenizer: object) -> Iterator[str]:
    """The config's keys that the steps of tokenizer.json do not follow."""
    if around := settings.post_processor:
        if settings.add_bos not in (None, bool(around.before)):
            yield "add_bos_token"
        if settings.add_eos not in (None, bool(around.after)):
            yield "add_eos_token"
    adds_space = settings.prepends_space or any(
        step.get("add_prefix_space") or step.get("prepend_scheme", "never") != "never"
        for step in flattened(pre_tokenizer)
    )
    if settings.options.get("add_prefix_space") not in (None, adds_space):
        yield "add_prefix_space"
