"""Copying a prompt, and showing its IDs."""

import ast
import json

import pytest

from tests.site.test_model_pages import PROMPT, TEMPLATE, chat_model
from tests.support import decoder


@pytest.fixture(scope="module")
def address(new_site):
    files = {f"specs/chat/{name}": data for name, data in chat_model().items()}
    config = {"added_tokens_decoder": decoder(["<|s|>", "<|e|>"]), "chat_template": TEMPLATE}
    files["specs/partial/tokenizer_config.json"] = config
    return new_site(files)


def copied(tab, box, what):
    box.get_by_role("button", name=f"Copy as {what}").press("Enter")
    box.get_by_text(f"Copied as {what}.").wait_for()
    return tab.evaluate("navigator.clipboard.readText()")


def test_each_copy_keeps_the_last_newline(tab, address):
    tab.goto(f"{address}models/chat/chat/")
    box = tab.locator("#prompt ~ td-prompt").first
    assert copied(tab, box, "text") == PROMPT
    assert ast.literal_eval(copied(tab, box, "a Python literal")) == PROMPT
    assert json.loads(copied(tab, box, "a JSON literal")) == PROMPT
    assert json.loads(copied(tab, box, "IDs"))[:2] == [256, 258]
    box.locator("pre").select_text()
    tab.keyboard.press("Control+C")
    assert tab.evaluate("navigator.clipboard.readText()") == PROMPT


def test_a_refused_copy_is_not_reported_as_done(tab, address):
    tab.goto(f"{address}models/chat/chat/")
    # As on plain http, where only the old command is there.
    tab.evaluate("() => { delete Navigator.prototype.clipboard; }")
    box = tab.locator("#prompt ~ td-prompt").first
    box.get_by_role("button", name="Copy as text").click()
    box.get_by_text("Copied as text.").wait_for()
    tab.evaluate("() => { document.execCommand = () => false; }")
    box.get_by_role("button", name="Copy as IDs").click()
    assert box.get_by_role("status").text_content() == "The browser did not allow copying."


def test_ids_keep_the_shading(tab, address):
    tab.goto(f"{address}models/chat/chat/")
    box = tab.locator("td-prompt").first
    box.get_by_role("button", name="Show IDs").click()
    shaded = box.locator(".td-pieces .td-shaded")
    pieces = shaded.locator("code").all_text_contents()
    assert "".join(pieces) == "The capital is Paris.<|e|>That is Tokyo.<|e|>"
    assert shaded.last.locator("small").text_content() == "259"
    assert box.locator("pre").is_hidden()


def test_without_a_vocabulary_only_markers_have_ids(tab, address):
    tab.goto(f"{address}models/partial/chat/")
    box = tab.locator("td-prompt").first
    box.get_by_role("button", name="Show markers' IDs").click()
    assert box.locator("[data-id]").first.get_attribute("data-id") == "1000"
    assert box.get_by_role("button", name="Copy as IDs").count() == 0


@pytest.mark.parametrize("below", [-20, 25])
def test_a_prompt_selected_with_the_mouse_keeps_its_last_newline(tab, address, below):
    tab.goto(f"{address}models/chat/chat/")
    box = tab.locator("#prompt ~ td-prompt").first
    box.get_by_role("button", name="Copy as text").wait_for()
    box.evaluate("box => box.scrollIntoView({block: 'center'})")
    pre = box.locator("pre").bounding_box()
    tab.mouse.move(pre["x"] + 4, pre["y"] + 20)
    tab.mouse.down()
    tab.mouse.move(pre["x"] + 400, pre["y"] + pre["height"] + below - 20, steps=5)
    tab.mouse.up()
    tab.keyboard.press("Control+C")
    assert tab.evaluate("navigator.clipboard.readText()") == PROMPT
