"""Changes to chat templates, judged by what they render: their source can change to no effect."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from tokdocs.base.token_text import Matcher, quoted
from tokdocs.base.wording import listed
from tokdocs.changes import Change, Kind, Level
from tokdocs.changes.pair import Pair
from tokdocs.model import Chat
from tokdocs.model.tokenizer import Tokenizer
from tokdocs.run.chat.conversations import Conversation, long_ones
from tokdocs.run.chat.switches import variants
from tokdocs.run.chat.table import ChatTable, Result
from tokdocs.run.runner import Runner
from tokdocs.run.templates import outline
from tokdocs.runtimes.transformers.chat import template_name

_OTHER_PROMPTS = "Prompts differ from those that existing checkpoints were trained on."
_FAILS = "apply_chat_template now fails."


class _Comparison(NamedTuple):
    """What both templates give for one form of a conversation."""

    conversation: Conversation
    was: Result
    now: Result
    best: Result
    """The old template's result for the conversation, as its chat page shows it."""
    is_new_option: bool
    """Whether it sets a variable or has a role that the old template does not know."""

    def is_valid(self, result: Result) -> bool:
        """Whether one template's result is a prompt that a client could rely on."""
        return result.is_supported or (self.conversation.may_drop and not result.failure)


def template_change(pair: Pair, *, has_other_roles: bool) -> Change | None:
    """The change to the chat templates, if any, with the request that shows it."""
    old, new = pair.old.model.chat, pair.new.model.chat
    if old and new:
        was, now = (dict(side.role_texts) for side in pair.tokenizers)
        # Unless a role changes, one that only one model's files state is assumed for both.
        return _edited(pair, old, new, (was, now) if has_other_roles else (now | was, was | now))
    if old and pair.new_files.shows_template():
        return _row(True, "Removes the chat template.", _FAILS, _shown(old), "")
    if new and pair.old_files.shows_template():
        reason = "No existing prompt relies on it."
        return _row(False, "Adds a chat template.", reason, "", _shown(new))
    if old or new:
        which = "old" if old else "new"
        pair.not_comparable.append(f"Only the {which} files have a chat template.")
    return None


def _row(breaking: bool, message: str, reason: str, before: str, after: str) -> Change:
    return Change(Kind.TEMPLATE, breaking, message, reason, (), before, after)


def _shown(chat: Chat) -> str:
    example = chat.examples.get("conversation")
    return example.text if example else chat.template.source


def _sources(tokenizer: Tokenizer) -> dict[str, str]:
    """Each template's source as Jinja reads it: line ends unified, and the last one dropped."""
    return {
        name: template.source.replace("\r\n", "\n").removesuffix("\n")
        for name, template in tokenizer.templates.items()
    }


def _edited(pair: Pair, old: Chat, new: Chat, roles: Sequence[dict[str, str]]) -> Change | None:
    """The worst change between two models that both have a chat template."""
    before, after = map(_sources, pair.tokenizers)
    matcher = Matcher(pair.renamed)

    def respell(text: str) -> str:
        """A template that only follows a renamed token writes the same IDs as before."""
        return "".join(pair.renamed[p] if is_token else p for p, is_token in matcher.split(text))

    edited = [n for n, source in before.items() if after.get(n) not in (source, respell(source))]
    added = [name for name in after if name not in before]
    if not (edited or added) and roles[0] == roles[1]:
        return None
    if broken := [name for name in new.errors if name in before and name not in old.errors]:
        message = f"The chat template no longer renders: {quoted(str(new.errors[broken[0]]), 200)}."
        return _row(True, message, _FAILS, before[broken[0]], after[broken[0]])

    tables = [ChatTable(Runner(t, own)) for t, own in zip(pair.tokenizers, roles, strict=True)]
    comparisons = list(_comparisons(pair, tables, before, after))
    # The first that differs is shown, so forms that the old template accepted go first.
    comparisons.sort(key=lambda c: (not c.is_valid(c.was), c.was != c.best))
    change = _rendered_change(comparisons, respell)
    if not (change and change.breaking) and (gone := [n for n in before if n not in after]):
        message = f"Removes the chat template named {listed(map(quoted, gone))}."
        return _row(True, message, "Code that asks for it by name fails.", before[gone[0]], "")
    if change:
        return change._replace(is_rendered=True)
    if edited:
        return _source_change(pair, edited, comparisons)
    if added:
        message = f"Adds a chat template named {listed(map(quoted, added))}."
        reason = "The requests that were tried render as before."
        return _row(False, message, reason, "", after[added[0]])
    return None


def _source_change(pair: Pair, edited: list[str], comparisons: list[_Comparison]) -> Change:
    """The change to the `edited` templates, where every request renders as before."""
    before, after = map(_sources, pair.tokenizers)
    sources = before[edited[0]], after[edited[0]]
    if all("" != outline(before[name]).digest == outline(after[name]).digest for name in edited):
        message = "Edits the chat template's comments or layout."
        return _row(False, message, "Jinja reads both as the same template.", *sources)
    rendered = (comparison.was for comparison in comparisons if not comparison.was.failure)
    tried = {template_name(pair.old.tokenizer, result.inputs) for result in rendered}
    if untried := [name for name in edited if name not in tried]:
        message = f"Edits the chat template named {listed(map(quoted, untried))}."
        reason = "No request that was tried renders with it, so prompts may differ."
        return _row(True, message, reason, before[untried[0]], after[untried[0]])
    count = len(comparisons)
    reason = f"All {count:,} requests that were tried give the same result, but another may not."
    row = _row(False, "Edits the chat template.", reason, *sources)
    return row._replace(concern=Level.UNPROVEN)


def _comparisons(
    pair: Pair, tables: Sequence[ChatTable], before: dict[str, str], after: dict[str, str]
) -> Iterator[_Comparison]:
    """Every form of every conversation, on each template."""
    table, outlines = tables[0], list(map(outline, before.values()))
    known = {name for found in outlines for name in (*found.variables, *found.roles)}
    rows: list[tuple[Conversation, str | None]] = [(c, None) for c in table.conversations.values()]
    rows += variants(table, [*outlines, *map(outline, after.values())])
    rows += ((conversation, None) for conversation in long_ones(table.as_parts))
    for name, example in (item for side in pair.sides for item in side.model.examples.items()):
        if example.inputs:
            rows.append((Conversation(f"the example {name}", [example.inputs]), None))
    shared = [name for name in before if name in after]
    named = [{"chat_template": name} for name in shared if name not in ("default", "tool_use")]
    for choice in ({}, *named):
        for conversation, option in rows:
            forms = [table.addressed({**form, **choice}) for form in conversation.forms]
            best = table.best(conversation._replace(forms=forms))
            for inputs in forms:
                was, now = (each.send(conversation, inputs) for each in tables)
                is_new_option = option is not None and option not in known
                yield _Comparison(conversation, was, now, best, is_new_option)


def _rendered_change(
    comparisons: list[_Comparison], respell: Callable[[str], str]
) -> Change | None:
    """The worst difference in what the requests give."""
    altered, gained, mask_changed, mask_added = (list[_Comparison]() for _ in range(4))
    for comparison in comparisons:
        _, was, now, _, is_new_option = comparison
        was_valid, is_valid = comparison.is_valid(was), comparison.is_valid(now)
        if (was.failure or now.failure) and not (was_valid or is_valid):
            continue  # neither template supports it
        old_mask, new_mask = list(was.rendered.marked), list(now.rendered.marked)
        if now.failure or was.failure or now.text not in (was.text, respell(was.text)):
            is_gain = is_valid and (is_new_option or not was_valid)
            (gained if is_gain else altered).append(comparison)
        elif new_mask not in (old_mask, list(map(respell, old_mask))):
            (mask_changed if old_mask else mask_added).append(comparison)

    if altered:
        failing = [comparison for comparison in altered if comparison.now.failure]
        verb = "now fails on" if len(failing) == len(altered) else "writes other prompts for"
        message = f"The chat template {verb} {_names(altered)}."
        return _row(True, message, _OTHER_PROMPTS, *map(_text, altered[0][1:3]))
    if mask_changed:
        message = "Changes the assistant mask, which {% generation %} marks."
        reason = "Training on only the assistant's tokens now uses different text, or none."
        return _row(True, message, reason, *map(_masked, mask_changed[0][1:3]))
    if gained:
        message = f"The chat template now also supports {_names(map(_as_gained, gained))}."
        reason = "The requests that it supported before give the same prompts."
        row = _row(False, message, reason, *map(_text, gained[0][1:3]))
        if any(comparison.is_new_option for comparison in gained):
            warning = "A caller that already sends this, to no effect, now gets another prompt."
            return row._replace(reason=warning, concern=Level.WARNING)
        return row
    if mask_added:
        message = "The chat template now marks the assistant's text with {% generation %}."
        reason = "The prompts are the same, and the mask was empty."
        return _row(False, message, reason, *map(_masked, mask_added[0][1:3]))
    return None


def _as_gained(comparison: _Comparison) -> _Comparison:
    """The comparison, named as another form if the old template supported it in some form."""
    if comparison.is_new_option or not comparison.best.is_supported:
        return comparison
    label = f"{comparison.conversation.label} in another form"
    return comparison._replace(conversation=comparison.conversation._replace(label=label))


def _names(comparisons: Iterable[_Comparison]) -> str:
    names = dict.fromkeys(comparison.conversation.label for comparison in comparisons)
    return f"these requests: {listed(quoted(name) for name in names)}"


def _text(result: Result) -> str:
    return f"(fails: {result.failure})" if result.failure else result.text


def _masked(result: Result) -> str:
    lines = (f"In the mask: {quoted(part)}" for part in result.rendered.marked)
    return "\n".join(lines) or "The mask is empty."
