"""Changes to what the tokenizer does, found by comparing its steps and by running both models."""

import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain

from tokdocs.base.token_text import Matcher, quoted
from tokdocs.base.wording import listed
from tokdocs.changes import Change, Kind, Level, probes, shown_witness
from tokdocs.changes.pair import ComparedModel, Pair
from tokdocs.changes.parts import canonical, key_differences, step_differences, table_differences
from tokdocs.changes.settings import OTHER_INPUTS
from tokdocs.changes.witnesses import OTHER_IDS, Witnesses, with_witnesses
from tokdocs.formats.post_processor import read_post_processor
from tokdocs.model.claims import Format
from tokdocs.model.pipeline import Part
from tokdocs.run.chat.table import ChatTable
from tokdocs.run.runner import Witness
from tokdocs.run.samples import sentences
from tokdocs.runtimes.steps import CannotRunError

_SAMPLED_ENTRIES = 10_000
_LONGEST_WORD = 100  # BERT gives the unknown token for a longer one; llama.cpp does not
_NO_WITNESS = "No text that was tried gets other IDs, but another may."


def by_running(pair: Pair, rows: list[Change]) -> list[Change] | None:
    """The rows with witnesses, and the changes that only running shows. None if running fails."""
    search = Witnesses(pair)
    try:
        rows = with_witnesses(pair, search, rows)
        rows += _splitting_changes(pair, search, rows)
        rows += (*_wrapping_changes(pair, search), *_decoding_changes(pair, search))
        if not any(row.breaking for row in rows):
            rows += _prompt_changes(pair)
    except CannotRunError as error:
        if not any(side.runner.failure for side in pair.sides):
            pair.not_comparable.append(f"Some texts could not be tried: {error}")
        return None
    return rows


def _splitting_changes(pair: Pair, search: Witnesses, rows: Sequence[Change]) -> list[Change]:
    """One row for all the parts that split text. `rows` are those found so far."""
    old, new = pair.sides
    has_other_entries = any(row.kind is Kind.VOCABULARY and row.breaking for row in rows)
    steps = step_differences(pair)
    tables = {} if has_other_entries else table_differences(pair)
    # For other formats tokdocs derives the steps from the tokens, so compare the files' keys.
    has_own_steps = pair.same_format and new.format is Format.TOKENIZER
    parts = [*(steps if has_own_steps else key_differences(pair)), *tables]
    if pair.same_format and not (steps or parts):
        return []
    # Where only one model's files say how markers are matched, texts with markers prove nothing.
    is_alike = old.is_bare == new.is_bare
    markers = Matcher(() if is_alike else [*old.added, *new.added])

    def is_fair(text: str) -> bool:
        return bool(text) and not markers.found_in(text)

    usual = [*probes.usual(pair), *probes.around(probes.shared_markers(pair) if is_alike else ())]
    allowed = _is_portable(pair) if pair.is_port else is_fair
    witness = search.find(chain(usual, *steps.values(), *tables.values()), allowed)
    if not (witness or has_other_entries):
        witness = search.find(probes.thorough(old, None if parts else _SAMPLED_ENTRIES), allowed)
    if witness or parts:
        if parts or pair.same_format:
            message = f"Changes {listed(parts or steps, 7)}."
        else:
            message = f"{_file(new)} splits text differently from {_file(old)}."
        row = Change(Kind.PIPELINE, False, message, _NO_WITNESS, concern=Level.UNPROVEN)
        return [row.shown_by(witness, OTHER_IDS)]
    if pair.is_port and (witness := search.find(usual, is_fair)):
        # A note is published as it is, and a witness shows entries of the vocabulary.
        pair.not_comparable.append(
            "llama.cpp has its own rules for Unicode forms, long words and white space at the "
            "edges, which no conversion changes. "
            + (f"{quoted(witness.text)} shows it." if pair.is_withheld else shown_witness(witness))
        )
    return []


def _file(model: ComparedModel) -> str:
    """The file that is run. Of a GGUF, also the key that chooses how it splits text."""
    name = str(model.tokenizer.base_file)
    is_split = model.format is Format.GGUF and model.settings.get("model") == "gpt2"
    pre = model.settings.get("pre") if is_split else None
    return f"{name} (whose tokenizer.ggml.pre is {quoted(pre)})" if isinstance(pre, str) else name


def _is_portable(pair: Pair) -> Callable[[str], bool]:
    """A test for the texts on which a correct GGUF conversion must keep the IDs."""
    notations = {side.vocabulary.notation for side in pair.tokenizers if side.vocabulary}
    markers = Matcher(text for side in pair.sides for text in side.added if text.strip())

    def is_portable(text: str) -> bool:
        if not text or markers.found_in(text):
            return False
        if notations == {"byte-level"}:
            return unicodedata.is_normalized("NFC", text)
        if "wordpiece" in notations:
            is_plain = text.isascii() and len(text) <= _LONGEST_WORD
        else:
            is_plain = unicodedata.is_normalized("NFKC", text)
        return is_plain and text.replace("\n", "").isprintable() and text[0] not in " ▁"

    return is_portable


def _wrapping_changes(pair: Pair, search: Witnesses) -> Iterator[Change]:
    """The change, if any, to what the post-processor writes. A token may keep its place in it."""
    was, now = (read_post_processor(side.runner.definition.post_processor) for side in pair.sides)
    if was is None or now is None or pair.old.is_bare or pair.new.is_bare:
        return
    if _layout(was.single, pair.moved)[0] != _layout(now.single)[0]:
        text = "a" if search.run(["a"]) else ""
        encodings = (side.runner.encode([text], add_special_tokens=True)[0] for side in pair.sides)
        message = "Changes the tokens that go around each input."
        yield Change(Kind.FLAG, True, message, OTHER_INPUTS, witness=Witness(text, *encodings))
    elif pair.same_format and _layout(was.pair, pair.moved) != _layout(now.pair):
        before, after = ("{} (types {})".format(*_layout(side.pair)) for side in (was, now))
        message = f"A pair of texts was {before} and is now {after}."
        yield Change(Kind.PIPELINE, True, message, OTHER_INPUTS)


def _layout(parts: Sequence[Part], moved: Mapping[int, int] = {}) -> tuple[str, str]:
    """Each token's ID or each text's letter, and then their type IDs."""
    items = (part.name if part.id is None else moved.get(part.id, part.id) for part in parts)
    return " ".join(map(str, items)), " ".join(str(part.type_id) for part in parts)


def _decoding_changes(pair: Pair, search: Witnesses) -> Iterator[Change]:
    """The change, if any, to the text that the same tokens give back."""
    old, new = pair.sides
    was, now = (_decoder(side.runner.definition.decoder) for side in pair.sides)
    # Only a tokenizer.json chooses its decoder. The other formats' runtimes each have their own.
    if was == now or new.format is not Format.TOKENIZER or old.format is Format.GGUF:
        return
    texts = [*probes.usual(pair), *probes.of_steps([was, now])]
    tried = search.run(texts if pair.same_format else sentences().values())
    same_ids = [(before, after) for _, before, after in tried if search.renumbered(before) == after]
    decoded = zip(
        old.runner.decode([before for before, _ in same_ids]),
        new.runner.decode([after for _, after in same_ids]),
        strict=True,
    )
    if differing := [(before, after) for before, after in decoded if before != after]:
        before, after = map(quoted, min(differing, key=lambda both: len(both[0])))
        message = f"Changes the decoder. The tokens that gave {before} now give {after}."
        yield Change(Kind.PIPELINE, True, message, "The same IDs decode to different text.")
    elif pair.same_format:
        reason = "The tokens that were tried give the same text, but others may not."
        yield Change(Kind.PIPELINE, False, "Changes the decoder.", reason, concern=Level.UNPROVEN)


def _decoder(component: object) -> list[object]:
    """As a decoder, ByteLevel uses none of its options."""
    return [s["type"] if s.get("type") == "ByteLevel" else s for s in canonical(component)]


def _prompt_changes(pair: Pair) -> Iterator[Change]:
    """The change, if any, to the IDs of prompts whose text is unchanged."""
    old, new = pair.sides
    if old.is_bare or new.is_bare or old.added.keys() == new.added.keys():
        return
    changed = Matcher(old.added.keys() ^ new.added.keys())
    texts = [example.text for example in old.model.examples.values()]
    if chat := old.model.chat:
        table = ChatTable(old.runner)
        results = (table[name] for name in table.conversations)
        # Skip a prompt whose changed token comes from the sample message, not the template.
        texts += (result.text for result in results if not changed.found_in(str(result.inputs)))
    # A new search, which does not skip the tokens that are already reported.
    if witness := Witnesses(pair).find(filter(changed.found_in, texts)):
        message = "Prompts keep their text, but get other IDs."
        kind = Kind.TEMPLATE if chat else Kind.PIPELINE
        yield Change(kind, True, message, OTHER_IDS, witness=witness)
