"""Rendering equals transformers' `apply_chat_template`."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
import tokenizers
import transformers

from tests.support import CORPUS_NAMES, needs_shared, sample
from tokdocs.model.claims import Template
from tokdocs.run.chat import conversations
from tokdocs.run.runner import Runner
from tokdocs.run.templates import FIXED_DATE


def theirs(tokenizer, source, inputs):
    """Most samples have no vocabulary, and rendering needs only the roles."""
    empty = tokenizers.Tokenizer(tokenizers.models.BPE())
    roles = {f"{role}_token": c.text for role, c in tokenizer.roles.items() if c.text is not None}
    real = transformers.PreTrainedTokenizerFast(tokenizer_object=empty, **roles)
    options = {key: value for key, value in inputs.items() if key != "messages"}
    return real.apply_chat_template(
        inputs["messages"], chat_template=source, tokenize=False, **options
    )


@pytest.fixture(autouse=True)
def same_day(monkeypatch):
    clock = SimpleNamespace(now=lambda: FIXED_DATE)
    monkeypatch.setattr("transformers.utils.chat_template_utils.datetime", clock)


def every_sample():
    yield from conversations.TWO_EXCHANGES.forms
    for as_parts in (False, True):
        every = conversations.basic(as_parts, "</think> enable_thinking")
        for name in ("prompt", "tools", "tools-and-documents", "reasoning", "image"):
            yield from every[name].forms


@needs_shared
def test_every_example_of_every_model():
    models = [model for model in map(sample, CORPUS_NAMES) if model.chat]
    assert len(models) > 20
    for model in models:
        assert {"conversation", "prompt"} <= set(model.chat.examples), model.name
        for example in model.chat.examples.values():
            source = model.tokenizer.templates[example.template].source
            expected = theirs(model.tokenizer, source, example.inputs)
            assert example.text == expected, (model.name, example.name)


@needs_shared
def test_every_template_on_every_sample_including_failures():
    tokenizers_by_source = {
        template.source: model.tokenizer
        for model in map(sample, CORPUS_NAMES)
        for file in model.tokenizer.files
        for template in file.templates
    }
    assert len(tokenizers_by_source) > 20
    for source, tokenizer in tokenizers_by_source.items():
        for inputs in every_sample():
            ours = render_template(tokenizer, source, inputs)
            assert (None if ours.failure else ours.text) == attempt(tokenizer, source, inputs)


def render_template(tokenizer, source, inputs):
    alone = {"default": Template("default", source, None)}
    return Runner(replace(tokenizer, templates=alone)).render(inputs)


@pytest.mark.parametrize("written", ["m.content", "m.content | trim"])
@pytest.mark.parametrize("last", ["Sure, the", "Sure, the ", "Hi"])
def test_a_final_message_is_continued(written, last, load_files):
    model = load_files({"tokenizer_config.json": {"eos_token": "</s>"}})
    messages = [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": last}]
    inputs = {"messages": messages, "continue_final_message": True}
    source = f"{{% for m in messages %}}{{{{ {written} }}}}</s>{{% endfor %}}"
    ours = render_template(model.tokenizer, source, inputs)
    assert ours.text == theirs(model.tokenizer, source, inputs)


def attempt(tokenizer, source, inputs):
    try:
        return theirs(tokenizer, source, inputs)
    except Exception:
        return None


@pytest.mark.parametrize(
    "source",
    [
        "{{ {'b': '<é>', 'a': 1} | tojson }}{{ [1] | tojson(indent=1) }}",
        "  {% if true %}\n  a\n  {% endif %}\nb\n",
        "{% for n in range(9) %}{% if n > 1 %}{% break %}{% endif %}{{ n }}{% endfor %}",
        "{% generation %}{{ messages[0].content }}{% endgeneration %}",
        "{{ nothing }}{{ tools }}{{ documents }}{{ add_generation_prompt }}{{ eos_token }}",
        "{{ bos_token is defined }}{{ messages }}",
        "{% set n = namespace(a=1) %}{% set n.a = 2 %}{{ n.a }}{{ dict(a=1) }}",
        "{% set n = namespace(_a=1) %}",
        "{% set n = namespace() %}{% set n._a = 2 %}",
        "{{ messages.append(1) }}",
    ],
)
def test_the_environment(source, load_files):
    model = load_files({"tokenizer_config.json": {"eos_token": "</s>", "bos_token": None}})
    inputs = {"messages": [{"role": "user", "content": "Hi", "name": None, "thinking": "Hm"}]}
    ours = render_template(model.tokenizer, source, inputs)
    assert (None if ours.failure else ours.text) == attempt(model.tokenizer, source, inputs)
