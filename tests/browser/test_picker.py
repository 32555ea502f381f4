import csv
import re

import pytest

from tests.browser.related import FIRST_ADDED, NEW
from tests.support import sample

expect = pytest.importorskip("playwright.sync_api").expect

ROWS = "td-picker tbody:not(.td-features) tr:has(th[scope=row])"


def downloaded(tab):
    with tab.expect_download() as download:
        tab.get_by_text("Download CSV").click()
    return list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))


def row(tab, heading):
    return tab.locator(ROWS).filter(has=tab.locator("th", has_text=heading))


def test_picking_models_differences_csv_and_the_address(tab, new_tab, site):
    tab.goto(f"{site}compare/pick/?model=speech-agent")
    tab.locator("td-picker").get_by_label("Turkish chat").check()
    expect(tab.locator("thead th")).to_have_text(["Purpose", "Speech agent", "Turkish chat"])
    tab.get_by_label("Category").select_option("task")
    english = row(tab, re.compile("^(Language: )?English$"))
    expect(english).to_have_count(1)
    tab.get_by_label("Differences only").check()
    expect(english).to_have_count(0)

    tab.get_by_label("Category").select_option("control")
    rows = downloaded(tab)
    assert rows[0][3:] == ["speech-agent", "speech-agent id", "turkish-chat", "turkish-chat id"]
    purpose = ["control", "Start of tool call", "tool_call_start"]
    assert [*purpose, "<|tool_call_start|>", "114736", "<tool_call>", ""] in rows

    expect(tab).to_have_url(re.compile("category=control&differences=1"))
    shared = new_tab()
    shared.goto(tab.url)
    expect(shared.locator(ROWS)).to_have_count(tab.locator(ROWS).count())


@pytest.mark.parametrize("category", ["control", "task", "modality"])
def test_the_picker_agrees_with_the_comparison_page(tab, site, category):
    read = """rows => rows.map(row => [...row.cells].map((cell, at) => at
        ? [...cell.querySelectorAll("div > a")].slice(0, 4).map(link => link.href)
            .concat(cell.classList.contains("td-unknown"))
        : (cell.querySelector("a, b") ?? cell).innerText))"""
    tab.goto(f"{site}compare/{category}/")
    expected = tab.locator(".td-columned >> nth=0 >> tr:has(th[scope=row])").evaluate_all(read)
    names = tab.locator("thead").first.locator("a").evaluate_all("all => all.map(a => a.href)")
    models = "&".join(f"model={address.split('/')[-2]}" for address in names)
    tab.goto(f"{site}compare/pick/?{models}&category={category}")
    tab.wait_for_selector(ROWS)
    purposes = tab.locator(f"{ROWS}:has(th b)").evaluate_all(read)
    assert len(expected) > 1
    assert without_roles(purposes) == without_roles(expected)


def without_roles(rows):
    return {name: cells for name, *cells in rows if not re.search("_token$|^Stop tokens", name)}


def test_a_fine_tunes_new_tokens_are_its_differences(tab, related):
    tab.goto(f"{related}compare/pick/?model=base&model=tuned&differences=1")
    expect(tab.locator(".td-set summary")).to_have_text(["Only in tuned"])
    assert sorted(tab.locator("td-picker code").all_text_contents()) == sorted(NEW)
    assert sorted(line[3:] for line in downloaded(tab)[1:]) == sorted(
        ["", "", text, str(number)] for number, text in enumerate(NEW, FIRST_ADDED + 4)
    )


def test_series_with_the_same_ends_are_compared_token_by_token(tab, related):
    tab.goto(f"{related}compare/pick/?model=early&model=late&differences=1&category=reserved")
    expect(tab.locator(ROWS).locator(".td-id")).to_have_text(
        ["1000–1001, 1003–1020", "1000–1011, 1013–1020"]
    )
    tab.get_by_role("button", name="10 IDs differ").click()
    expect(row(tab, "<|reserved_2|>").locator(".td-id")).to_have_text(["1003", "1002"])
    lines = [line[3:] for line in downloaded(tab)[2:]]
    assert lines == [
        [f"<|reserved_{n}|>", str(1001 + n), f"<|reserved_{n}|>", str(1000 + n)]
        for n in range(2, 12)
    ]


def test_absent_is_told_from_not_in_these_files(tab, related):
    tab.goto(f"{related}compare/pick/?model=base&model=early&model=pieces&model=tuned")
    cells = row(tab, "Image placeholder").locator("td")
    expect(cells).to_have_text([re.compile("image_pad"), "?", "–", re.compile("image_pad")])
    expect(cells.nth(1)).to_have_attribute("title", "not in these files")
    line = next(line for line in downloaded(tab) if line[2] == "image_placeholder")
    assert line[5:9] == ["", "not in these files", "", ""]


def test_a_marker_that_only_the_template_writes_is_shown(tab, related):
    tab.goto(f"{related}compare/pick/?model=base&model=late")
    cell = row(tab, "Start of turn").locator("td").last
    expect(cell).to_have_text("<|im_start|>only in the chat template")


def test_stop_tokens_and_roles(tab, related):
    tab.goto(f"{related}compare/pick/?model=base&model=early")
    stops = row(tab, "Stop tokens").locator("td")
    expect(stops.first.locator("code")).to_have_text(["<|endoftext|>", "<|im_end|>"])
    expect(stops.first).not_to_contain_text("may be more")
    expect(stops.last).to_have_text(re.compile("eot_id.*There may be more"))
    expect(row(tab, "eos_token").locator("code")).to_have_text(["<|im_end|>", "<|eot_id|>"])


def test_the_csv_says_what_the_table_says_of_stop_tokens(tab, related):
    tab.goto(f"{related}compare/pick/?model=early&model=late")
    expect(row(tab, "Stop tokens").locator("small")).to_have_text(
        ["There may be more.", "Listed by ID: 7"]
    )
    assert [line[3:] for line in downloaded(tab) if line[1] == "Stop tokens"] == [
        ["<|eot_id|>", "1002", "<|eot_id|>", "1012"],
        ["", "There may be more.", "", "7"],
    ]


def test_a_cell_says_what_the_name_adds(tab, site):
    tab.goto(f"{site}compare/pick/?model=vision-ocr&category=task")
    meanings = sample("vision-ocr").meanings.items()
    text, variant = next((t, m.variant) for t, m in meanings if m.variant and m.category == "task")
    expect(tab.locator("td > div", has_text=text).locator(".td-variant")).to_have_text(variant)


def test_dead_ends_say_why(tab, related):
    tab.goto(f"{related}compare/pick/?model=base&model=tunde&differences=1")
    expect(tab.locator("td-picker .td-hint")).to_have_text(
        [re.compile("no model named “tunde”. Did you mean tuned"), re.compile("Tick a second")]
    )
    tab.locator("td-picker .td-hint a").first.click()
    expect(tab.locator("thead th")).to_have_text(["Purpose", "base", "tuned"])
    tab.get_by_label("Filter models").fill("nothing like it")
    expect(tab.get_by_text("No model has this name.")).to_be_visible()
    tab.get_by_label("Filter models").fill("acme/Tuned-7B")
    expect(tab.locator(".td-choices label:visible")).to_have_text(["tuned"])


def test_a_site_of_one_model_starts_with_families_beside_it(tab, one_model):
    tab.goto(f"{one_model}compare/pick/")
    built_in = re.compile("built-in")
    expect(tab.locator("thead th")).to_have_text(["Purpose", "qwen2-5-mine", *[built_in] * 3])
    tab.goto(f"{one_model}vocabulary/?text=hello")
    expect(tab.locator("td-vocabulary tbody tr")).to_have_text([re.compile("Ġhello")])


def test_columns_are_picked_on_the_comparison_itself(tab, related):
    tab.goto(f"{related}compare/")
    tab.get_by_text("Pick models").click()
    for name in ("base", "pieces"):
        tab.get_by_label(name, exact=True).check()
    expect(tab.locator("thead:visible th")).to_have_text(["Purpose", "base", "pieces"])
    expect(tab.locator("tbody th[scope=row]").first).to_have_text("Vocabulary")
    tab.locator(".td-tabs a", has_text="Control").click()
    expect(tab.locator(".td h1")).to_contain_text("control")
    expect(tab.locator("thead:visible th")).to_have_text(["Purpose", "base", "pieces"])


def test_a_family_without_a_page_leads_to_the_finder(tab, related):
    tab.goto(f"{related}compare/pick/?model=family:clip")
    tab.locator("td a", has_text="<|startoftext|>").first.click()
    expect(tab.locator("td-finder .td-card").first).to_contain_text("CLIP")


@pytest.mark.parametrize("path", ["compare/control/", "compare/pick/"])
def test_no_table_scrolls_on_its_own_and_a_phone_names_each_cell(new_tab, site, path):
    tab = new_tab(viewport={"width": 375, "height": 700})
    tab.goto(site + path)
    cell = tab.locator("td[data-model]").first
    assert cell.evaluate("cell => getComputedStyle(cell, '::before').content") != "none"
    assert tab.locator(".td-scroll").count() == 0
    assert tab.evaluate("document.documentElement.scrollWidth") <= 375
