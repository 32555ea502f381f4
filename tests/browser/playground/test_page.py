"""The playground, as a reader uses it."""

import json
import re
from urllib.parse import quote

import pytest

import tokdocs
from tests.browser.libraries import needs_libraries
from tests.support import AWKWARD

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = needs_libraries

TEXT = "<|im_start|>user hello 中\n world"
LLAMA = (
    "<|begin_of_text|><|start_header_id|>system<|end_header_id|>\n\nBe brief.<|eot_id|>"
    "<|start_header_id|>user<|end_header_id|>\n\nHi<|eot_id|>"
    "<|start_header_id|>assistant<|end_header_id|>\n\n"
)


@pytest.fixture
def python_ids(project_folder, playground):
    return lambda name, text: (
        tokdocs.encode(tokdocs.load(project_folder / "specs" / name), text).ids
    )


def shown_ids(column):
    expect(column.get_by_text("Copy IDs")).to_be_visible()
    found = column.locator("[data-id]").evaluate_all("all => all.map((one) => one.dataset.id)")
    return list(map(int, " ".join(found).split()))


def has_prompt(place, text):
    expect(place.locator(".td-tokenised")).to_have_js_property("textContent", text)


def test_text_becomes_pythons_ids_after_each_edit(tab, playground, python_ids):
    tab.goto(f"{playground}?model=base#text=")
    for text in (TEXT, TEXT.replace("hello", "help"), f"a\n\n{TEXT}", TEXT[:-7], "aa", "aaa"):
        tab.get_by_label("Prompt").fill(text)
        has_prompt(tab, text)
        assert shown_ids(tab) == python_ids("base", text)
    tab.get_by_text("Copy IDs").click()
    expect(tab.locator(".td-count")).to_contain_text("3 tokens")
    assert json.loads(tab.evaluate("navigator.clipboard.readText()")) == python_ids("base", "aaa")


def test_a_token_links_to_its_row_and_back_finds_the_text(tab, playground):
    tab.goto(f"{playground}?model=base#text=")
    tab.get_by_label("Prompt").fill(TEXT)
    expect(tab.get_by_text("Copy IDs")).to_be_visible()
    tab.locator(".td-tokenised a").click()
    expect(tab).to_have_url(
        re.compile("models/base/control/#im_start|models/base/control/#im-start")
    )
    expect(tab.locator("td-playground")).to_have_count(0)
    tab.go_back()
    expect(tab.get_by_label("Prompt")).to_have_value(TEXT)


def test_tokenizers_are_published_once_and_fetched_on_demand(tab, playground, project_folder):
    # One vocabulary, and the added tokens of `base` and of `tuned`.
    assert len(list(project_folder.glob("site/assets/tokdocs/tokenizers/*"))) == 3
    fetched = []
    tab.on("request", lambda request: fetched.append(request.url))
    tab.goto(f"{playground}?model=base#text=", wait_until="networkidle")
    assert not [url for url in fetched if "tokenizers/" in url]
    tab.get_by_label("Prompt").fill("secret")
    assert shown_ids(tab)
    assert len([url for url in fetched if "tokenizers/" in url]) == 2
    assert not [url for url in fetched if "secret" in url]


def test_a_link_shares_the_text_and_the_models(tab, new_tab, playground, python_ids):
    tab.goto(f"{playground}?model=base#text=")
    tab.get_by_label("Prompt").fill(text := "<zorp> a+b&c=%20#\n")
    tab.get_by_label("Add a model").select_option("tuned")
    tab.get_by_text("Copy link").click()
    expect(tab).to_have_url(re.compile(r"\?model=base&model=tuned#text="))
    shared = new_tab()
    shared.goto(tab.evaluate("navigator.clipboard.readText()"))
    for at, name in enumerate(["base", "tuned"]):
        assert shown_ids(shared.locator(".td-column").nth(at)) == python_ids(name, text)
    shared.get_by_label("Prompt").fill("other")
    expect(shared).to_have_url(f"{playground}?model=base&model=tuned#text=other")


def test_awkward_text_stays_text(tab, playground):
    text = "".join(text for text in AWKWARD if text != "\ud800")
    tab.goto(f"{playground}?model=base&model=partial#text={quote(text)}")
    for at in (0, 1):
        has_prompt(tab.locator(".td-column").nth(at), text)


def test_a_conversation_and_its_switches(tab, playground, python_ids):
    tab.goto(f"{playground}?model=base#example=prompt")
    tab.get_by_label("Text of message 1").fill("Hi")
    tab.get_by_label("enable_thinking").select_option("true")
    has_prompt(tab, text := "<|im_start|>user\nHi<|im_end|>\n<|im_start|>assistant\n<think>")
    assert shown_ids(tab) == python_ids("base", text)
    tab.get_by_role("button", name="Add a message").click()
    tab.keyboard.type("So")
    tab.get_by_label("continue_final_message").check()
    has_prompt(tab, "<|im_start|>user\nHi<|im_end|>\n<|im_start|>assistant\nSo")


def test_a_conversation_as_json(tab, playground):
    tab.goto(f"{playground}?model=base#example=prompt")
    tab.get_by_text("Edit as JSON").click()
    box = tab.get_by_label("Conversation as JSON")
    box.fill('{"messages": [{"role": "user", "content": "", "size": 1.0}]}')
    has_prompt(tab, "<|im_start|>user\n1.0<|im_end|>\n")
    box.fill('[{"content": "a"}]')
    expect(tab.locator(".td-fault")).to_have_text("Message 1 has no “role”.")
    has_prompt(tab, "")
    box.fill('[{"role": "critic"}]')
    expect(tab.locator(".td-column")).to_contain_text(
        "refuses message 1 (critic), field “role”: it raises: No critics"
    )


def test_a_foreign_prompt_is_told_how_this_model_opens_a_turn(tab, playground):
    tab.goto(f"{playground}?model=base#text={quote(LLAMA)}")
    expect(tab.locator("tbody tr")).to_have_count(4)
    expect(tab.locator("tbody")).to_contain_text("opens a user's turn with <|im_start|>user")
    tab.get_by_label("Prompt").fill("<s>[INST] Hi [/INST]")
    expect(tab.locator("tbody th")).to_have_text(["<s>", "[INST]", "[/INST]"])


def test_a_family_writes_plain_messages(tab, playground):
    messages = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Hi"}]
    chat = {"messages": messages, "tools": [], "add_generation_prompt": True}
    tab.goto(f"{playground}?model=family:llama-3-1#chat={quote(json.dumps(chat))}")
    has_prompt(tab, LLAMA)


def test_it_opens_on_an_example_in_a_model_that_runs_it(tab, playground):
    tab.goto(playground)
    assert shown_ids(tab)
    expect(tab.get_by_label("Text of message 1")).to_be_visible()
    expect(tab).to_have_url(re.compile(r"\?model=base#chat="))


def test_unfinished_json_is_never_lost(tab, new_tab, playground):
    tab.goto(f"{playground}?model=base")
    tab.get_by_text("Edit as JSON").click()
    box = tab.get_by_label("Conversation as JSON")
    box.fill(typed := '[{"role": "user",  "cont')
    expect(tab.get_by_text("Edit as a form")).to_be_disabled()
    tab.get_by_label("Add a model").select_option("tuned")
    for mode in ("Text", "Conversation"):
        tab.get_by_role("button", name=mode, exact=True).click()
    expect(box).to_have_value(typed)
    expect(tab).to_have_url(re.compile("model=tuned#chat=.*cont&editor=json"))
    tab.reload()
    expect(box).to_have_value(typed)
    shared = new_tab()
    shared.goto(tab.url)
    expect(shared.get_by_label("Conversation as JSON")).to_have_value(typed)


@pytest.mark.parametrize("models", ["model=joins&model=writes", "model=writes&model=joins"])
def test_each_model_gets_the_arguments_in_its_shape(tab, playground, models):
    tab.goto(f"{playground}?{models}#example=tools")
    expect(tab.locator(".td-tokenised")).to_contain_text(['get_weather{"city": "Lisbon"};'] * 2)


def test_the_form_adds_anywhere_and_what_is_dropped_is_named(tab, playground):
    chat = json.dumps([{"role": "user", "content": "Hi"}])
    tab.goto(f"{playground}?model=base&model=writes#chat={quote(chat)}")
    tab.get_by_label("Add at message 1").select_option("call")
    tab.get_by_label("Add at message 1").select_option("above")
    tab.keyboard.type("Hi")
    tab.get_by_text("Add a tool", exact=True).click()
    alerts = tab.locator(".td-column [role=alert]")
    lost = ["the tool call of message 3 (assistant)", "the text of message 1 (system)"]
    expect(alerts).to_contain_text([f"leaves out the tools and {one}." for one in lost])
    call = 'user: Hi;assistant: get_weather{"city": "Lisbon"};tool: 21 C;'
    has_prompt(tab.locator(".td-column").last, call)

    tab.get_by_label("Arguments of call 1 in message 3").fill('{"city": ')
    expect(alerts.last).to_contain_text("“arguments” of a call in message 3 is not JSON")
    tab.get_by_label("Add a model").select_option("tuned")
    expect(tab.get_by_label("Arguments of call 1 in message 3")).to_have_value('{"city": ')


def test_a_failure_names_the_message_and_the_field(tab, playground):
    calling = {"role": "assistant", "content": "So", "tool_calls": [{"name": "f"}]}
    chat = json.dumps([{"role": "user", "content": "Hi"}, calling, calling])
    tab.goto(f"{playground}?model=joins#chat={quote(chat)}")
    expect(tab.locator(".td-column")).to_contain_text("message 2 (assistant), field “tool_calls”")


def test_a_familys_format_names_what_it_cannot_write(tab, playground):
    chat = json.dumps([{"role": "user", "content": "Hi", "name": "me"}])
    tab.goto(f"{playground}?model=family:llama-3-1#chat={quote(chat)}")
    expect(tab.locator(".td-column")).to_contain_text("the field “name” of message 1 (user)")


def test_typing_in_a_closed_menu_acts_once(tab, playground):
    tab.goto(f"{playground}?model=base")
    tab.get_by_label("Add a model").press_sequentially("tun", delay=50)
    expect(tab.locator(".td-column")).to_have_count(1)
    tab.keyboard.press("Enter")
    expect(tab).to_have_url(re.compile(r"\?model=base&model=tuned#"))


def test_each_space_is_drawn(tab, playground):
    for model in ("base", "partial"):
        tab.goto(f"{playground}?model={model}#text=a++b")
        expect(tab.locator(".td-tokenised [data-sign='·']")).to_have_count(2)


def test_the_plain_prompt(tab, playground):
    tab.goto(f"{playground}?model=base#example=prompt")
    tab.get_by_label("Text of message 1").fill("Hi")
    has_prompt(tab, text := "<|im_start|>user\nHi<|im_end|>\n<|im_start|>assistant\n")
    tab.get_by_text("Plain prompt").click()
    assert tab.locator(".td-column pre").inner_text() == text


def test_pasted_ids_are_offered_for_decoding(tab, playground):
    tab.goto(f"{playground}?model=base#text=tensor([104,+105])")
    tab.locator(".td-hint", has_text="token IDs").get_by_role("link").click()
    expect(tab.locator("td-vocabulary pre")).to_have_text("hi")


def test_an_example_does_not_destroy_what_was_pasted(tab, playground):
    tab.goto(f"{playground}?model=base#text=")
    tab.get_by_label("Prompt").fill(TEXT)
    for example in ("text", "conversation", "mine"):
        tab.get_by_label("Try an example").select_option(example)
    has_prompt(tab, "<think> world")
    tab.get_by_text("Restore what I wrote").click()
    expect(tab.get_by_label("Prompt")).to_have_value(TEXT)


def test_markers_are_told_from_code_html_and_the_templates_own_text(tab, playground):
    tab.goto(f"{playground}?model=base#text=")
    quiet = "x[i-1] a<bcd [Docs](url) <s>no</s> <table><TR><br/></table> <tool_response> 1 < 2"
    tab.get_by_label("Prompt").fill(f"{quiet} <｜imgpad｜> <|im_start [<qux>] <zorp> <=> <think>")
    expect(tab.get_by_text("Copy IDs")).to_be_visible()
    patterns = (
        r"near miss of <\|imgpad\|>.*U\+FF5C",
        r"near miss of <\|im_start\|>",
        "<qux>.*plain text",
        "<zorp>.*another model's.* in tuned",
        "<=>.*token ID",
        "<think>.*token ID",
    )
    expect(tab.locator("tbody tr")).to_have_text(list(map(re.compile, patterns)))
    marked = "".join(tab.locator(".td-tokenised mark").all_text_contents())
    assert marked == "<｜imgpad｜><|im_start<qux><zorp>"


def test_an_endless_template_can_be_stopped_and_typing_goes_on(tab, playground):
    tab.goto(f"{playground}?model=copy#example=prompt")
    tab.get_by_label("Text of message 1").fill("spin")
    expect(tab.locator(".td-column")).to_have_attribute("aria-busy", "true")
    tab.get_by_role("button", name="Stop").click()
    expect(tab.locator(".td-column")).to_contain_text("Stopped.")
    tab.get_by_label("Text of message 1").fill(" hello")
    has_prompt(tab, " hello")
    assert len(shown_ids(tab)) == 1


def test_a_slow_download_shows_progress_and_the_markers(tab, playground):
    held = []
    tab.route("**/tokenizers/*", lambda route: held.append(route))
    tab.goto(f"{playground}?model=base#text={quote(TEXT)}")
    expect(tab.locator(".td-waiting")).to_contain_text("Fetching the tokenizer")
    expect(tab.get_by_role("progressbar")).to_be_visible()
    expect(tab.locator("[data-id]")).to_have_count(1)
    for route in held:
        route.continue_()
    assert len(shown_ids(tab)) > 1


def altered(tab, name, change):
    """Serve a JSON file of the site with a change."""

    def serve(route):
        content = route.fetch().json()
        change(content)
        route.fulfill(json=content)

    tab.route(f"**/{name}", serve)


@pytest.mark.parametrize(
    ("file", "change", "fragment", "said"),
    [
        ("vectors.json", lambda v: v["texts"][6]["ids"].pop(), "text=a", "disagrees with"),
        ("playground.json", lambda p: p.update(hasLibraries=False), "text=a", "built without"),
        (
            "playground.json",
            lambda p: p["chat"]["checks"][0].update(text="other"),
            "example=prompt",
            "“enable_thinking=True” differently from Python",
        ),
    ],
)
def test_no_ids_unless_the_browser_agrees_with_python(
    tab, playground, file, change, fragment, said
):
    altered(tab, file, change)
    tab.goto(f"{playground}?model=base#{fragment}")
    expect(tab.locator(".td-column")).to_contain_text(said)
    expect(tab.locator("[data-id]")).to_have_count(0)
    expect(tab.get_by_text("agrees with vectors.json")).to_be_hidden()


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("model=tunde#text=a", "no model named “tunde”. Did you mean tuned?"),
        ("model=partial#text=a", "the base vocabulary is not among the files"),
        ("model=llama-3-1#text=a", "lists only its special tokens"),
        ("model=tuned#chat=[{%22role%22:%22user%22}]", "hold no chat template"),
        ("model=base#chat=[", "Unexpected end of JSON"),
        ("model=base#text=%F0%B2%8E%B0", "may read U+323B0 differently"),
    ],
)
def test_each_failure_says_why(tab, playground, address, said):
    tab.goto(f"{playground}?{address}")
    expect(tab.locator("td-playground")).to_contain_text(said)
    expect(tab.locator("[data-id]")).to_have_count(0)


def test_an_unknown_example_is_named_and_the_usual_one_opens(tab, playground):
    tab.goto(f"{playground}?model=base#example=yours")
    expect(tab.locator("td-playground")).to_contain_text("no example named “yours”")
    expect(tab.locator("[data-id]").first).to_be_visible()


def test_a_long_text_is_counted_whole_and_drawn_in_parts(tab, playground):
    tab.goto(f"{playground}?model=base#text={'+hello%0A' * 3000}")
    # An `expect` that is not met at once describes the whole page, which takes seconds here.
    tab.locator(".td-count", has_text="6,000 tokens").wait_for()
    pieces = tab.locator("[data-id]")
    assert pieces.count() == 5000
    tab.get_by_text("Show more tokens").click()
    pieces.nth(5000).wait_for(state="attached")
    assert pieces.count() == 6000


def test_it_is_accessible(tab, playground):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    chat = json.dumps([{"role": "user", "content": "Hello <|im_end> world, 1234567"}])
    tab.goto(f"{playground}?model=base&model=partial#chat={quote(chat)}")
    assert shown_ids(tab.locator(".td-column").first)
    found = axe.run(tab, "td-playground").response["violations"]
    assert [(fault["id"], fault["nodes"][0]["html"]) for fault in found] == []
