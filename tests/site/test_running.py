"""What the site shows by running the tokenizers, and what that costs."""

import json
from unittest.mock import patch

import jsonschema
import pytest
import tokenizers

from tests.site.building import broken_links, build, cells, page, project, row_of, token_text
from tests.site.tiny_tokenizers import byte_level, pieces, replacing, wordpiece
from tests.support import AWKWARD, commit_all, contents, decoder, run, write_files
from tokdocs.base import limits
from tokdocs.project.site_config import find_settings
from tokdocs.run.characters import common_emoji, common_marks
from tokdocs.run.engine import sandbox
from tokdocs.run.samples import sentences
from tokdocs.site import Builder, compare_pages
from tokdocs.site.markup import anchor
from tokdocs.site.runs import run_model

TEMPLATE = "{% for m in messages %}<|turn|>{{ m.content }}{% endfor %}"
BYTES = byte_level(["😀"], ["🔥", "<|turn|>"])
MARKUP = "</small><img src=x>{{ 7 * 7 }}\u200b&amp;"
MODELS = {
    "specs/bytes/tokenizer.json": BYTES,
    "specs/bytes/tokenizer_config.json": {"chat_template": TEMPLATE},
    "specs/twin/tokenizer.json": BYTES,
    "specs/twin/tokenizer_config.json": {"clean_up_tokenization_spaces": True},
    "specs/pieces/tokenizer.json": pieces(normalizer=replacing("§", MARKUP)),
    "specs/words/tokenizer.json": wordpiece(["!", "δ", "##s"]),
    "specs/listed/tokenizer_config.json": {"added_tokens_decoder": decoder(["<s>", "🎉"])},
}
SETS = {"compare": {"Pair": ["pieces", "listed"]}}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build(project(tmp_path_factory.mktemp("running"), MODELS, SETS))


def listed_under(soup, outcome):
    """Each character's name and small print."""
    return {
        token_text(item.code): " ".join(item.get_text().removeprefix(item.code.text).split())
        for item in soup.select(f"#written-{outcome} li")
    }


def text_of(tag):
    return " ".join(tag.get_text().split())


def test_the_vocabulary_is_apart_from_added_tokens(site):
    soup = page(site, "models/bytes/emoji")
    assert listed_under(soup, "one") == {"😀": "grinning face ID 258"}
    assert listed_under(soup, "added") == {"🔥": "fire ID 259"}
    assert listed_under(soup, "several")["😁"] == "beaming face with smiling eyes IDs 257 129"
    assert len(soup.select(".td-glyphs li")) == len(common_emoji())
    assert [row["id"] for row in soup.select("tr[data-row]")] == [anchor("🔥")]
    tokens = json.loads((site / "models/bytes/tokens.json").read_bytes())["tokens"]
    assert [token["text"] for token in tokens] == ["🔥", "<|turn|>"]


def test_a_model_without_added_characters_has_both_pages(site):
    marks = page(site, "models/words/punctuation")
    assert listed_under(marks, "changed")["Δ"].endswith("becomes δ (U+03B4) ID 2")
    assert marks.select_one('a[href$="vocabulary/?model=words&kind=punctuation"]')
    assert len(listed_under(page(site, "models/words/emoji"), "unknown")) == len(common_emoji())
    found = listed_under(page(site, "models/pieces/punctuation"), "one")
    assert found["!"] == "exclamation mark ID 3 with space; bare entry 2"


def test_changed_text_stays_text(site):
    for path in ("models/pieces/punctuation", "compare/punctuation"):
        soup = page(site, path)
        assert MARKUP in map(token_text, soup.select(".td-t"))
        assert not soup.select(".td img")


def test_counts_tell_added_tokens_from_the_base_vocabulary(site):
    index = page(site, "models")
    assert row_of(index, "bytes")[-3:-1] == ["0", "1"]
    assert row_of(index, "listed")[-3:-1] == ["?", "1"]
    emoji = text_of(page(site, "models/words").select_one("td-index .td-emoji"))
    assert emoji.endswith(f"None of {len(common_emoji()):,} emoji is a single token")
    assert not (site / "models/listed/punctuation").exists()


def test_the_overview_says_what_is_followed_or_why_not(site):
    twin, listed = (page(site, f"models/{name}") for name in ("twin", "listed"))
    assert "The IDs follow tokenizer.json." in text_of(twin)
    assert "clean_up_tokenization_spaces is on" in text_of(twin)
    assert "clean_up" not in text_of(page(site, "models/bytes"))
    assert "cannot be run: the base vocabulary is not among the files. Add" in text_of(listed)
    assert twin.select('a[href$="vectors.json"]') and not listed.select('a[href$="vectors.json"]')
    assert not (site / "models/listed/vectors.json").exists()


def test_vectors(site):
    found = json.loads((site / "models/bytes/vectors.json").read_bytes())
    schema = json.loads((site / "assets/tokdocs/schemas/vectors.schema.json").read_bytes())
    jsonschema.validate(found, schema)
    owner = tokenizers.Tokenizer.from_str(json.dumps(BYTES))
    assert found["chats"] and all("<|turn|>" in chat["text"] for chat in found["chats"])
    assert {"", "<|turn|>Hello<|turn|>world"} < {each["text"] for each in found["texts"]}
    for each in (*found["texts"], *found["chats"]):
        assert each["ids"] == owner.encode(each["text"]).ids
    assert json.loads((site / "models/twin/vectors.json").read_bytes())["chats"] == []


def compared(soup, text):
    """The heading that a character is under, and what selecting it shows."""
    item = next(item for item in soup.select(".td-glyphs li") if token_text(item.code) == text)
    return [text_of(item.find_parent("details").b), *map(text_of, item("small"))]


def test_characters_by_model(site):
    soup = page(site, "compare/emoji")
    assert compared(soup, "😀") == [
        "One token in bytes, twin",
        *("bytes, twin: ID 258", "pieces: 4 bytes", "words: lost as unknown"),
    ]
    assert compared(soup, "🔥")[1] == "bytes, twin: added token, ID 259"
    assert text_of(soup.select_one(".td-only dd")) == "🎉 1001"
    assert "Left out: 1 model" in text_of(soup)
    assert sorted(map(token_text, soup.select(".td-glyphs li > code"))) == sorted(common_emoji())
    assert (
        compared(page(site, "compare/sets/pair/punctuation"), "!")[1] == "pieces: ID 3 with space"
    )


def test_tokens_per_sentence(site):
    soup = page(site, "compare")
    rows = {row[0]: row[1:] for row in map(cells, soup.select(".td-costs tr"))}
    assert list(rows) == ["Model", "bytes", "pieces", "twin", "words"]
    assert rows["bytes"] == [str(len(text.encode())) for text in sentences().values()]
    assert all(cell.startswith("lossy") for cell in rows["words"])
    assert [pre.text for pre in soup.select(".td-sentences pre")] == list(sentences().values())
    assert "model-written" in soup.text


def test_many_tokenizers_are_listed_by_outcome(tmp_path):
    with patch.object(compare_pages, "MOST_COLUMNS", 2):
        soup = page(build(project(tmp_path, MODELS)), "compare/punctuation")
    assert len(soup.select(".td-glyphs li")) == len(common_marks())
    assert compared(soup, "…") == [
        "One token in 1 of 4 models",
        *("One token: pieces", "In bytes: bytes, twin", "Lost as unknown: words"),
    ]


def test_links_with_a_prefix_and_without_directory_urls(tmp_path):
    folder = project(tmp_path, MODELS, SETS | {"prefix": "ref"}, use_directory_urls=False)
    site = build(folder)
    assert (site / "ref/models/words/vectors.json").is_file()
    assert broken_links(site) == []


def test_export_builds_the_same_lists(site, tmp_path):
    assert (
        run("export", tmp_path / "docs", "-f", project(tmp_path, MODELS) / "mkdocs.yml").exit_code
        == 0
    )
    exported = build(project(tmp_path, {}, plugins=[]))
    for path, outcome in (("bytes/emoji", "several"), ("pieces/punctuation", "changed")):
        ours, theirs = (listed_under(page(s, f"models/{path}"), outcome) for s in (site, exported))
        assert ours and ours == theirs
    name = "models/bytes/vectors.json"
    assert (exported / name).read_bytes() == (site / name).read_bytes()


@pytest.mark.parametrize("text", [text for text in AWKWARD if text], ids=ascii)
def test_awkward_tokens_in_vectors(load_files, text):
    config = {"added_tokens_decoder": decoder([text], 256), "eos_token": text}
    ran = run_model(load_files({"tokenizer.json": byte_level(), "tokenizer_config.json": config}))
    if text == "\ud800":  # which no engine can hold
        assert ran.failure
    else:
        found = {v["text"]: v["ids"] for v in json.loads(ran.vectors)["texts"]}
        assert found[f"{text}Hello{text}world"] == [256, *b"Hello", 256, *b"world"]


def settings_of(folder):
    return find_settings(folder / "mkdocs.yml")


@pytest.fixture
def jobs(monkeypatch):
    """Each job that the engine's process is given, with its answer."""
    sandbox.close()
    done, ask = [], sandbox.ask

    def recorded(job, *limits):
        done.append((job, ask(job, *limits)))
        return done[-1][1]

    monkeypatch.setattr(sandbox, "ask", recorded)
    return done


def test_builds_repeat_and_share_results_and_keep_vocabularies_packed(site, tmp_path, jobs):
    builder, settings = Builder(), settings_of(project(tmp_path, MODELS, SETS))
    views = (again := builder.build(settings)).views
    for own in again.pages:
        assert own.html in (site / own.path / "index.html").read_bytes().decode()
    assert again.files.items() <= contents(site).items()
    assert sum("charsmap" in job for job, _ in jobs) == 3
    assert views["bytes"].run.files == views["twin"].run.files
    assert views["words"].model.tokenizer.vocabulary._entries is None
    jobs.clear()
    builder.build(settings)
    write_files(tmp_path, {"specs/words/tokdocs.yml": "description: New."})
    assert builder.build(settings).views["words"].run.vectors == views["words"].run.vectors
    assert not any("😀" in job.get("texts", ()) for job, _ in jobs)  # only the checks ran again
    write_files(tmp_path, {"specs/words/tokenizer.json": wordpiece(["😀"])})
    assert builder.build(settings).views["words"].run.characters["emoji"].counts["one"] == 1


def test_a_base_with_the_same_tokenizer_costs_no_engine(tmp_path, own_git, jobs, monkeypatch):
    monkeypatch.chdir(project(tmp_path, {"specs/m/tokenizer.json": BYTES}))
    Builder().build(settings_of(tmp_path))
    keys = {job["key"] for job, _ in jobs}
    commit_all(project(tmp_path, {}, {"base_ref": "HEAD"}))
    write_files(tmp_path, {"specs/m/tokdocs.yml": "title: New"})
    Builder().build(settings_of(tmp_path))
    assert {job["key"] for job, _ in jobs} == keys


def test_a_hang_costs_its_limit_once(tmp_path, jobs, monkeypatch):
    monkeypatch.setattr(limits, "CPU_SECONDS", 1)
    endless = {"type": "Sequence", "normalizers": [replacing("!", "!!")] * 60}
    files = {f"specs/{name}/tokenizer.json": byte_level(normalizer=endless) for name in "ab"}
    files["specs/c/tokenizer.json"] = BYTES
    builder, settings = Builder(), settings_of(project(tmp_path, files))
    builder.build(settings)
    write_files(tmp_path, {f"specs/{name}/tokdocs.yml": "title: New" for name in "ab"})
    views = builder.build(settings).views
    assert [answer for _, answer in jobs].count(None) == 1
    assert all("stopped at the limit" in views[name].run.failure for name in "ab")
    assert views["c"].run.failure is None


def test_a_broken_tokenizer_does_not_fail_a_strict_build(tmp_path):
    broken = [
        {"normalizer": {"type": "Unheard"}},
        {"pre_tokenizer": {"type": "Split", "pattern": {"Regex": "("}, "behavior": "Isolated"}},
        {"decoder": [1]},
        {"model": BYTES["model"] | {"merges": [["no", "such"]]}},
        {"model": BYTES["model"] | {"end_of_word_suffix": 7}},
    ]
    files = {f"specs/m{n}/tokenizer.json": BYTES | steps for n, steps in enumerate(broken)}
    site = build(project(tmp_path, files))
    for n in range(len(broken)):
        assert "The tokenizer cannot be run:" in text_of(page(site, f"models/m{n}"))
