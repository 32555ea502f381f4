import re

import pytest

from tests.browser.related import FIRST_ADDED

expect = pytest.importorskip("playwright.sync_api").expect

HITS = ".td-header-hits a"


def search(tab, address, query):
    tab.goto(address)
    narrow = tab.viewport_size["width"] < 960
    tab.locator(".md-header__button[for=__search]" if narrow else ".md-search__input").click()
    expect(tab.locator(".md-search__input")).to_be_focused()
    tab.keyboard.type(query)
    return tab.locator(HITS)


def test_it_leads_to_a_token(tab, site):
    expect(search(tab, site, "<|imgpad|>").first).to_contain_text("<|imgpad|> Vision OCR, 151660")
    tab.keyboard.press("Enter")
    expect(tab.locator("tr.td-target")).to_contain_text("Image placeholder")
    expect(tab.locator("#__search")).not_to_be_checked()


def test_arrow_keys(tab, site):
    expect(search(tab, site, "im_end").nth(1)).to_contain_text("<|im_end>")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        tab.keyboard.press(key)
    expect(tab.locator("tr.td-target")).to_contain_text("151659")


@pytest.mark.parametrize("start", ["models/speech-agent/", "models/speech-agent/control/"])
def test_on_a_narrow_screen_it_lands_on_the_row(new_tab, site, start):
    tab = new_tab(viewport={"width": 900, "height": 600})
    hits = search(tab, site + start, "<|tool_call_start|>")
    expect(tab.locator("body[data-md-scrolllock]")).to_have_count(1)
    hits.first.click()
    expect(tab.locator("body[data-md-scrolllock]")).to_have_count(0)
    expect(tab.locator("tr.td-target")).to_be_in_viewport()
    assert tab.evaluate("scrollY") > 600


@pytest.mark.parametrize(("model", "eos"), [("late", "<|eot_id|>"), ("tuned", "<|im_end|>")])
def test_enter_takes_the_first_hit_which_is_of_the_model_being_read(tab, related, model, eos):
    search(tab, f"{related}models/{model}/", "eos")
    tab.keyboard.press("Enter")
    expect(tab.locator(".td-target")).to_contain_text(eos)
    assert f"/models/{model}/control/" in tab.url


def test_enter_waits_for_hits_that_are_still_loading(tab, related):
    held = []
    tab.route("**/catalogue.json", lambda route: held.append(route))
    with tab.expect_request("**/catalogue.json"):
        search(tab, related, "<zorp>")
    tab.keyboard.press("Enter")
    expect(tab.locator(".td-header-hits")).to_have_text("Loading the tokens…")
    held[0].continue_()
    expect(tab.locator("tr.td-target")).to_contain_text("<zorp>")


def test_clearing_the_box_clears_the_hits(tab, related):
    hits = search(tab, related, "eos")
    expect(hits.first).to_be_visible()
    tab.locator(".md-search [type=reset]").click()
    expect(hits).to_have_count(0)


def test_an_ordinary_id_leads_to_the_vocabulary_of_the_model_being_read(tab, related):
    search(tab, f"{related}models/tuned/", "104")
    tab.keyboard.press("Enter")
    expect(tab).to_have_url(re.compile(r"vocabulary/\?model=tuned#text=104$"))


def test_a_list_is_read_with_the_model_being_read_even_without_a_vocabulary(tab, related):
    search(tab, f"{related}models/early/", "[1002, 5]")
    tab.keyboard.press("Enter")
    expect(tab.locator("td-vocabulary pre")).to_have_text("<|eot_id|>5")


def test_another_models_token_does_not_answer_for_the_model_being_read(tab, related):
    hits = search(tab, f"{related}models/early/", str(FIRST_ADDED))
    expect(hits.first).to_contain_text("in the vocabulary of early")


def test_a_second_list_replaces_the_first(tab, site):
    tab.goto(f"{site}vocabulary/?model=odd", wait_until="networkidle")
    for ids, text in (("[104, 105]", "hi"), ("[111, 107]", "ok")):
        tab.locator(".md-search__input").click()
        tab.locator(".md-search__input").fill(ids)
        tab.keyboard.press("Enter")
        expect(tab.locator("td-vocabulary pre")).to_have_text(text)


@pytest.mark.parametrize("builder", ["mkdocs", "zensical"])
def test_an_exported_site_finds_a_model_by_name(tab, other_build, builder):
    site = other_build(builder)
    tab.goto(f"{site}checks/")
    tab.locator(".md-search__input, .md-search__button").click()
    box = tab.locator(".md-search__input, input[role=combobox]")
    box.fill("My model")
    expect(tab.locator(HITS).first).to_have_text("my-model-7b Model with 4 tokens")
    box.press("Enter")
    expect(tab).to_have_url(f"{site}models/my-model-7b/")

    # A link within the page closes the search, which then opens again.
    tab.goto(f"{site}models/my-model-7b/control/")
    for token in ("im_start", "im_end"):
        tab.locator(".md-search__input, .md-search__button").click()
        box.fill(token)
        box.press("Enter")
        expect(tab.locator(".td-target")).to_contain_text(token)
        expect(box).not_to_be_focused()
