"""The overview's first answers, the chat page and the comparison of chat formats."""

import json
from string import ascii_letters

import pytest

import tokdocs
from tests.site.building import broken_links, build, page, project, row_of, text_of, under
from tests.site.tiny_tokenizers import byte_level
from tests.support import AWKWARD, decoder, needs_shared, run, sample, write_files
from tokdocs.families import load_family
from tokdocs.run.runner import Runner
from tokdocs.run.special_text import forgeable
from tokdocs.site import chat_format

TEMPLATE = (
    "<s>{% for m in messages %}<|s|>{{ m.role }}\n{{ m.content }}<|e|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|s|>assistant\n{{ '<think>' if thinking }}{% endif %}"
)
ADDED = ["<s>", "</s>", "<|s|>", "<|e|>", "<think>"]
BOS = {"SpecialToken": {"id": "<s>", "type_id": 0}}
TEXT = {"Sequence": {"id": "A", "type_id": 0}}
PROMPT = "<s><|s|>user\nWhat is the capital of France?<|e|>\n<|s|>assistant\n"


def chat_model():
    """It adds BOS, and its only stop ID is that of `</s>`, which ends no reply."""
    wrapper = {
        "type": "TemplateProcessing",
        "single": [BOS, TEXT],
        "pair": [BOS, TEXT],
        "special_tokens": {"<s>": {"id": "<s>", "ids": [256], "tokens": ["<s>"]}},
    }
    content = byte_level(added=ADDED, normalizer={"type": "NFC"}, post_processor=wrapper)
    for token in content["added_tokens"][:4]:
        token["special"] = True
    roles = {"bos_token": "<s>", "eos_token": "<|e|>", "pad_token": "<|e|>"}
    examples = {f"awkward {n}": {"text": f"\n{text}\n"} for n, text in enumerate(AWKWARD)}
    examples["greeting"] = {
        "messages": [{"role": "user", "content": "a"}, {"role": "assistant", "content": "a"}],
        "details": "It ends with `<|e|>`.",
    }
    del examples[f"awkward {AWKWARD.index(chr(0xD800))}"]  # YAML cannot hold it
    return {
        "tokenizer.json": content,
        "tokenizer_config.json": roles | {"padding_side": "left", "chat_template": TEMPLATE},
        "generation_config.json": {"eos_token_id": 257},
        "tokdocs.yml": json.dumps({"details": "## Use\nWith **care**.", "examples": examples}),
    }


def site_of(folder, **options):
    files = under("specs/chat", chat_model())
    qwen = decoder(["<|endoftext|>", "<|im_start|>", "<|im_end|>"], 151643)
    partial = qwen | decoder(["<tool_call>"], 7, special=False)
    files["specs/partial/tokenizer_config.json"] = {"added_tokens_decoder": partial}
    return build(project(folder, files, options))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return site_of(tmp_path_factory.mktemp("author"), families=True)


@pytest.fixture(scope="module")
def public_site(tmp_path_factory):
    return site_of(tmp_path_factory.mktemp("public"), author_advice=False)


def answers(site, name):
    rows = page(site, f"models/{name}").select(".td-answers > div")
    return {row.dt.text: " ".join(row.dd.get_text().split()) for row in rows}


def test_the_first_answers(site):
    found = answers(site, "chat")
    assert found["A reply ends with"].startswith("<|e|> 259")
    stops = "transformers </s> 257 runs on past a reply's end vLLM </s> 257 <|e|> 259 llama.cpp"
    assert found["Generation stops on"].startswith(stops)
    assert found["BOS and EOS"].startswith("encode gives <s> 256 the text and adds nothing after")
    assert "add_special_tokens=False" in found["BOS and EOS"]
    assert found["Padding"].startswith("<|e|> 259 on the left It is also EOS")
    assert (found["Tokenizer"], found["Normaliser"]) == ("Byte-level BPE", "Unicode NFC")
    assert found["Markers in a user's text"].endswith("a text can produce: <think>")


def test_what_the_files_cannot_tell_is_not_known(site):
    found = answers(site, "partial")
    assert "the size of the vocabulary, whether BOS or EOS is added" in found["Not known"]
    assert found.keys().isdisjoint(["BOS and EOS", "Padding", "Tokenizer"])
    assert page(site, "models/partial").text.count("cannot be run") == 1
    assert found["Generation stops on"].endswith("These are what the maker of Qwen2 stops on.")
    marked = found["Markers in a user's text"]
    assert marked.startswith("These are not special") and marked.endswith("<tool_call>")


def test_the_order_of_the_overview(site):
    overview = page(site, "models/chat")
    order = ["tokens", "facts", "chat", "about-use", "findings", "tokenizer", "files", "roles"]
    assert [heading["id"] for heading in overview.select(".td h2")] == order
    assert {code.text for code in overview.select("td-index .td-t")} == set(ADDED)


def test_without_a_template_the_overview_shows_the_familys_format(site):
    heading = page(site, "models/partial").find(id="chat")
    assert heading.text == "Its family's chat format"
    assert heading.find_next("pre").text.startswith("<|im_start|>system\n")


def test_without_ids_the_family_is_not_known(specs_site):
    found = answers(specs_site, "turkish-chat")
    assert "Family" not in found and "the family" in found["Not known"]


def test_new_tokens_are_marked_only_as_far_as_the_base_is_known(tmp_path):
    qwen = {"<|endoftext|>": 151643, "<|im_start|>": 151644, "<|im_end|>": 151645}
    words = {f"word{letter}": 151646 + at for at, letter in enumerate(ascii_letters)}
    dots = {text: token.id for text, token in load_family("dots3").tokens.items()}
    files = {
        "specs/tuned.json": qwen | words,
        "specs/child.json": qwen | words | {"<x>": 151700},
        "specs/child.yml": "parent: tuned",
        "specs/gaps.json": dots | {"<gap>": 151700, "<y>": 151800},
    }
    site = build(project(tmp_path, files))
    for name, new, label in (
        ("tuned", set(words), "Only the 52 that it adds to Qwen2"),
        ("child", {"<x>"}, "Only the 1 not known from tuned"),
        ("gaps", {"<y>"}, "Only the 1 not known from dots3"),
    ):
        index = page(site, f"models/{name}").select_one("td-index")
        assert {code.text for code in index.select("a[data-new] code")} == new
        assert text_of(index.label) == label


def test_the_family_is_linked_only_where_it_has_a_page(site, public_site):
    assert answers(site, "partial")["Family"].startswith("Shares 3 tokens with Qwen2")
    assert answers(public_site, "partial")["Family"] == answers(site, "partial")["Family"]
    links = 'dd a[href*="glossary/families/"]'
    assert page(site, "models/partial").select(links)
    assert not page(public_site, "models/partial").select(links)
    assert broken_links(public_site) == []


def test_advice_is_for_the_author(site, public_site):
    assert "Add tokenizer.json" in page(site, "models/partial").text
    public = page(public_site, "models/partial").text
    assert "vocabulary is not among the files." in public and "Add tokenizer" not in public


def test_a_prompt_is_exact(site):
    box = page(site, "models/chat/chat").select_one("#prompt ~ td-prompt")
    text, _, ids, _ = json.loads(box["data-prompt"])
    assert box.pre.get_text() == text == PROMPT
    assert box.pre.select("[data-sign]")[-1]["data-sign"] == "↵"
    assert (ids[:2], len(ids)) == ([256, 258], len(PROMPT) - len("<s><|s|><|e|><|s|>") + 4)


def test_awkward_examples_stay_text(site):
    boxes = page(site, "models/chat/examples").select("td-prompt")[:-1]
    texts = [f"\n{text}\n" for text in AWKWARD if text != "\ud800"]
    assert [json.loads(box["data-prompt"])[0] for box in boxes] == texts
    assert [box.pre.get_text() for box in boxes] == [t.replace("\0", "\ufffd") for t in texts]


def test_the_chat_page(site):
    chat = page(site, "models/chat/chat")
    assert row_of(chat, "System message")[1] == "Yes"
    assert row_of(chat, "Tool calls")[1] == "No"
    assert row_of(chat, "Switches")[1:] == ["1", "thinking"]
    own = chat.select("td-prompt")[-1]
    assert [part.text for part in own.pre.select(".td-shaded")] == ["a<|e|>"]
    assert chat.select_one(".td-details a").text == "<|e|>"


def test_formats_side_by_side(site, public_site):
    compared = page(site, "compare/chat")
    own, inherited, *families = compared.select(".td-formats section")
    assert own.pre.get_text().startswith("<s><|s|>system\n")
    assert families and all("built-in" in section.h3.text for section in families)
    assert all("And of Japan?" in section.pre.get_text() for section in families)
    assert "The files have no template. This is the format of Qwen2" in text_of(inherited)
    assert len(page(public_site, "compare/chat").select(".td-formats section")) == 2


def test_only_the_site_tries_the_template_at_length(tmp_path, monkeypatch):
    monkeypatch.setattr(chat_format, "read_guide", lambda *_: pytest.fail("a guide was read"))
    files = {"tokenizer.json": chat_model()["tokenizer.json"], "chat_template.jinja": TEMPLATE}
    folder = str(write_files(tmp_path, files | {"generation_config.json": {"eos_token_id": 257}}))
    assert tokdocs.check(tokdocs.load(folder)).findings
    assert run("encode", folder, "a").exit_code == run("diff", folder, folder).exit_code == 0


@needs_shared
def test_a_users_text_can_produce_qwens_tool_call():
    model = sample("qwen2-5")
    found = forgeable(model, Runner(model.tokenizer)).when_split
    assert "<tool_call>" in found and "<|im_start|>" not in found


def test_a_runtime_that_also_takes_the_tokenizers_eos_is_not_known_without_it(load_files):
    files = {"added_tokens.json": {"<|x|>": 5}, "generation_config.json": {"eos_token_id": 5}}
    found = {
        runtime.name: runtime.is_complete
        for runtime in load_files(files).tokenizer.stops.by_runtime
    }
    assert found == {"transformers": True, "vLLM": False}


def test_a_short_token_fits_the_column_among_many_shorter_ones(tmp_path):
    codes = ["en", "de", "fr", "es", "ru", "zh", "ja", "ko", "pt", "tr", "pl", "nl", "ar", "sv"]
    texts = [f"<|{name}|>" for name in ("transcribe", *codes)]
    files = {"specs/m/tokenizer_config.json": {"added_tokens_decoder": decoder(texts)}}
    table = page(build(project(tmp_path, files)), "models/m/task").select_one("td-table")
    assert table["style"] == "--td-longest:14"


def test_an_overridden_block_has_its_templates_variables_and_macros(tmp_path):
    blocks = {
        "chat": ("notes", "{{ answers.markers }}"),
        "category": ("summary", "{{ character_summary.name }}"),
        "compare_category": ("spellings", "{{ spellings|length }} {{ outcome_table.name }}"),
    }
    files = {
        f"own/{name}.html": f'{{% extends "base/{name}.html" %}}'
        f"{{% block {block} %}}<p id=own>{body}</p>{{% endblock %}}"
        for name, (block, body) in blocks.items()
    }
    files |= {f"specs/{m}/{name}": data for m in "ab" for name, data in chat_model().items()}
    site = build(project(tmp_path, files, {"templates_dir": "own"}))
    assert page(site, "models/a/chat").find(id="own").text.isdigit()
    assert page(site, "models/a/emoji").find(id="own").text == "character_summary"
    assert page(site, "compare/control").find(id="own").text.endswith(" outcome_table")
