"""What the overview and the chat page state, against transformers on real models."""

import re
from datetime import datetime

import pytest
import transformers

import tokdocs
from tests.corpus_lists import NOT_IN_TRANSFORMERS, NOT_RUNNABLE, WITHOUT_CHAT
from tests.site.tiny_tokenizers import byte_level
from tests.support import SHARED, sample, write_files
from tokdocs.run.runner import Runner
from tokdocs.run.special_text import markers
from tokdocs.site.runs import run_model

pytestmark = pytest.mark.filterwarnings("ignore::FutureWarning")

CORPUS = SHARED / "corpus"
FOLDERS = sorted([*CORPUS.glob("models/*"), *CORPUS.glob("wild/*")])
TEMPLATES = sorted(CORPUS.glob("templates/*"))
CLOCK = re.compile(r"""strftime_now\((["'])(.*?)\1\)""")
WITHOUT_IDS = NOT_IN_TRANSFORMERS | NOT_RUNNABLE
# The IDs follow SentencePiece or tokenizer.json, and the page says so.
OTHER_RUNTIME = {"yi", "yue", "smarttrans-evm"}


def loaded(folder):
    """The model, its run, and transformers' tokenizer if that loads the folder."""
    model = sample(folder.name) if folder in FOLDERS else tokdocs.load(folder)
    if folder.name in NOT_IN_TRANSFORMERS:
        return model, run_model(model), None
    oracle = transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
    return model, run_model(model), oracle


def assert_tokenizer_agrees(model, run, oracle):
    if model.name in OTHER_RUNTIME:
        assert run.differences
        return
    bare, whole = oracle.encode("Hello", add_special_tokens=False), oracle.encode("Hello")
    before, after = ([token.id for token in side] for side in run.wrapping)
    assert [*before, *bare, *after] == whole
    for role in ("bos", "eos", "pad"):
        holder = model.tokenizer.roles.get(role)
        assert (holder and holder.id) == getattr(oracle, f"{role}_token_id"), role
    engine = Runner(model.tokenizer)
    texts = [token.text for token in markers(model) if engine.can_encode(token.text)]
    when_split = run.forgeable.when_split
    vocab = oracle.get_vocab()
    for splits, found in ((False, run.forgeable.by_default), (True, when_split)):
        options = {"add_special_tokens": False} | ({"split_special_tokens": True} if splits else {})
        assert found == {t for t in texts if vocab.get(t) in oracle.encode(t, **options)}, splits


def assert_chat_agrees(model, run, oracle, *, has_ids):
    def rendered(inputs, tokenize=False, **more):
        inputs = dict(inputs)
        name = inputs.pop("chat_template", "tool_use" if inputs.get("tools") else "default")
        templates = model.tokenizer.templates
        source = templates.get(name, templates.get("default")).source
        source = CLOCK.sub(lambda call: repr(datetime(2025, 1, 1).strftime(call[2])), source)
        roles = {f"{role}_token": c.text for role, c in model.tokenizer.roles.items() if c.text}
        return oracle.apply_chat_template(
            inputs.pop("messages"),
            chat_template=source,
            tokenize=tokenize,
            **(inputs | more | ({} if has_ids else roles)),
        )

    chat = run.chat
    for prompt in [*chat.samples.values(), *(prompt for _, prompt in chat.settings)]:
        assert prompt.text == rendered(prompt.inputs)
        if has_ids and model.name not in OTHER_RUNTIME:
            assert prompt.encoding.ids == rendered(prompt.inputs, True)["input_ids"]
    if not (whole := chat.samples.get("conversation")):
        return
    # The model starts its last reply where transformers' prompt for it ends.
    asked = rendered({"messages": whole.inputs["messages"][:-1], "add_generation_prompt": True})
    assert len(whole.spans) == 2
    if whole.text.startswith(asked):
        assert whole.spans[-1].start == len(asked)
    masked = rendered(whole.inputs, True, return_assistant_tokens_mask=True)
    kept = [n for n, on in zip(masked["input_ids"], masked["assistant_masks"], strict=True) if on]
    assert bool(kept) == (chat.guide.features["mask"].verdict == "yes")
    if kept:
        assert oracle.decode(kept) == "".join(whole.text[a:b] for a, b in chat.mask.spans)


@pytest.fixture(scope="module")
def stand_in(tmp_path_factory):
    """A tokenizer of bytes, to render the templates of folders that have no vocabulary."""
    folder = write_files(tmp_path_factory.mktemp("bytes"), {"tokenizer.json": byte_level()})
    return transformers.PreTrainedTokenizerFast(tokenizer_file=str(folder / "tokenizer.json"))


@pytest.mark.parametrize(
    "folder",
    [f for f in FOLDERS if f.name not in WITHOUT_CHAT & WITHOUT_IDS],
    ids=lambda path: path.name,
)
def test_corpus(folder, stand_in):
    model, run, oracle = loaded(folder)
    has_ids = folder.name not in WITHOUT_IDS
    if has_ids:
        assert_tokenizer_agrees(model, run, oracle)
    if folder.name not in WITHOUT_CHAT:
        assert_chat_agrees(model, run, oracle if has_ids else stand_in, has_ids=has_ids)


@pytest.mark.parametrize("template", TEMPLATES, ids=lambda path: path.stem)
def test_released_templates(template, tmp_path):
    files = {
        "tokenizer.json": byte_level(added=["<s>", "</s>"]),
        "tokenizer_config.json": {"bos_token": "<s>", "eos_token": "</s>"},
        "chat_template.jinja": template.read_bytes(),
    }
    assert_chat_agrees(*loaded(write_files(tmp_path, files)), has_ids=True)


def test_a_class_in_python_splits_plain_added_tokens_too(tmp_path):
    tokenizer = transformers.ByT5Tokenizer(extra_ids=0)
    tokenizer.add_tokens(["<tool_call>"])
    tokenizer.save_pretrained(tmp_path)
    model, run, oracle = loaded(tmp_path)
    assert "<tool_call>" in run.forgeable.by_default - run.forgeable.when_split
    assert_tokenizer_agrees(model, run, oracle)
