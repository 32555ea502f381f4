"""Runs each model's tokenizer and template for the site, and keeps only the results."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from tokdocs.base.packing import compact_json
from tokdocs.compare.characters import CharacterTable
from tokdocs.model import Example, Model
from tokdocs.model.categories import CHARACTER_CATEGORIES
from tokdocs.reports import versioned
from tokdocs.run.characters import added_characters, written_characters
from tokdocs.run.chat.guide import Guide
from tokdocs.run.comparison import compare_with_transformers
from tokdocs.run.runner import Runner, Wrapping
from tokdocs.run.samples import Cost, sentence_costs, vectors
from tokdocs.run.special_text import Forgeable, forgeable
from tokdocs.run.stand_in import browser_engine
from tokdocs.runtimes.steps import CannotRunError
from tokdocs.runtimes.transformers.chat import template_name, template_source
from tokdocs.site.chat_format import ShownChat, guide_of, lay_out
from tokdocs.site.prompts import Prompt
from tokdocs.site.stages import Stages, stages
from tokdocs.site.tokenizer_files import TokenizerFiles, tokenizer_files


@dataclass(frozen=True, eq=False)
class TokenizerRun:
    """What running a model's files showed. With `failure`, what needs the tokenizer is empty."""

    failure: str | None = None
    """Why it cannot be run, and what would help."""
    cause: str | None = None
    """The failure without its advice to the author."""
    error: str | None = None
    """For the build's log, if the files define a tokenizer and it fails."""
    follows: str = ""
    differences: tuple[str, ...] = ()
    agrees_with: str | None = None
    """The release of transformers that loads the files, and gives the same results."""
    characters: Mapping[str, CharacterTable] = field(default_factory=dict)
    """By category."""
    costs: Mapping[str, Cost] = field(default_factory=dict)
    """Of the sample sentence, by language."""
    vectors: bytes = b""
    """The content of vectors.json."""
    stages: Stages | None = None
    wrapping: Wrapping | None = None
    forgeable: Forgeable | None = None
    files: TokenizerFiles | None = None
    """What the browser runs. None for a class that only Python can run."""
    chat: ShownChat | None = None
    """None without a chat template that renders."""
    template_source: str = ""
    """Which file's template the pages show."""
    examples: Mapping[str, Prompt] = field(default_factory=dict)
    """The author's, by name."""

    @property
    def prompts(self) -> dict[str, Prompt]:
        """Every example by name. The author's win over those of tokdocs."""
        if not self.chat:
            return dict(self.examples)
        samples = self.chat.samples
        by_feature = {name: samples[shown] for name, shown in self.chat.guide.shown_by.items()}
        return {**samples, **by_feature, **self.examples}


def run_model(model: Model) -> TokenizerRun:
    """The model's run. A tokenizer that fails gives one that says why."""
    runner = Runner(model.tokenizer)
    guide = guide_of(model, runner)
    source = template_source(model.tokenizer, model.chat.template) if model.chat else ""
    try:
        return replace(_run(model, runner, guide), template_source=source)
    except CannotRunError as refusal:
        failure, error = refusal, str(refusal) if runner.is_defined else None
    except Exception as unforeseen:  # a file's steps can have any shape, and end no build
        failure = CannotRunError("tokdocs failed on its steps. The build's log has the error.")
        error = repr(unforeseen)
    chat, examples = lay_out(model, runner, guide, with_ids=False)
    return TokenizerRun(
        str(failure), failure.cause, error, chat=chat, template_source=source, examples=examples
    )


def _run(model: Model, runner: Runner, guide: Guide | None) -> TokenizerRun:
    definition = runner.definition  # first, since it is what most often cannot be had
    characters = runner.observe(_character_tables, added_characters(model.tokenizer))
    more = [
        Example(name, template_name(model.tokenizer, sample.inputs), sample.inputs, sample.text)
        for name, sample in (guide.samples.items() if guide else ())
        if model.chat and name not in model.chat.examples
    ]
    chat, examples = lay_out(model, runner, guide, with_ids=True)
    comparison = compare_with_transformers(model)
    in_transformers = [comparison.text] if comparison and not comparison.agrees else []
    return TokenizerRun(
        follows=definition.follows,
        differences=(*in_transformers, *definition.differences),
        agrees_with=comparison.release if comparison and not in_transformers else None,
        characters=characters,
        costs=runner.observe(sentence_costs),
        vectors=compact_json(versioned(vectors(model, runner, more))),
        stages=stages(model.tokenizer, definition),
        wrapping=runner.wrapping,
        forgeable=forgeable(model, runner),
        files=tokenizer_files(engine) if (engine := browser_engine(runner)) else None,
        chat=chat,
        examples=examples,
    )


def _character_tables(runner: Runner, added: Mapping[str, int | None]) -> dict[str, CharacterTable]:
    written = written_characters(runner, added)
    return {category: CharacterTable(category, written) for category in CHARACTER_CATEGORIES}
