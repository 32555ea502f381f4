"""Changes to what the files state, where running cannot show them or is not possible."""

from collections.abc import Iterator

from tokdocs.base.token_text import quoted
from tokdocs.base.wording import listed
from tokdocs.changes import Change, Kind, Level
from tokdocs.changes.pair import ComparedModel, Pair
from tokdocs.changes.parts import key_differences, table_differences
from tokdocs.model.claims import Format
from tokdocs.model.pipeline import Pipeline
from tokdocs.model.tokenizer import Tokenizer
from tokdocs.run.classes import class_defaults
from tokdocs.runtimes.transformers.classes import GENERIC_CLASSES

OTHER_INPUTS = "Inputs differ from those seen in training."
_NOT_RUN = "Text may get other IDs, and the tokenizer cannot be run to find out."

_SPLITTING = (
    *("do_lower_case", "strip_accents", "tokenize_chinese_chars", "do_basic_tokenize", "legacy"),
    *("add_prefix_space", "split_special_tokens", "keep_accents", "split_by_punct", "offset"),
    *("extra_ids", "src_lang", "language_codes", "legacy_behaviour", "separate_vocabs"),
    *("language", "task", "predict_timestamps", "from_slow", "split_pattern", "own_code"),
    *("never_split", "sp_model_kwargs"),
)
_OFF_UNLESS_SET = ("split_special_tokens", "from_slow", "predict_timestamps")
# The config's settings that leave the IDs of a plain call as they are.
_ON_REQUEST = {
    "model_max_length": "It applies where a caller asks to truncate, or to pad to that length.",
    "padding_side": "It applies where a caller asks to pad.",
    "truncation_side": "It applies where a caller asks to truncate.",
    "clean_up_tokenization_spaces": "transformers may decode with other spaces before punctuation.",
}
# The settings of tokenizer.json that tokdocs leaves out when it runs the file.
_STORED = {
    "truncation": "The tokenizers library cuts every long input by it.",
    "padding": "The tokenizers library pads every input by it.",
    "dropout": "With dropout, IDs differ from run to run.",
}
_STORED_DEFAULTS = {"direction": "Right", "stride": 0, "pad_to_multiple_of": None}


def setting_changes(pair: Pair, rows: list[Change], *, were_run: bool) -> Iterator[Change]:
    """Changes to settings, apart from those whose effect one of the `rows` shows."""
    if not any(row.kind is Kind.FLAG and not row.steps for row in rows):
        yield from _addition_changes(*pair.tokenizers)
    if not any(row.kind is Kind.PIPELINE and row.witness for row in rows):
        yield from _config_changes(pair, were_run)
    yield from _stored_changes(pair) if pair.new.format is Format.TOKENIZER else ()
    for key, reason in _ON_REQUEST.items():
        if edit := _difference(pair, key):
            yield Change(Kind.PIPELINE, False, f"{edit}.", reason, concern=Level.WARNING)
    old, new = pair.sides
    if old.is_configured != new.is_configured and not (old.config and pair.is_revision):
        which, config = ("old", old.config) if old.config else ("new", new.config)
        if keys := config and [k for k in _SPLITTING if _option(config.pipeline, k) is not None]:
            note = f"Only the {which} files have a config, which sets {listed(keys)}."
            pair.not_comparable.append(note)


def _addition_changes(old: Tokenizer, new: Tokenizer) -> Iterator[Change]:
    """Changes to the settings that add a token to every input, which some loaders obey."""
    was, now = _additions(old), _additions(new)
    flipped = {key: now[key] for key in was if key in now and was[key] != now[key]}
    # Loaders differ on whether the post-processor or the config wins, so compare like with like.
    has_like = bool({"leading", "add_bos"} & was.keys() & now.keys())
    start = flipped.get("leading", flipped.get("add_bos")) if has_like else flipped.get("bos")
    for place, adds in (("start", start), ("end", flipped.get("add_eos"))):
        if adds is not None:
            message = f"{'Now' if adds else 'No longer'} adds a token at each input's {place}."
            yield Change(Kind.FLAG, True, message, OTHER_INPUTS)


def _additions(tokenizer: Tokenizer) -> dict[str, bool]:
    """What the files state about adding a token to every input, by setting.

    `bos` is the post-processor's answer for that token, or `add_bos` without a post-processor.
    """
    pipeline, bos = tokenizer.pipeline, tokenizer.role_texts.get("bos")
    found = {"add_bos": pipeline.add_bos, "bos": pipeline.add_bos, "add_eos": pipeline.add_eos}
    if pipeline.post_processor:
        leading = [part.name for part in pipeline.post_processor.before]
        found["leading"] = bool(leading)
        found["bos"] = None if bos is None else bos in leading
    return {key: value for key, value in found.items() if value is not None}


def _stored_changes(pair: Pair) -> Iterator[Change]:
    for key, reason in _STORED.items():
        was, now = (_stored(side, key) for side in pair.sides)
        if was != now:
            if now is None:
                reason = f"Code that relied on the stored {key} must now ask for it."
            message = f"The stored {_edit(key, was, now)}."
            yield Change(Kind.PIPELINE, now is not None, message, reason, concern=Level.WARNING)


def _stored(side: ComparedModel, key: str) -> object:
    settings = side.settings if side.format is Format.TOKENIZER else {}
    value = (settings.get("model", {}) if key == "dropout" else settings).get(key) or None
    if isinstance(value, dict):
        return {k: v for k, v in value.items() if (k, v) not in _STORED_DEFAULTS.items()}
    return value


def _config_changes(pair: Pair, were_run: bool) -> Iterator[Change]:
    """The config's settings and class, which transformers may put above the other files."""
    edits = [found for key in _SPLITTING if (found := _difference(pair, key))]
    was, now = (side.pipeline.tokenizer_class for side in pair.tokenizers)
    if was and now and _class_stem(was) != _class_stem(now) and not were_run:
        edits.append(_edit("tokenizer_class", was, now))
    if edits:
        same = "The texts that were tried keep their IDs, but other texts or releases may not."
        message, reason = f"{'; '.join(edits)}.", same if were_run else _NOT_RUN
        yield Change(Kind.PIPELINE, not were_run, message, reason, concern=Level.UNPROVEN)


def _class_stem(name: str) -> str:
    return "" if name in GENERIC_CLASSES else name.removesuffix("Fast")


def _option(pipeline: Pipeline, key: str) -> object:
    general = {"split_pattern": pipeline.split_pattern, "own_code": pipeline.has_own_code}
    return general.get(key, pipeline.options.get(key))


def _difference(pair: Pair, key: str) -> str | None:
    """How the setting changes, if it does."""
    old, new = pair.sides
    was, now = (_option(side.pipeline, key) for side in pair.tokenizers)
    if key in _OFF_UNLESS_SET and old.is_configured and new.is_configured:
        was, now = bool(was), bool(now)
    if was == now:
        return None
    if was is None or now is None:
        is_deleted = pair.is_revision and old.is_configured and not new.is_configured
        # A re-save writes the class's defaults down, and drops some.
        unset, value = (old, now) if was is None else (new, was)
        if not (pair.same_files or is_deleted) or _is_default(unset.tokenizer, key, value):
            return None
    return _edit(key, was, now)


def _is_default(tokenizer: Tokenizer, key: str, value: object) -> bool:
    defaults = class_defaults(tokenizer)
    if defaults and key in defaults.options:
        return bool(defaults.options[key] == value)
    return key not in _SPLITTING and value in ("right", False)


def unrun_changes(pair: Pair, rows: list[Change]) -> Iterator[Change]:
    """What can be said of how text is split, where a model cannot be run."""
    if not all(side.vocabulary for side in pair.tokenizers):
        return  # the vocabulary's row or note says so
    old, new = pair.sides
    old_failure, new_failure = old.runner.failure, new.runner.failure
    has_other_entries = any(row.kind is Kind.VOCABULARY for row in rows)
    names = [*(() if has_other_entries else table_differences(pair)), *key_differences(pair)]
    is_missing = pair.same_format and not all(side.algorithm_file for side in pair.tokenizers)
    changes = f"Changes {listed(names)}." if names and not is_missing else ""
    # These formats name their steps, so nothing is merely missing from the copy.
    names_steps = new.format is Format.TOKENIZER or new.settings.get("model") == "gpt2"
    names_steps |= new.format is Format.GGUF and bool(new.tables.scores)
    if new_failure and not old_failure and (names_steps or pair.is_revision or pair.same_files):
        changes = f"{changes} The tokenizer can no longer be run: {new_failure}".strip()
    if changes:
        yield Change(Kind.PIPELINE, True, changes, _NOT_RUN)
    elif not pair.same_format or bool(old_failure) != bool(new_failure):
        which, failure = ("old", old_failure) if old_failure else ("new", new_failure)
        note = f"The {which} files cannot be run to see how they split text: {failure}"
        pair.not_comparable.append(note)


def _edit(key: str, was: object, now: object) -> str:
    return f"{key} was {_value(was)} and is now {_value(now)}"


def _value(value: object) -> str:
    if isinstance(value, dict):
        return quoted(", ".join(f"{key} {inner}" for key, inner in value.items()), 200)
    if isinstance(value, str):
        return quoted(value)
    return "not set" if value is None else str(value).lower()[:200]
