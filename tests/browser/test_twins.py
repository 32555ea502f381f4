"""The JavaScript side of the logic that the scripts repeat."""

import json

from tests.site.twins import CASES, each_twin
from tests.support import AWKWARD
from tokdocs.site.markup import anchor

# Each twin's module, and a function of that module and a case's arguments.
TWINS = {
    "invisible": ("lib/text.js", "(m, char) => m.isInvisible(char)"),
    "signs": (
        "lib/token.js",
        "(m, text) => [...m.tokenCode(text).children].map((span) => span.dataset.sign)",
    ),
    "looks": ("lib/lookalikes.js", "(m, text) => m.foldLookalikes(text)"),
    "core": ("lib/lookalikes.js", "(m, text) => m.bareName(text)"),
    "one_edit_apart": ("lib/lookalikes.js", "(m, a, b) => m.oneEditApart(a, b)"),
    "marker_shapes": ("playground/markers.js", "(m, text) => text.match(m.MARKER_SHAPE) ?? []"),
    "split": (
        "lib/text.js",
        """(m, tokens, text) =>
            m.splitter(tokens.map((text) => ({ text })))(text).map((piece) => piece.text)""",
    ),
    "character_kind": ("lib/text.js", "(m, text) => m.characterKind(text)"),
    "counted": ("lib/dom.js", "(m, number, noun) => m.counted(number, noun)"),
    "logged_ids": (
        "lib/logged-ids.js",
        "(m, text) => m.parseLog(text).lists.map(({ ids }) => ids)",
    ),
    "logged_names": (
        "lib/logged-ids.js",
        "(m, text) => m.parseLog(text).lists.map(({ name }) => name)",
    ),
    "logged_left_out": ("lib/logged-ids.js", "(m, text) => m.parseLog(text).leftOut"),
}


def answers(tab, module, function, arguments):
    """The function's answer to each list of arguments. JSON carries a lone surrogate unharmed."""
    script = f"""async (cases) => {{
        const module = await import("./{module}");
        return JSON.stringify(JSON.parse(cases).map((given) => ({function})(module, ...given)));
    }}"""
    return json.loads(tab.evaluate(script, json.dumps(arguments)))


@each_twin
def test_javascript_gives_the_tables_answers(assets_page, name):
    arguments = [given for given, _ in CASES[name]]
    found = answers(assets_page, *TWINS[name], arguments)
    assert list(zip(arguments, found, strict=True)) == CASES[name]


def test_the_script_knows_a_tokens_anchor_from_a_headings(assets_page):
    anchors = [[anchor(text)] for text in AWKWARD] + [["findings"], ["finding-1"]]
    found = answers(
        assets_page, "tables/position.js", "(m, text) => m.TOKEN_ANCHOR.test(text)", anchors
    )
    assert found == [True] * len(AWKWARD) + [False, False]
