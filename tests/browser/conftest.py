import importlib.util
import shutil
from contextlib import ExitStack, contextmanager
from functools import cache

import pytest
from mkdocs.config.defaults import MkDocsConfig

from tests.browser.driver import chromium, served
from tests.browser.related import chat_model, related_models
from tests.site.building import MATERIAL, build, command, project
from tests.site.tiny_tokenizers import byte_level
from tests.support import AWKWARD, IN_CI, SPECS, decoder, run, write_files
from tokdocs.model.vocabulary import BYTE_ALPHABET, spell_bytes
from tokdocs.site.render import ASSETS, Renderer

WORDS = [" hello", " world", "…", "🔥", " Hello"]
ADDED = ["<｜end▁of▁sentence｜>", "<|im_start|>", "<|im_end|>", "<tool_call>", *AWKWARD]
ADDED += ["<=>", "\u2800"]
ADDED += [f"<|{n / 50:.2f}|>" for n in range(1501)]
INSTANT = MATERIAL | {"features": ["navigation.instant"]}
CLIPBOARD = ["clipboard-read", "clipboard-write"]
TEMPLATE = "{% for m in messages %}<|im_start|>{{ m.content }}<|im_end|>{% endfor %}"


def model_files():
    """A byte-level model with awkward tokens, and a series that runs over two pages.

    It cannot be run, so a second model can.
    """
    entries = [*BYTE_ALPHABET, *(spell_bytes(word.encode()) for word in WORDS)]
    config = {"added_tokens_decoder": decoder(ADDED, len(entries)), "chat_template": TEMPLATE}
    return {
        "specs/odd/vocab.json": {text: number for number, text in enumerate(entries)},
        "specs/odd/tokenizer_config.json": config,
        "specs/odd/tokdocs.yml": {"parent": "vision-ocr"},
        "specs/runs/tokenizer.json": byte_level(["😀"]),
    }


@pytest.fixture(scope="session")
def browser():
    if not IN_CI and not (shutil.which("chromium") and importlib.util.find_spec("playwright")):
        pytest.skip("needs Playwright, and chromium on PATH")
    with chromium() as found:
        yield found


@pytest.fixture(scope="session")
def new_site(browser, tmp_path_factory):
    """Builds a project, with the arguments of `project`, and serves it until the tests end."""

    def start(files, options=None, *, folder=None, builder=build, **config):
        folder = folder or tmp_path_factory.mktemp("site")
        address = servers.enter_context(served(folder / "site"))
        MkDocsConfig.plugins.plugin_cache.clear()  # MkDocs keeps instances for `serve`
        builder(project(folder, files, options, site_url=address, **config))
        return address

    with ExitStack() as servers:
        yield start


def spec_files(pattern="*"):
    files = (file for file in SPECS.glob(f"{pattern}/**/*") if file.is_file())
    return {f"specs/{file.relative_to(SPECS)}": file.read_bytes() for file in files}


@pytest.fixture(scope="session")
def site(new_site):
    """The address of a Material site with instant navigation."""
    palette = [
        {"media": f"(prefers-color-scheme: {preference})", "scheme": scheme}
        for preference, scheme in (("light", "default"), ("dark", "slate"))
    ]
    return new_site(spec_files() | model_files(), theme=INSTANT | {"palette": palette})


@pytest.fixture(scope="session")
def related(new_site):
    """The address of a site of related models, with the built-in families."""
    return new_site(related_models(), {"families": True})


@pytest.fixture(scope="session")
def one_model(new_site):
    """A site whose only model is named after a built-in family."""
    return new_site(chat_model("qwen2-5-mine", []), {"families": True})


@pytest.fixture(scope="session")
def other_build(new_site):
    """Gives a site of two models that was exported for this builder, or has no directory URLs."""
    files = spec_files("turkish-chat") | chat_model("my-model-7b", [])

    @cache
    def address(builder):
        if builder == "no directory URLs":
            return new_site(files, use_directory_urls=False)
        pytest.importorskip(builder)

        def export_and_build(folder):
            assert run("export", folder / "docs", "-f", folder / "mkdocs.yml").exit_code == 0
            assert command(folder, builder, "build").returncode == 0

        return new_site(files, builder=export_and_build, plugins=["search"])

    return address


@pytest.fixture(scope="session")
def assets_folder(tmp_path_factory):
    assets = Renderer(None, directory_urls=True).assets | {f"{ASSETS}/index.html": ""}
    return write_files(tmp_path_factory.mktemp("assets"), assets) / ASSETS


@pytest.fixture(scope="session")
def assets_page(browser, assets_folder):
    """An empty page beside the scripts. Other tabs share its context, and so its process."""
    with served(assets_folder) as address, browser.new_context(permissions=CLIPBOARD) as context:
        (page := context.new_page()).goto(address)
        yield page


@contextmanager
def watched_tabs(browser, shared_context):
    """Opens tabs. A console error, a dialog or a request off this machine fails the test."""
    faults = []

    def note_failed(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:")):
            faults.append(request.url)

    def open_tab(viewport=None, **options):
        context = shared_context
        if options:
            context = opened.enter_context(browser.new_context(permissions=CLIPBOARD, **options))
        tab = opened.enter_context(context.new_page())
        if viewport:
            tab.set_viewport_size(viewport)
        tab.set_default_timeout(15_000)
        tab.on("requestfailed", note_failed)  # this browser can reach nothing else
        tab.on("console", lambda message: message.type == "error" and faults.append(message.text))
        tab.on("pageerror", faults.append)
        tab.on("dialog", faults.append)
        return tab

    with ExitStack() as opened:
        yield open_tab
    assert faults == []


@pytest.fixture
def new_tab(browser, assets_page):
    with watched_tabs(browser, assets_page.context) as open_tab:
        yield open_tab


@pytest.fixture(scope="module")
def lasting_tab(browser, assets_page):
    """Gives a tab on an address, which the module's tests share. They must leave it there."""
    with watched_tabs(browser, assets_page.context) as open_tab:

        @cache
        def tab_on(address):
            (tab := open_tab()).goto(address)
            return tab

        yield tab_on


@pytest.fixture
def tab(new_tab):
    return new_tab()
