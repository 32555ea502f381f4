"""The browser's tokenizer against Python's, on the same definition."""

import json
import random

import pytest
import tokenizers

import tokdocs
from tests.browser.libraries import needs_libraries
from tests.corpus_lists import NOT_RUNNABLE
from tests.oracles.test_gguf import telling
from tests.oracles.texts import FIXED, FRAGMENTS
from tests.support import SHARED, needs_shared, write_files
from tokdocs.run.engine import BadTextError, Engine
from tokdocs.run.runner import Runner
from tokdocs.run.stand_in import browser_engine
from tokdocs.runtimes import steps
from tokdocs.runtimes.steps import added_token
from tokdocs.site.tokenizer_files import tokenizer_files

pytestmark = needs_libraries

CORPUS = SHARED / "corpus"
SOURCES = sorted(
    [*CORPUS.glob("models/*"), *CORPUS.glob("wild/*"), *CORPUS.glob("vectors/**/*.gguf")]
)
# Where JavaScript, or the library, reads text otherwise than Python's `tokenizers`.
TRAPS = [
    "\ufeff",
    "\x1c",
    "ΟΔΟΣ",
    "\U00020bb7",
    "١٢",
    "$&",
    "'ſ",
    "\uff5e",
    "\u200d",
    "\0",
    "\ufffd",
]
RUN = """async ([names, texts, sequences]) => {
  const { WorkerClient } = await import("./engine/worker-calls.js");
  const remote = new WorkerClient("tokenizer-worker.js");
  await remote.call("load", await Promise.all(names.map(async (n) => (await fetch(n)).blob())));
  const refusal = (error) => ({ refused: error.message });
  const ids = (text) => remote.call("encode", text, { addsSpecialTokens: true, most: 0 });
  const found = await Promise.all([
    Promise.all(texts.map((text) => ids(text).then(({ ids }) => [...ids], refusal))),
    Promise.all(sequences.map((one) => remote.call("decode", [one]).then(String, refusal))),
  ]);
  remote.stop();
  return JSON.stringify(found);
}"""


@pytest.fixture
def in_browser(assets_page, assets_folder):
    """Gives an engine's IDs for texts, and texts for IDs, as the browser works them out."""

    def run(engine, texts, sequences=()):
        files = {f.name: f.data for f in tokenizer_files(engine)}
        write_files(assets_folder, files)
        return json.loads(assets_page.evaluate(RUN, [list(files), texts, list(sequences)]))

    return run


def mixtures(parts, count):
    chance = random.Random(0)
    return ["".join(chance.choices(parts, k=chance.randint(1, 8))) for _ in range(count)]


def answers(work, items):
    """Python's answer to each item, or None for a refusal, which fails its whole batch."""
    try:
        return work(items)
    except BadTextError:
        if (half := len(items) // 2) == 0:
            return [None]
        return answers(work, items[:half]) + answers(work, items[half:])


def disagreements(in_browser, engine, texts):
    """Each text, or list of IDs, with the two answers. None stands for a refusal."""
    ids = answers(lambda some: engine.ids(some, add_special_tokens=True, splits=False), texts)
    sequences = [part for found in ids if found for part in (found, found[1::2])]
    decoded = answers(engine.decode, sequences)
    found = [one for part in in_browser(engine, texts, sequences) for one in part]
    cases = zip(texts + sequences, ids + decoded, found, strict=True)
    return [
        ascii((given, python, ours))
        for given, python, ours in cases
        if python != (None if isinstance(ours, dict) else ours)
    ]


@needs_shared
@pytest.mark.parametrize(
    "source",
    [s for s in SOURCES if s.name not in NOT_RUNNABLE],
    ids=lambda path: f"{path.parent.name}/{path.name}",
)
def test_the_corpus(in_browser, source):
    engine = browser_engine(Runner(tokdocs.load(source).tokenizer))
    added = [token["content"] for token in engine.definition.added_tokens]
    markers = [*added[:6], *added[-3:], *(text.upper() for text in added[:2])]
    texts = FIXED + mixtures(FRAGMENTS + TRAPS + markers, 150)
    assert disagreements(in_browser, engine, texts) == []


@pytest.mark.parametrize("pre", ["deepseek-v3", "glm4", "raon", "nemotron-3.5-embed", "mmbert"])
def test_a_ggufs_split(in_browser, pre, tmp_path):
    texts = FIXED + mixtures([*FRAGMENTS, *TRAPS, " ~/", "<\u200c", "\n"], 150)
    engine = Runner(tokdocs.load(telling(tmp_path / "m.gguf", pre, texts)).tokenizer).engine
    assert disagreements(in_browser, engine, texts) == []


LETTERS = "ab AB▁1١.,$&σςΣé\u0301\ufeff\x85"
PAIRS = [(left, right) for left in "ab ▁1١." for right in "ab 1١."]
VOCABULARY = dict.fromkeys(["<unk>", *LETTERS, *map("".join, PAIRS), "<0x7A>"])
IDS = {text: number for number, text in enumerate(VOCABULARY)}
BEHAVIOURS = ("Removed", "Isolated", "Contiguous", "MergedWithPrevious", "MergedWithNext")
UNIGRAM = {"type": "Unigram", "unk_id": 0, "vocab": [[text, -1.0] for text in IDS]}
STEPS = [
    *(
        {"pre_tokenizer": steps.split(r"[.1]") | {"behavior": behavior, "invert": invert}}
        for behavior in BEHAVIOURS
        for invert in (False, True)
    ),
    *({"pre_tokenizer": steps.split(pattern)} for pattern in (r"a++a|b", r"[ab]?+b", r"a*")),
    *(
        {"pre_tokenizer": {"type": name}}
        for name in ("Whitespace", "WhitespaceSplit", "BertPreTokenizer", "Punctuation")
    ),
    *({"pre_tokenizer": {"type": "Digits", "individual_digits": on}} for on in (False, True)),
    {"pre_tokenizer": {"type": "CharDelimiterSplit", "delimiter": "."}},
    *(
        dict.fromkeys(["pre_tokenizer", "decoder"], steps.metaspace(scheme, splits=splits))
        for scheme in ("always", "first", "never")
        for splits in (False, True)
    ),
    *(
        {"normalizer": step, "pre_tokenizer": steps.metaspace("first")}
        for step in (
            {"type": "Lowercase"},
            {"type": "Strip", "strip_left": True, "strip_right": True},
            {"type": "StripAccents"},
            steps.replace("a", "$&"),
            steps.replace(" {2,}", "b", is_regex=True),
            steps.replace("ab", ""),
        )
    ),
    *(
        {"added_tokens": [added_token("<x>", len(IDS), special=True, **{flag: True})]}
        for flag in ("single_word", "lstrip", "rstrip")
    ),
    {"added_tokens": [added_token("<x>", len(IDS), special=True)], "splits_special": True},
    {"model": steps.byte_pairs(IDS, PAIRS)},
    {"model": steps.byte_pairs(IDS, PAIRS, unk_token="<unk>", fuse_unk=True)},
    {"model": UNIGRAM},
    {"model": UNIGRAM | {"byte_fallback": True}},
    {"model": {"type": "WordLevel", "vocab": IDS, "unk_token": "<unk>"}},
]


@pytest.fixture(scope="module")
def engine_with():
    plain = steps.TokenizerDefinition("the test", steps.byte_pairs(IDS, PAIRS, unk_token="<unk>"))
    return lambda **changes: Engine.of(plain._replace(**changes))


@pytest.mark.parametrize("changes", STEPS, ids=lambda changes: str(changes)[:110])
def test_each_step_and_setting(in_browser, engine_with, changes):
    texts = mixtures([*LETTERS, "a", "b", "  ", "..", "z", "q", "<x>", "<unk>"], 150)
    assert disagreements(in_browser, engine_with(**changes), texts) == []


@pytest.mark.parametrize(
    ("pattern", "refused", "accepted"),
    [
        (r"a\s*\Z", "a\x1c", "a\nb"),
        (r"(?!É)(?i:É)", "é", "É"),
        (r">>(?s:.*?)<<", ">>\n<<", ">>"),
        (r"[\U0001f600-\U0001f601]|a\ \-\#", "😁", "a"),
    ],
)
def test_it_refuses_what_python_refuses(in_browser, engine_with, pattern, refused, accepted):
    engine = engine_with(refused=[pattern])
    assert [engine.can_encode(text) for text in (refused, accepted)] == [False, True]
    assert disagreements(in_browser, engine, [refused, accepted]) == []


def test_a_step_that_it_does_not_know_gives_no_ids(in_browser, engine_with):
    [found], _ = in_browser(engine_with(pre_tokenizer={"type": "UnicodeScripts"}), ["a"])
    assert found == {"refused": "the browser cannot run its step UnicodeScripts"}


EVERY_CHARACTER = """async ([description, before]) => {
  const [{ unsafeCharacterFinder }, { normaliser }, { preTokenizer }] = await Promise.all(
    ["unicode", "normalisers", "pre-tokenizers"].map((name) => import(`./engine/${name}.js`)));
  const findUnsafe = unsafeCharacterFinder(description);
  const text = Array.from({ length: 0x33500 }, (_, point) => String.fromCodePoint(point))
    .filter((char) => char.isWellFormed() && !findUnsafe(char))
    .map((char) => before + char).join("");
  const words = preTokenizer(description.pre_tokenizer)(normaliser(description)(text).text, true);
  return JSON.stringify([text, words.map((word) => word.text)]);
}"""
BERT = dict.fromkeys(["clean_text", "handle_chinese_chars", "strip_accents", "lowercase"], True)


@pytest.mark.parametrize(
    ("normalizer", "splitter", "before"),
    [
        ({"type": "NFKC"}, None, "a\u0345"),
        ({"type": "StripAccents"}, None, ""),
        ({"type": "BertNormalizer", **BERT}, {"type": "BertPreTokenizer"}, "a"),
        (None, {"type": "Whitespace"}, "a"),
        (None, steps.split(r"a\p{Lu}|a\p{Ll}b?|\p{L}+|\p{N}|a?\p{M}|\p{P}a|\p{S}a?"), "a"),
    ],
)
def test_every_character_is_read_as_python_reads_it_or_refused(
    assets_page, normalizer, splitter, before
):
    description = steps.TokenizerDefinition(
        "the test", steps.byte_pairs({}, []), normalizer, splitter
    )
    text, words = json.loads(assets_page.evaluate(EVERY_CHARACTER, [description.content, before]))
    assert len(text) > 140_000
    python = tokenizers.Tokenizer.from_str(json.dumps(description.content))
    text = python.normalizer.normalize_str(text) if normalizer else text
    cut = [word for word, _ in python.pre_tokenizer.pre_tokenize_str(text)] if splitter else [text]
    pairs = zip("\0".join(cut), "\0".join(words), strict=True)
    assert next((ascii(pair) for pair in pairs if pair[0] != pair[1]), None) is None
