import re
from textwrap import dedent

import pytest
import yaml
from bs4 import BeautifulSoup

from tests.formats.samples import gguf, gguf_keys
from tests.hosting.programs import succeed_in
from tests.support import ROOT, contents, git, numbered, run, write_files
from tokdocs.hosting.scaffold import REQUIREMENTS
from tokdocs.project import load_project
from tokdocs.project.site_config import find_settings

TOKENS = numbered(["<|im_start|>", "<|im_end|>"])


@pytest.fixture(autouse=True)
def installed_from_a_folder(monkeypatch):
    monkeypatch.setattr("tokdocs.hosting.scaffold.own_requirement", lambda: None)


def init(folder):
    result = run("init", folder)
    assert result.exit_code == 0, result.output
    return result.stdout


def build(folder):
    succeed_in(folder, "mkdocs", "build", "--strict")
    return folder / "site"


def models(folder):
    return list(load_project(find_settings(folder / "mkdocs.yml")).models)


def texts(folder):
    return {name: data.decode() for name, data in contents(folder).items()}


def test_an_empty_folder_becomes_a_site_that_builds(tmp_path):
    folder = tmp_path / "new" / 'my: "site" #1'
    said = init(folder)
    written = texts(folder)
    assert set(re.findall(r"^wrote +.+#1/(.+)", said, re.MULTILINE)) == set(written)
    assert not any(str(path) in text for text in written.values() for path in (tmp_path, ROOT))
    assert run("check", "-f", folder / "mkdocs.yml", "--fail-on", "note").exit_code == 0

    site = build(folder)
    for path in ("index.html", "models/example/control/index.html"):
        page = BeautifulSoup((site / path).read_text(), "html.parser")
        loaded = [tag.get("src") or tag["href"] for tag in page.select("[src], link[href]")]
        assert loaded and not [address for address in loaded if "//" in address]
        schemes = {tag["data-md-color-scheme"] for tag in page.select("input[name=__palette]")}
        assert schemes == {"default", "slate"}
        assert not page.select("[data-md-component=source]")  # which would call GitHub's API
        assert 'my: "site" #1 tokens' in page.title.text


def test_a_model_repository_documents_itself(tmp_path):
    files = {
        "added_tokens.json": TOKENS,
        "config.json": {"model_type": "llama"},
        "model.safetensors.index.json": {"weight_map": {}},
        "training.yml": "epochs: 3\n",
        "README.md": "# Model\n",
    }
    folder = write_files(tmp_path / "my-model", files)
    init(folder)
    assert "specs_dir: .\n" in (folder / "mkdocs.yml").read_text()
    assert not (folder / "specs").exists()
    assert (build(folder) / "models/my-model/index.html").is_file()
    assert models(folder) == ["my-model"]  # and not the tokens.json just built


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"specs/mine/added_tokens.json": TOKENS}, ["mine"]),
        ({"tokenizer/added_tokens.json": TOKENS, "compose.yml": "a: 1"}, ["tokenizer"]),
        ({"mine.json": TOKENS, "package.json": {"name": "x"}}, ["mine"]),
        ({"q/model.gguf": gguf(gguf_keys()), "models/a/added_tokens.json": TOKENS}, ["a", "q"]),
        ({"tests/data/tokenizer.json": "{", "web/i18n/vocab.txt": "a\nb"}, ["example"]),
        ({"train_args.json": {"eos_token": "</s>"}, "data/vocab.json": {"a": 0}}, ["example"]),
        ({"run/added_tokens.json": TOKENS, ".gitignore": "run/\n"}, ["example"]),
    ],
)
def test_models_that_are_there_take_the_examples_place(remote, files, expected):
    init(write_files(remote.clone, files))
    assert models(remote.clone) == expected


@pytest.mark.parametrize("config", [{}, {"mkdocs.yml": "site_name: Ours\n", "docs/a.md": "# A"}])
def test_a_model_beside_the_site_keeps_its_yaml(tmp_path, config):
    files = {
        "m/added_tokens.json": TOKENS,
        "m/special_tokens_map.json": {"eos_token": "<|unreleased|>"},
        "m/tokdocs.yml": "exclude: [special_tokens_map.json]",
        "lone.json": TOKENS,
        "lone.yml": "title: Titled",
    }
    said = init(write_files(tmp_path, files | config))
    with (tmp_path / "mkdocs.yml").open("a") as file:
        file.write(dedent("".join(re.findall(r"^    .*\n", said, re.MULTILINE))))
    published = contents(build(tmp_path))
    assert b"im_end" in published["models/m/tokens.json"]
    assert b"Titled" in published["models/lone/tokens.json"]
    assert not any(b"unreleased" in data for data in published.values())
    assert "wrote" not in init(tmp_path)


@pytest.mark.parametrize(
    "more", [{}, {"added_tokens.json": TOKENS}, {"token-docs/a.md": "unannounced"}]
)
def test_a_docs_folder_in_use_is_not_published(tmp_path, more):
    files = {"roadmap.md": "# Unannounced", "sample/added_tokens.json": {"<|unannounced|>": 7}}
    write_files(tmp_path / "docs", files)
    init(write_files(tmp_path, more))
    published = contents(build(tmp_path))
    assert b"Special tokens" in published["index.html"]
    assert not any(b"nannounced" in data for data in published.values())
    assert texts(tmp_path / "docs").keys() == files.keys()
    assert models(tmp_path) == [tmp_path.name if "added_tokens.json" in more else "example"]


def test_the_chosen_sources_are_told_and_so_is_a_specs_folder_beside_them(tmp_path):
    assert "documents one.json. To change" in init(write_files(tmp_path, {"one.json": TOKENS}))
    write_files(tmp_path, {"specs/new/added_tokens.json": TOKENS})
    assert "Passed over specs: it is not among `sources`" in run("check").stderr


def test_namesakes_have_one_name_from_any_working_folder(remote, monkeypatch):
    files = {f"{kind}/m/added_tokens.json": TOKENS for kind in ("models", "tokenizers")}
    init(write_files(remote.clone, files))
    remote.push({})
    for place in (remote.clone, remote.clone / "models", remote.clone.parent):
        monkeypatch.chdir(place)
        assert models(remote.clone) == ["models/m", "tokenizers/m"]
        compared = run(
            "diff", "--base", "HEAD", "--fail-on", "any", "-f", remote.clone / "mkdocs.yml"
        )
        assert compared.exit_code == 0, compared.output


def test_nothing_is_overwritten(tmp_path):
    init(tmp_path)
    edited = {name: f"{text}\n# mine\n" for name, text in texts(tmp_path).items()}
    said = init(write_files(tmp_path, edited))
    assert texts(tmp_path) == edited
    assert "skipped  mkdocs.yml" in said and f"skipped  {REQUIREMENTS}" in said
    assert "wrote" not in said and "Merge" not in said


def test_a_link_is_not_written_through(tmp_path):
    (tmp_path / ".gitignore").symlink_to(tmp_path / "elsewhere")
    said = init(tmp_path)
    assert "skipped  .gitignore" in said and "Add /site/ to .gitignore" in said
    assert not (tmp_path / "elsewhere").exists()


def test_a_readme_stays_the_home_page(tmp_path):
    init(write_files(tmp_path, {"docs/README.md": "# Welcome\n"}))
    assert "Welcome" in (build(tmp_path) / "index.html").read_text()


@pytest.mark.parametrize(
    ("files", "model"), [({}, "example"), ({"added_tokens.json": TOKENS}, "ours")]
)
def test_an_existing_site_is_told_what_to_add(tmp_path, files, model):
    config = "site_name: Ours\ntheme: {name: material}\n"
    folder = write_files(tmp_path / "ours", {"mkdocs.yaml": config, "docs/a.md": "# A", **files})
    said = init(folder)
    assert (folder / "mkdocs.yaml").read_text() == config
    assert not (folder / "mkdocs.yml").exists() and not (folder / "docs/index.md").exists()
    assert '"mkdocs.yaml"' in (folder / ".github/workflows/tokdocs-pages.yml").read_text()

    advised = dedent("".join(re.findall(r"^    .*\n", said, re.MULTILINE)))
    write_files(folder, {"mkdocs.yaml": config + advised})
    assert (build(folder) / "models" / model / "index.html").is_file()
    assert "Merge" not in init(folder)


def test_an_unknown_origin_is_left_to_fill_in(tmp_path):
    assert f"say in {REQUIREMENTS} where to get tokdocs" in init(tmp_path)
    lines = (tmp_path / REQUIREMENTS).read_text().splitlines()
    assert all(line.startswith("#") for line in lines) and "FILL IN" in "".join(lines)


def test_a_known_origin_is_written_down(tmp_path, monkeypatch):
    line = "tokdocs @ git+https://example.org/tokdocs@abc123"
    monkeypatch.setattr("tokdocs.hosting.scaffold.own_requirement", lambda: line)
    assert "where to get tokdocs" not in init(tmp_path)
    lines = (tmp_path / REQUIREMENTS).read_text().splitlines()
    assert [text for text in lines if not text.startswith("#")] == [line]


def test_the_workflows_fit_the_repository_around_the_site(remote):
    git(remote.clone, "update-ref", "refs/remotes/origin/trunk", "HEAD")
    git(remote.clone, "symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/trunk")
    assert "Move what web/.github holds to .github" in init("web")
    assert not (remote.clone / ".github").exists()
    pages = yaml.safe_load((remote.clone / "web/.github/workflows/tokdocs-pages.yml").read_text())
    assert pages["env"]["SITE_CONFIG"] == "web/mkdocs.yml"
    assert pages[True]["push"]["branches"] == ["trunk"]


def test_git_is_not_needed(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "wrote    mkdocs.yml" in init(tmp_path)


@pytest.mark.parametrize(
    ("files", "target", "message"),
    [
        ({"a": ""}, "a", "is a file"),
        ({"a": ""}, "a/b", "cannot be made"),
        ({"docs": ""}, ".", "docs: this folder cannot be made"),
        ({"mkdocs.yml": "a: ["}, ".", "mkdocs.yml"),
    ],
)
def test_what_stands_in_the_way_is_named_before_anything_is_written(
    tmp_path, files, target, message
):
    result = run("init", write_files(tmp_path, files) / target)
    assert result.exit_code == 2 and message in result.stderr
    assert texts(tmp_path) == files


def test_no_link_of_a_clone_is_followed(remote, tmp_path):
    private = write_files(tmp_path / "private", {"added_tokens.json": TOKENS, "a.md": "SECRET"})
    (remote.clone / "docs").mkdir()
    (remote.clone / "docs/index.md").symlink_to(private / "a.md")
    (remote.clone / "linked").symlink_to(private)
    init(remote.clone)
    assert models(remote.clone) == ["example"]
    assert not any(b"SECRET" in data for data in contents(build(remote.clone)).values())
