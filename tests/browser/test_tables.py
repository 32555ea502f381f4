import ast
import json

import pytest

from tests.browser.related import NEW
from tests.support import AWKWARD
from tokdocs.site.markup import anchor

expect = pytest.importorskip("playwright.sync_api").expect

# Each page, and the last thing that its scripts draw.
PAGES = {
    "models/": ".td",
    "models/runs/": "td-switcher summary",
    "models/runs/punctuation/": "td-switcher summary",
    "compare/punctuation/": ".td",
    "models/odd/": "td-switcher summary",
    "models/odd/other/": "td-switcher summary",
    "models/odd/chat/": ".td-prompt-tools",
    "models/odd/parent/": "td-switcher summary",
    "models/turkish-chat/reserved/": "td-switcher summary",
    "models/vision-ocr/task/": "td-switcher summary",
    "compare/": ".td-pick",
    "compare/modality/": ".td-pick",
    "compare/pick/": ".td-picked",
    "compare/ids/odd/": ".td",
    "glossary/": ".td",
    "checks/": ".td",
    "checks/near-duplicate/": ".td",
    "find/?token=<|end_of_sentence|>": ".td-card",
    "inspect/#example=text": ".td-piece",
    "vocabulary/?model=odd&text=hello": "td-vocabulary tbody",
}
# Contrast is slow to work out and follows from the style, so three texts of each style will do.
SERIOUS_FAULTS = r"""async () => {
  const styleOf = (element) => element
    ? [styleOf(element.parentElement), element.localName, element.className, element.style.cssText]
    : [];
  const texts = [...document.querySelectorAll(".td *")].filter((element) =>
    element.checkVisibility() &&
    [...element.childNodes].some(({ data }) => /[\p{L}\p{N}]/u.test(data ?? "")));
  const byStyle = Map.groupBy(texts, (one) => `${styleOf(one)} ${getComputedStyle(one).color}`);
  const samples = [...byStyle.values()].flatMap((same) => same.slice(0, 3));
  const run = async (context, options) =>
    (await axe.run(context, { resultTypes: ["violations"], ...options })).violations;
  const violations = [
    ...(await run(".td", { rules: { "color-contrast": { enabled: false } } })),
    ...(await run([...samples, ".td :is(input, select, textarea)"], { runOnly: "color-contrast" })),
  ];
  const { scrollWidth, clientWidth } = document.querySelector(".td");
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes: [node] }) => [id, node.html.slice(0, 200), node.failureSummary])
    .concat(scrollWidth > clientWidth ? ["too wide"] : []);
}"""


def test_filter(tab, site):
    tab.goto(f"{site}models/vision-ocr/control/")
    tab.get_by_label("Filter tokens").fill("FUNCTION_call")
    expect(tab.locator("tr[data-row]:visible")).to_have_count(1)
    expect(tab.locator(".td-tools")).to_contain_text("2 tokens shown")
    expect(tab.locator(".td h2:visible")).to_have_text(["Tools and agents"])
    tab.goto(f"{site}models/turkish-chat/reserved/")
    tab.get_by_label("Filter tokens").fill("_377")
    expect(tab.locator(".td-members li:visible")).to_have_text(["<|reserved_377|>"])
    tab.goto(f"{site}models/odd/modality/")
    tab.get_by_label("Filter tokens").fill("1780")  # the series' last ID is on the next page
    expect(tab.locator(".td-tools")).to_contain_text("0 tokens shown on this page")


@pytest.mark.parametrize(
    ("path", "query", "shown", "hidden"),
    [
        (
            "models/speech-agent/control/",
            " <|tool_call_start|> ",
            "tool_call_start",
            "tool_result_end",
        ),
        ("models/speech-agent/control/", "tool call start", "tool_call_start", "<|bos|>"),
        ("models/speech-agent/control/", "the start of a tool's call?", "call_start", "<|bos|>"),
        ("models/speech-agent/control/", "tensor([114736])", "tool_call_start", "<|bos|>"),
        ("models/speech-agent/control/", "114730-114736", "tool_call_start", "<|bos|>"),
        ("models/speech-agent/control/", "Tools and agents", "tool_call_end", "<|bos|>"),
        ("compare/control/", "tools and agents", "Start of tool call", "Start of sequence"),
        ("compare/control/", "Vision OCR", "Start of tool call", "Start of sequence"),
        ("compare/control/", "vision-ocr tool", "Start of tool call", "End of turn"),
        ("glossary/", "turkish chat", "Start of sequence", "Timestamp"),
    ],
)
def test_filters_take_what_people_type(lasting_tab, site, path, query, shown, hidden):
    table = lasting_tab(site + path).locator("td-table").first
    table.get_by_role("searchbox").fill("")
    names = table.locator("[data-row] > :first-child:visible")
    expect(names.filter(has_text=hidden).first).to_be_visible()
    table.get_by_role("searchbox").fill(query)
    expect(names.filter(has_text=hidden)).to_have_count(0)
    expect(names.filter(has_text=shown).first).to_be_visible()


@pytest.mark.parametrize("instant", [True, False])
def test_back_keeps_the_filter(tab, site, instant):
    if not instant:
        tab.route("**/sitemap.xml", lambda route: route.fulfill(body="<urlset/>"))
    tab.goto(f"{site}compare/control/", wait_until="networkidle")
    box = tab.get_by_label("Filter rows")
    box.fill("of")
    link = tab.locator("tr:visible td a").last
    link.scroll_into_view_if_needed()
    tab.evaluate("window.sameDocument = true")
    link.click()
    expect(tab.get_by_label("Filter tokens")).to_have_value("")
    assert bool(tab.evaluate("window.sameDocument")) == instant
    tab.go_back()
    expect(box).to_have_value("of")
    tab.locator(".td-tabs a", has_text="Task").click()
    expect(tab.locator(".td h1")).to_contain_text("task")
    tab.locator(".td-tabs a", has_text="Control").click()
    expect(tab.locator(".td h1")).to_contain_text("control")
    expect(box).to_have_value("")


def test_the_same_page_of_another_model_by_keyboard(tab, site):
    tab.goto(f"{site}models/vision-ocr/task/")
    switch = tab.get_by_text("Switch model")
    switch.press("Enter")
    links = tab.locator(".td-menu a")
    expect(links.filter(has_text="runs")).to_have_attribute("href", f"{site}models/runs/")
    tab.keyboard.press("Escape")
    expect(links.first).to_be_hidden()
    for key in ("Enter", "ArrowDown", "ArrowDown", "ArrowDown", "Enter"):
        tab.keyboard.press(key)
    expect(tab).to_have_url(f"{site}models/speech-agent/task/")


def test_sort_by_keyboard(tab, site):
    tab.goto(f"{site}models/vision-ocr/control/")
    table = tab.locator(".td-tokens").nth(1)
    orders = []
    for _ in range(4):
        orders.append(
            [int(text) for text in table.locator("td.td-id > :first-child").all_text_contents()]
        )
        tab.get_by_label("Sort by ID").press("Enter")
    assert orders[1:] == [sorted(orders[0]), sorted(orders[0], reverse=True), orders[0]]


@pytest.mark.parametrize(
    ("style", "read"), [("exact", str), ("python", ast.literal_eval), ("json", json.loads)]
)
def test_copy(tab, site, style, read):
    copied = {}
    for category in ("other", "punctuation", "modality", "control"):
        tab.goto(f"{site}models/odd/{category}/")
        tab.get_by_label("How to copy tokens").select_option(style)
        for text in AWKWARD:
            # A clipboard holds neither half of a surrogate pair.
            if (row := tab.locator(f"[id='{anchor(text)}']")).count() and (text, style) != (
                "\ud800",
                "exact",
            ):
                row.evaluate("row => row.focus()")  # which shows a character's details
                row.get_by_label("Copy token").first.click()
                expect(row.locator("[data-done]")).to_be_visible()
                copied[text] = read(tab.evaluate("navigator.clipboard.readText()"))
    assert len(copied) == len(AWKWARD) - (style == "exact")
    assert list(copied) == list(copied.values())


@pytest.mark.parametrize("text", ["<|im_start|>", "<|im_end|>"])
def test_a_triple_click_copies_only_the_token(tab, site, text):
    tab.goto(f"{site}models/vision-ocr/control/")
    tab.locator("th code", has_text=text).click(click_count=3)
    tab.keyboard.press("Control+C")
    assert tab.evaluate("navigator.clipboard.readText()") == text


def test_the_keyboard_soon_reaches_a_copy_button(tab, site):
    tab.goto(f"{site}models/speech-agent/control/")
    tab.get_by_role("link", name="Skip to content").press("Enter")
    expect(tab.locator("#content")).to_be_focused()
    for _ in range(12):
        tab.keyboard.press("Tab")
        if tab.locator(".td-copy:focus").count():
            break
    expect(tab.locator(".td-copy:focus")).to_have_count(1)


def test_only_the_new_tokens(tab, related):
    tab.goto(f"{related}models/tuned/")
    tab.get_by_label("that it adds to base").check()
    assert set(tab.locator("td-index code:visible").all_text_contents()) == set(NEW)


def test_features_work_after_instant_navigation(tab, site):
    with tab.expect_response("**/sitemap.xml"):
        tab.goto(f"{site}models/")
    tab.wait_for_load_state("networkidle")
    tab.evaluate("window.sameDocument = true")
    tab.locator(".td tbody a", has_text="196").click()
    tab.get_by_label("Filter tokens").fill("rocket")
    expect(tab.locator("tr[data-row]:visible")).to_have_count(1)
    tab.locator(".td-tabs a", has_text="Overview").click()
    tab.locator(".td-actions a", has_text="playground").click()
    expect(tab.get_by_label("Model", exact=True)).to_have_value("turkish-chat")
    assert tab.evaluate("window.sameDocument")


def test_pages_read_without_javascript(new_tab, site):
    tab = new_tab(java_script_enabled=False)
    tab.goto(f"{site}compare/control/")
    expect(tab.locator("tr", has_text="Start of tool call").first).to_contain_text(
        "<dots_function_call>"
    )
    tab.goto(f"{site}models/turkish-chat/reserved/")
    tab.locator(".td-members summary").click()
    expect(tab.locator("li", has_text="<|reserved_3|>")).to_be_visible()
    expect(tab.locator(".td-copy:visible")).to_have_count(0)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 375)])
def test_no_serious_accessibility_fault_and_no_sideways_scroll(new_tab, site, scheme, width):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    tab = new_tab(color_scheme=scheme, viewport={"width": width, "height": 800})
    faults = []
    for path, drawn in PAGES.items():
        tab.goto(site + path)
        tab.wait_for_selector(drawn, state="attached")
        tab.evaluate(axe.axe_script)
        faults += [(path, fault) for fault in tab.evaluate(SERIOUS_FAULTS)]
    assert faults == []
