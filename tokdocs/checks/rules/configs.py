"""Checks that the configs load elsewhere than on their author's machine."""

from tokdocs.base.wording import listed
from tokdocs.checks.analysis.wording import dotted, sentence, setting
from tokdocs.checks.rule import Fault, Results, check
from tokdocs.model import Model
from tokdocs.model.claims import FileClaims, Format, Origin
from tokdocs.runtimes.transformers.classes import ONLY_IN_4, ONLY_IN_5, OPENED_KEY, RECORD_KEYS


@check
def needs_transformers_5(model: Model) -> Results:
    """transformers 4 cannot load the tokenizer.

    Finds: What only transformers 5 reads in tokenizer_config.json: `extra_special_tokens` as a
    list or null, or a `tokenizer_class` such as `TokenizersBackend`.

    Why: transformers 5 saves these by itself. Trainers, servers and converters that are still on
    version 4 then fail with an error that does not name the cause.

    Example:
        tokenizer_config.json:
            {"eos_token": "</s>", "extra_special_tokens": ["<|user|>"]}

    Fix: Move the list to `additional_special_tokens`, and name the class
    `PreTrainedTokenizerFast`. Both versions read those.
    """
    config = model.tokenizer.file(Format.TOKENIZER_CONFIG)
    if config and (origin := config.unnamed_extras):
        message = (
            f"extra_special_tokens in {config.name} is not an object of named tokens, so "
            "transformers 4.57 fails to load the tokenizer with an AttributeError."
        )
        fix = f"Delete extra_special_tokens from {config.name}."
        if any(claim.origin.path[:1] == origin.path for claim in config.tokens):
            fix = f"Move its tokens to additional_special_tokens in {config.name}, and delete it."
        yield Fault("note", [], message, fix, origin)
    if config and config.pipeline.tokenizer_class in ONLY_IN_5 and not config.pipeline.has_own_code:
        named, origin = config.pipeline.tokenizer_class, Origin(config.name, ("tokenizer_class",))
        message = (
            f"tokenizer_class in {config.name} is {named}, which transformers 4.57 does not "
            "have, so it fails to load the tokenizer."
        )
        fix = "Say in the model card that the model needs transformers 5."
        if named == "TokenizersBackend" and model.tokenizer.file(Format.TOKENIZER):
            fix = sentence(setting([origin], "PreTrainedTokenizerFast"))
        yield Fault("note", [], message, fix, origin)


@check
def needs_transformers_4(model: Model) -> Results:
    """transformers 5 lacks the tokenizer's class.

    Finds: A `tokenizer_class` that version 5 removed, in a folder without tokenizer.json.

    Why: transformers 5 falls back on its generic class, which needs tokenizer.json.

    Example:
        tokenizer_config.json:
            {"tokenizer_class": "RealmTokenizer", "unk_token": "[UNK]"}

    Fix: If the class has a fast version, load and save the tokenizer with transformers 4, which
    writes tokenizer.json. Otherwise say in the model card that it needs transformers 4.
    """
    config = model.tokenizer.file(Format.TOKENIZER_CONFIG)
    if config is None or config.pipeline.has_own_code or model.tokenizer.file(Format.TOKENIZER):
        return
    if ONLY_IN_4.fullmatch(named := config.pipeline.tokenizer_class or ""):
        yield Fault(
            "note",
            [],
            f"tokenizer_class in {config.name} is {named}, which transformers 5.27 does not "
            "have, and there is no tokenizer.json to load instead.",
            "Add tokenizer.json, or say in the model card that the model needs transformers 4.",
            Origin(config.name, ("tokenizer_class",)),
        )


@check
def config_names_local_path(model: Model) -> Results:
    """A config holds a path on its author's machine.

    Finds: A value that is an absolute path or leads out of the model's folder. It is a warning
    under a key that transformers opens, such as `vocab_file`, and otherwise a note. tokdocs
    neither opens nor shows the path.

    Why: transformers 4 opens such a file in place of the model's own, so on another machine the
    tokenizer fails to load or has another vocabulary. Any path may give away a user's name.

    Example:
        tokenizer_config.json:
            {"eos_token": "</s>", "vocab_file": "../old/vocab.txt"}

    Fix: Delete the key. Loaders find the model's own files by their names.
    """
    for file in model.tokenizer.files:
        opened = [origin for origin in file.local_paths if _is_opened(model, file, origin)]
        if opened:
            keys = listed(map(dotted, opened))
            yield Fault(
                "warning",
                [],
                f"The path under {keys} in {file.name} leads out of the model's folder. "
                "transformers 4.57 opens it in place of the model's own file.",
                f"Copy the file that the model was trained with into its folder, under the usual "
                f"name. Delete {keys} from {file.name}.",
                opened[0],
            )
        if others := [origin for origin in file.local_paths if origin not in opened]:
            keys = listed(map(dotted, others))
            message = f"{file.name} publishes a path on the author's machine, under {keys}."
            fix = f"Delete {keys} from {file.name}."
            if any(origin.path[-1] not in RECORD_KEYS for origin in others):
                fix += (
                    " If the model's code needs it, name a Hub model or one of the model's files."
                )
            yield Fault("note", [], message, fix, others[0])


def _is_opened(model: Model, file: FileClaims, origin: Origin) -> bool:
    if file.format is not Format.TOKENIZER_CONFIG:
        return False
    if dotted(origin) == "tokenizer_file":  # dropped where the folder has no tokenizer.json
        return model.tokenizer.file(Format.TOKENIZER) is not None
    return bool(OPENED_KEY.fullmatch(dotted(origin)))
