"""Checks that added tokens load, and with the IDs that the files declare."""

from collections.abc import Sequence

from tokdocs.base.markers import is_marker
from tokdocs.base.token_text import quoted
from tokdocs.base.wording import listed
from tokdocs.checks.analysis.wording import HOW_TO_COMPARE, files_of, names
from tokdocs.checks.rule import Fault, Results, check, require
from tokdocs.model import Model
from tokdocs.model.claims import Format
from tokdocs.model.tokenizer import Token
from tokdocs.run.runner import Runner
from tokdocs.runtimes.added_tokens import all_ids, declared_tokens, numbered


@check
def id_gap(model: Model) -> Results:
    """Added IDs leave a gap.

    Finds: Added tokens whose IDs do not follow on from the base vocabulary one by one, or
    which tokenizer.json lists out of order. Beside a rank file it is a note, since the model's
    own code may keep the gap.

    Why: Loaders take declared IDs only as an order, and renumber the tokens. Every token
    after the gap gets a lower ID than the file says, and so another token's embedding.

    Example:
        vocab.json:
            {"a": 0, "b": 1, "c": 2}
        added_tokens.json:
            {"<|x|>": 3, "<|y|>": 9}

    Fix: If the model was trained with the declared IDs, fill the gap with reserved tokens. If it
    was trained with the IDs that load, declare those.
    """
    tokenizer = model.tokenizer
    needs = "the base vocabulary (tokenizer.json, vocab.json or tokenizer.model)"
    vocabulary, declared = require(tokenizer.vocabulary, needs), declared_tokens(tokenizer)
    beyond = [t for t in declared if t.id is not None and t.id >= vocabulary.end]
    if not beyond or any(t.other_ids for t in beyond) or len({t.id for t in beyond}) < len(beyond):
        return  # IDs that contradict each other have their own checks
    entries = set(vocabulary.texts)
    if all(t.id == n and t.text not in entries for n, t in enumerate(beyond, len(entries))):
        return
    # A rank file's definition follows tiktoken, which keeps gaps.
    is_ranked, runner = tokenizer.base_format is Format.RANKS, Runner(tokenizer)
    if not is_ranked and runner.is_defined:
        added = runner.definition.added_tokens
    else:
        # The class may number tokens without an ID first, as T5's does.
        has_unnumbered = any(t.id is None and t.loaded and t.claims for t in model.tokens)
        require(not has_unnumbered or beyond[0].id == vocabulary.end, "tokenizer.json")
        added = numbered(declared, vocabulary.id_table())
    loads_as = all_ids({}, added)
    moved = {
        token.text: f"{quoted(token.text)} is declared as {token.id} but loads as {loaded}"
        for token in beyond
        if (loaded := loads_as.get(token.text, token.id)) != token.id
        if token.claims and tokenizer.format_of(token.claims[0].origin) is not Format.SPEC
    }
    if not moved:
        return
    first = tokenizer.by_text[next(iter(moved))]
    start, files = loads_as[first.text], files_of(c for c in first.claims if c.id is not None)
    if first.text in entries:
        fix = (
            f"remove {quoted(first.text)} from the added tokens of {files}, since the vocabulary "
            f"has it as {start}. Put a placeholder token at ID {first.id} if others follow"
        )
    elif start < vocabulary.end:
        fix = (
            f"give {tokenizer.base_file} a distinct entry for each ID below {vocabulary.end}. It "
            f"has only {len(entries)}, and loaders count on from there"
        )
    elif start in tokenizer.by_id:
        fix = f"sort added_tokens in {Format.TOKENIZER} by ID"
    else:
        after = min((t.id for t in beyond if t.id and t.id > start), default=start + 1)
        missing = f"IDs {start} to {after - 1}" if after - 1 > start else f"ID {start}"
        fix = f"add placeholder tokens for {missing} to {files}, and likewise for any later gap"
    who = "Loaders that convert a rank file, as transformers 5.3 does," if is_ranked else "Loaders"
    yield Fault(
        "note" if is_ranked else "warning",
        list(moved),
        lambda texts: f"{who} renumber added tokens: {listed((moved[t] for t in texts), 3)}.",
        f"If the model was trained with the declared IDs, {fix}. If it was trained with those that "
        f"load, write them in {files} instead. {HOW_TO_COMPARE}",
    )


@check
def missing_from_tokenizer_json(model: Model) -> Results:
    """Another file declares a token that tokenizer.json lacks.

    Finds: A token in a config, map or added_tokens.json that is neither an added token nor a
    vocabulary entry of tokenizer.json. In a byte-level vocabulary a marker must be an added
    token, since text is split at punctuation before entries are looked up.

    Why: transformers adds it while loading, but runtimes that read tokenizer.json alone split
    it into ordinary pieces.

    Example:
        tokenizer.json:
            {"added_tokens": [], "model": {"vocab": {"a": 0}}}
        special_tokens_map.json:
            {"additional_special_tokens": ["<|tool|>"]}

    Fix: Load the tokenizer with transformers and save it again, which writes the token into
    tokenizer.json.
    """
    tokenizer = model.tokenizer
    main = require(tokenizer.file(Format.TOKENIZER), "tokenizer.json")
    vocabulary, taken = require(main.vocabulary, "tokenizer.json"), {c.id for c in main.tokens}
    own = {file.name for file in tokenizer.files if file.format in (Format.TOKENIZER, Format.SPEC)}

    def is_split(token: Token) -> bool:
        if vocabulary.id_of(token.text) is not None:
            return vocabulary.notation == "byte-level" and is_marker(token.text)
        # Under an ID that is taken it is a conflict, which id-conflict reports.
        return token.id is None or not (token.id in taken or vocabulary.text_of(token.id))

    def message(texts: Sequence[str]) -> str:
        return (
            f"The added tokens of {main.name} lack {names(texts)}. Runtimes that read "
            "only that file split such a token into ordinary pieces."
        )

    missing = [
        token.text
        for token in tokenizer.tokens
        if not any(claim.origin.file in own for claim in token.claims)
        and any(claim.kind != "piece" for claim in token.claims)
        and is_split(token)
    ]
    if not missing:
        return
    fix = f"Add them to added_tokens in {main.name}. Loading and saving the tokenizer does so."
    if not any(tokenizer.by_text[text].loaded for text in missing):
        fix = (
            f"transformers skips {listed(sorted(tokenizer.skipped))} here. If the model was "
            f"trained with these tokens, add them to added_tokens in {main.name}. Otherwise "
            "delete their entries."
        )
    yield Fault("warning", missing, message, fix)
