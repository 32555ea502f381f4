import re
from urllib.parse import quote

import pytest

from tests.browser.related import FIRST_ADDED
from tests.site.building import SOURCES

expect = pytest.importorskip("playwright.sync_api").expect


def first_hit(tab, site, query):
    tab.goto(f"{site}find/?token={quote(query)}")
    return tab.locator("td-finder .td-card").first


@pytest.fixture
def cards(lasting_tab):
    """Gives a site's cards for a query, without loading the finder again."""

    def search(site, query):
        tab = lasting_tab(f"{site}find/")
        tab.locator("td-finder input").fill(query)
        return tab.locator("td-finder .td-card")

    return search


@pytest.mark.parametrize(
    ("query", "token"),
    [
        ("<|im_start|>", "<|im_start|>"),
        ("im_start", "<|im_start|>"),
        ("im_", "<|im_start|>"),
        ("<tool_c", "<tool_call>"),
        ("</think>", "</think>"),
        ("<|im_end>", "<|im_end>"),
        ("endofexec", "<|endofexecution|>"),
        ("151655", "<|endofexecution|>"),
        ("Turkish", "<|tr|>"),
        ("start of tool call", "<dots_function_call>"),
        ("fire", "🔥"),
        ("<img src=x onerror=alert(1)>", "<img src=x onerror=alert(1)>"),
        ("</script>", "</script>"),
        ("<|im_start\u2800|>", "<|im_start|>"),
        ("\u202e", "\u200b\u202e"),
    ],
)
def test_the_best_match_comes_first(cards, site, query, token):
    assert cards(site, query).locator("code").first.text_content() == token


def test_a_look_alike_is_forgiven_and_explained(tab, site):
    hit = first_hit(tab, site, "<|end_of_sentence|>")
    expect(hit).to_contain_text("<｜end▁of▁sentence｜>")
    expect(hit).to_contain_text("“｜” (U+FF5C) for “|”")


@pytest.mark.parametrize(
    ("query", "path"), [("<|reserved_377|>", "reserved/#"), ("<|29.00|>", "modality/2/#")]
)
def test_a_result_is_shown_inside_a_series_and_on_a_later_page(tab, site, query, path):
    first_hit(tab, site, query).locator("a").first.click()
    target = tab.locator("li.td-target")
    expect(target).to_contain_text(query)
    expect(target).to_be_in_viewport()
    assert path in tab.url


def test_typing_is_kept_in_the_address(tab, site):
    tab.goto(f"{site}find/")
    tab.locator("td-finder input").press_sequentially("<|tts|>")
    expect(tab).to_have_url(re.compile(r"find/#token=%3C%7Ctts%7C%3E$"))
    tab.keyboard.press("Enter")
    expect(tab.locator("tr.td-target")).to_contain_text("Speech synthesis")


def found(cards):
    """Each card's token, and the text of its first model's line."""
    read = """cards => cards.map(card =>
        ["code", ".td-uses > *"].map(part => card.querySelector(part)?.textContent))"""
    return [tuple(card) for card in cards.evaluate_all(read)]


@pytest.mark.parametrize("query", ["eos", "EOS token", "eos_token_id", "end of sequence"])
def test_the_eos_tokens_come_first_and_then_the_other_stop_tokens(cards, related, query):
    hits = found(cards(related, query))
    assert set(hits[:2]) == {
        ("<|im_end|>", f"base {FIRST_ADDED + 2} eos stops generation"),
        ("<|eot_id|>", "early 1002 eos stops generation"),
    }
    assert hits[2] == ("<|endoftext|>", f"base {FIRST_ADDED} pad stops generation")


@pytest.mark.parametrize(
    ("query", "tokens"),
    [
        ("pad_token", {"<|endoftext|>"}),
        ("stop token", {"<|im_end|>", "<|eot_id|>", "<|endoftext|>"}),
        ("image token", {"<|image_pad|>"}),
        ("late eos", {"<|eot_id|>"}),
        ("eos for late", {"<|eot_id|>"}),
        ("What is tuned's EOS token?", {"<|im_end|>"}),
        ("turn tuned end", {"<|im_end|>"}),
        ("pad endoftext", {"<|endoftext|>"}),
        ("tensor([1002])", {"<|eot_id|>", "<|reserved_2|>"}),
        ("token_id=1002", {"<|eot_id|>", "<|reserved_2|>"}),
        ("early 1002", {"<|eot_id|>"}),
        (f"{FIRST_ADDED + 1}-{FIRST_ADDED + 2}", {"<|im_start|>", "<|im_end|>"}),
        (" <zorp> ", {"<zorp>"}),
        ("eot", {"<|eot_id|>"}),
        ("'<zorp>',", {"<zorp>"}),
        ('"\\u003czorp\\u003e"', {"<zorp>"}),
        ("<eot_id>", {"<|eot_id|>"}),
        ("reserved", {"<|reserved_N|>"}),
    ],
)
def test_the_sites_own_tokens_answer_first(cards, related, query, tokens):
    assert {text for text, _ in found(cards(related, query))[: len(tokens)]} == tokens


def test_the_sites_model_comes_before_a_family_of_that_very_name(cards, one_model):
    for query in ("eos of qwen", "qwen2.5 eos"):
        token, line = found(cards(one_model, query))[0]
        assert (token, line.split()[0]) == ("<|im_end|>", "qwen2-5-mine")
    expect(cards(one_model, "Qwen 2.5").locator("a").first).to_have_text("qwen2-5-mine")


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("acme/Word-Ends-7B-Instruct", "word-ends"),
        ("acme/word-135M-ends", "word-ends"),
        ("Late-v0.1 eos", "<|eot_id|>"),
        ("Qwen/Qwen2.5-7B-Instruct", "Qwen2.5"),
        ("meta-llama/Llama-3.1-8B-Instruct", "Llama 3.1"),
        ("meta-llama/Meta-Llama-3-8B", "Llama 3 "),
        ("acme/Lately-7B", "Search for this text"),
        ("late/Other-7B", "Search for this text"),
    ],
)
def test_a_longer_name_from_the_hub_finds_the_model(cards, related, query, first):
    assert cards(related, query).locator("a").first.inner_text().startswith(first)


def test_what_is_pasted_reaches_no_server_and_survives_a_reload(tab, related):
    fetched, pasted = [], str([104, 105] * 2000)
    tab.on("request", lambda request: fetched.append(request.url.partition("#")[0]))
    tab.goto(f"{related}find/")
    tab.locator("td-finder input").fill(pasted)
    expect(tab).to_have_url(re.compile("find/#token="))
    tab.reload()
    expect(tab.locator("td-finder input")).to_have_value(pasted)
    tab.keyboard.press("Enter")  # no model is chosen for the reader
    expect(tab.locator("td-vocabulary")).to_contain_text("Choose a model to read these IDs.")
    assert not [url for url in fetched if "104" in url.removeprefix(related)]


def test_the_model_follows_the_reader_between_the_tools(tab, site):
    tab.goto(f"{site}find/")
    tab.get_by_label("Model", exact=True).select_option("odd")
    for name, tool in (("Vocabulary", "td-vocabulary"), ("Playground", "td-playground")):
        tab.locator(".td-tabs a", has_text=name).click()
        expect(tab.locator(tool).get_by_label("Model", exact=True)).to_have_value("odd")


def test_an_unfinished_marker_is_not_called_a_misspelling(cards, related):
    card = cards(related, "<|im_end").first
    expect(card.locator("code").first).to_have_text("<|im_end|>")
    expect(card).not_to_contain_text("Not spelt as typed")


def test_a_number_is_not_found_inside_a_longer_one(cards, related):
    assert "<|reserved_special_token_120|>" not in dict(found(hits := cards(related, "12")))
    assert "built-in" in hits.page.locator("td-finder").inner_text()


def test_a_family_is_marked_and_cites_its_maker(cards, related):
    card = cards(related, "<|eom_id|>").first
    expect(card.locator(".td-card-head")).to_contain_text("built-in")
    assert card.get_by_text("from the maker").get_attribute("href") in SOURCES
    expect(card).to_contain_text("128008 stops generation")


def test_a_member_of_a_familys_series_leads_to_its_row(tab, related):
    card = first_hit(tab, related, "<|reserved_special_token_100|>")
    expect(card).to_contain_text("128108")
    card.locator("a").first.click()
    expect(tab.locator("tr.td-target")).to_contain_text("<|reserved_special_token_N|>")


def test_an_ordinary_id_leads_to_the_vocabulary(tab, related):
    first_hit(tab, related, "104").get_by_text("tuned").click()
    expect(tab.locator("td-vocabulary tbody tr").first).to_have_text("104hhletters")


def test_a_pasted_list_leads_to_the_vocabulary(tab, related):
    first_hit(tab, related, "tensor([104, 105])").get_by_text("base").click()
    expect(tab.locator("td-vocabulary pre")).to_have_text("hi")


def test_a_model_is_found_by_name_and_can_narrow_the_search(tab, related):
    expect(first_hit(tab, related, "Word ends").locator("a")).to_have_text(["word-ends"])
    tab.goto(f"{related}find/?token=stop&model=late")
    expect(tab.locator("td-finder .td-uses a")).to_have_text(["late"])


def test_dead_ends_say_why(tab, related):
    tab.goto(f"{related}find/?token=xyzzy&model=lat")
    expect(tab.locator("td-finder .td-hint")).to_contain_text(
        ["no model named “lat”. Did you mean late", "early, late may not list every token"]
    )
    expect(tab.locator("td-finder .td-card")).to_contain_text("in the vocabulary of")
    tab.locator("td-finder input").fill("late pad")
    expect(tab.locator("td-finder .td-hint").last).to_contain_text("“pad” is known for late")


def test_a_permalink_follows_its_token_to_another_page(tab, site):
    link = first_hit(tab, site, "<|imgpad|>").locator("a").first.get_attribute("href")
    tab.goto(link.replace("/modality/", "/control/"))
    expect(tab).to_have_url(link)


@pytest.mark.parametrize("builder", ["zensical", "no directory URLs"])
def test_other_builds(tab, other_build, builder):
    first_hit(tab, other_build(builder), "<|reserved_377|>").locator("a").first.click()
    expect(tab.locator("li.td-target")).to_be_in_viewport()
    expect(tab.locator(".td-tabs")).to_have_css("display", "flex")
    tab.locator(".td-tabs a", has_text="Emoji").click()
    expect(tab.locator(".td-glyphs").first).to_contain_text("U+1F525 FIRE")
