"""The author's notes, which outrank everything else."""

import re
from collections.abc import Collection, Iterator, Mapping

from tokdocs.base.errors import InputError, Problem, suggestion
from tokdocs.base.patterns import PatternSearch
from tokdocs.base.token_text import quoted
from tokdocs.meaning.languages import language_concept
from tokdocs.meaning.lexicon import Lexicon
from tokdocs.model import Concept, Meaning, Pairing, Side
from tokdocs.model.categories import CATEGORIES, CATEGORY_OF_GROUP, UNGROUPED
from tokdocs.model.spec import Note, Spec

UNRECOGNISED = "unrecognised markers"
DESCRIBED = "described markers"

_MAX_SUGGESTIONS = 50  # each one reads every token
_OPPOSITES = {
    "Opens": "Closes",
    "Starts": "Ends",
    "Begins": "Ends",
    "Marks the start of": "Marks the end of",
}
# More than a verb and its object, which may be true of one side only.
_CLAUSE = re.compile(r"[,;:]|\. |\b(?:and|or|but|that|which|when|if|before|after|with|by|so|to)\b")


def with_notes(
    meanings: dict[str, Meaning], spec: Spec, lexicon: Lexicon, pairings: Mapping[str, Pairing]
) -> dict[str, Meaning]:
    """The meanings as the authors correct them.

    The farthest ancestor's notes come first. In each YAML, patterns come before single tokens.
    """
    specs = (*reversed(spec.ancestors), spec)
    notes = (note for one in specs for note in (*one.patterns.values(), *one.tokens.values()))
    labels = {note.concept: note.label for note in notes if note.concept and note.label}
    noted, search, problems = dict(meanings), PatternSearch(meanings), list[Problem]()
    pair_notes: dict[str, Note] = {}  # all that the notes say of each opener and closer
    for author in specs:
        who = "The author's YAML" if author is spec else f"The YAML of {author.name}"
        for key, name, note, texts in _notes_with_texts(author, meanings, search):
            error = _note_error(note, lexicon)
            if texts and not error:
                note = note._replace(label=labels.get(note.concept or ""))
                before = {noted[text] for text in texts}
                changed = {old: _applied(note, old, lexicon, f"{who} says so.") for old in before}
                noted.update((text, changed[noted[text]]) for text in texts)
                pair_notes.update(
                    (t, _overlaid(pair_notes.get(t), note)) for t in texts if t in pairings
                )
            elif author is not spec:  # it may have tokens that this model lacks
                continue
            elif error:
                problems.append(spec.problem(error[1], key, name, error[0]))
            else:
                near = meanings if len(problems) < _MAX_SUGGESTIONS else {}
                problems.append(_unmatched(spec, key, name, near))
    if problems:
        raise InputError(*problems)
    shared = {}
    for text, note in pair_notes.items():
        if (partner := pairings[text].partner) is not None:
            theirs, side = noted[partner], pairings[partner].side
            if theirs.basis in ("maker", "files"):  # it has a source, so only a correction counts
                note = _corrections(note, meanings[text])
            mirrored = _partner_note(note, text, noted[text], side, lexicon)
            reason = f"The author says so of its partner {quoted(text)}."
            own = pair_notes.get(partner)
            meaning = _applied(_not_overridden(own, mirrored), theirs, lexicon, reason)
            shared[partner] = meaning._replace(follows_partner=not own and meaning != theirs)
    return noted | shared


def _notes_with_texts(
    spec: Spec, known: Collection[str], search: PatternSearch
) -> Iterator[tuple[str, str, Note, list[str]]]:
    for pattern, note in spec.patterns.items():
        yield "patterns", pattern, note, search.matching(pattern)
    for text, note in spec.tokens.items():
        yield "tokens", text, note, [text] if text in known else []


def _unmatched(spec: Spec, key: str, name: str, known: Collection[str]) -> Problem:
    if key == "tokens":
        return spec.missing_token(name, known)
    cause = f"the model has no token that matches {quoted(name)}."
    return spec.problem(cause + suggestion(name, known, 0.4), key, name)


def known_concept(name: str | None, lexicon: Lexicon) -> Concept | None:
    """The built-in concept that a note means by this name, if there is one."""
    return (lexicon.concepts.get(name) or language_concept(name)) if name else None


def _note_error(note: Note, lexicon: Lexicon) -> tuple[str, str] | None:
    """The key and message of an error in the note, if it has one.

    A group or concept may be the author's own, but one very near a known name is a typo.
    """
    for key, value, known in (
        ("concept", note.concept, lexicon.concepts),
        ("group", note.group, CATEGORY_OF_GROUP),
    ):
        if value and value not in known and (hint := suggestion(value, known, 0.9)):
            return key, f"{quoted(value)} is not a known {key}.{hint}"
    if note.label and (not note.concept or known_concept(note.concept, lexicon)):
        return "label", "`label` only goes with a `concept` of your own."
    if note.special is not None and not note.declares:
        return "special", "`special` only goes with `id`, for a token that no file names."
    return None


def _applied(note: Note, old: Meaning, lexicon: Lexicon, reason: str) -> Meaning:
    new = old._replace(status=note.status or old.status, details=note.details or old.details)
    known, description = known_concept(note.concept, lexicon), (note.description or "").strip()
    category = note.category or CATEGORY_OF_GROUP.get(note.group or "")
    category = category or (known.category if known else old.category)
    if category != old.category:  # what was inferred no longer applies
        kept = old.description if old.evidence == "author" else None
        group = CATEGORIES[category].groups[0] if category in ("reserved", "emoji") else UNGROUPED
        new = new._replace(category=category, group=group, concept=None, description=kept)
    if known:
        new = new._replace(concept=known, description=known.description)
        new = new._replace(group=known.group if known.category == category else new.group)
    new = new._replace(group=note.group or new.group, description=description or new.description)
    if description or known or category != old.category:
        new = new._replace(evidence="author", source=None)
    if note.category or note.group or note.concept:
        new = new._replace(reason=reason)
    if new.group == UNRECOGNISED and (description or note.details or note.concept):
        new = new._replace(group=DESCRIBED, reason=reason)
    if note.concept and not known:
        about = (new.basis == "author" and new.description) or "A concept that the author named."
        label = note.label or _label(note.concept)
        new = new._replace(concept=Concept(note.concept, label, about, category, new.group))
    if (new.concept and new.concept.id) != (old.concept and old.concept.id):
        new = new._replace(variant=None)
    return new


def _label(concept: str) -> str:
    """An author's concept in words: `dose_start` is "Start of dose"."""
    words = re.sub(r"(.+)_(start|end)$", r"\2 of \1", concept).replace("_", " ")
    return words[:1].upper() + words[1:]


def _overlaid(earlier: Note | None, later: Note) -> Note:
    return Note._make(new or old for old, new in zip(earlier or later, later, strict=True))


def _corrections(note: Note, was: Meaning) -> Note:
    """The note if it changes its token's category, group or concept; otherwise an empty one."""
    moves = (note.category or was.category, note.group or was.group) != (was.category, was.group)
    is_new = note.concept and note.concept != (was.concept and was.concept.id)
    return note if moves or is_new else Note()


def _partner_note(note: Note, text: str, meaning: Meaning, side: Side, lexicon: Lexicon) -> Note:
    """The note for the partner on `side`, derived from this token's note and new meaning."""
    mirrored = Note()
    if note.category or note.group or note.concept:
        mirrored = Note(meaning.category, meaning.group)
    if note.concept and meaning.concept:
        concept = _partner_concept(meaning.concept.id, side, lexicon)
        mirrored = mirrored._replace(concept=concept)
        if note.label:
            subject = re.sub(r"(?i)^(start|end) of ", "", note.label)
            if subject == note.label and subject[1:].islower():
                subject = subject.lower()
            mirrored = mirrored._replace(label=f"{side.capitalize()} of {subject}")
    if meaning.description and meaning.description == (note.description or "").strip():
        description = _partner_description(meaning.description, text, side)
        mirrored = mirrored._replace(description=description)
    return mirrored


def _partner_concept(name: str, side: Side, lexicon: Lexicon) -> str | None:
    if name.endswith(f"_{side}"):  # the author disagrees about which of the two opens
        return None
    stem = re.sub(r"_(start|end)$", "", name)
    if not known_concept(name, lexicon):
        return f"{stem}_{side}"
    special = {("bos", "end"): "eos", ("eos", "start"): "bos"}.get((name, side))
    options = (option for option in (special, f"{stem}_{side}", stem) if option != name)
    return next((option for option in options if option in lexicon.concepts), None)


def _partner_description(sentence: str, text: str, side: Side) -> str:
    for verbs in _OPPOSITES.items():
        theirs, ours = verbs if side == "end" else verbs[::-1]
        if sentence.startswith(f"{theirs} ") and not _CLAUSE.search(sentence):
            return ours + sentence.removeprefix(theirs)
    return f"Closes {quoted(text)}." if side == "end" else f"Is closed by {quoted(text)}."


def _not_overridden(own: Note | None, shared: Note) -> Note:
    """The fields of a partner's note that the token's own note does not override."""
    if own is None:
        return shared
    if own.category or own.group or own.concept:
        shared = Note(description=None if own.concept else shared.description)
    return shared._replace(description=own.description or shared.description)
