"""What names say, alone and among their neighbours."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.meaning.naming import read
from tokdocs.model.categories import CATEGORIES


@pytest.mark.parametrize(
    ("concept", "spellings"),
    [
        ("bos", "<s> <bos> <|begin_of_text|> <｜begin▁of▁sentence｜> <BOS_TOKEN> <acme:bos>"),
        ("eos", "</s> <|endoftext|> [EOS] ⟦end_of_sequence⟧ <|EndOfText|>"),
        ("turn_end", "<|im_end|> <|eot_id|> [|endofturn|] <turn|> <|END_OF_TURN_TOKEN|>"),
        (
            "image_end",
            "<|endofimg|> </image> [IMG_END] <|vision_eos|> <image|> @@end-image@@",
        ),
        ("image_placeholder", "<image> <|imgpad|> <IMG_CONTEXT> <|image_placeholder|>"),
        (
            "tool_call_start",
            "<tool_call> [TOOL_CALLS] <acme_function_call> ◁toolCall▷ <|tool_call>",
        ),
        ("fim_prefix", "<fim_prefix> <｜fim▁begin｜> <fim-prefix>"),
        ("thinking_off", "/nothink <no_think> <|reasoning_mode:none|>"),
        ("speech_recognition", "<|transcribe|> <|task:speech_to_text|> [ASR]"),
        ("speech_synthesis", "<|tts|> <|task:text_to_speech|>"),
        ("language:en", "<|en|> eng_Latn en_XX __en__ <2en> >>eng<< <|lang:en|> <|english|>"),
        ("language:zh-Hant", "zho_Hant <|zh_hant|>"),
        (
            "reserved",
            "[unused7] <SPECIAL_20> [control_8] <|extra_3|> <｜place▁holder▁no▁1｜> [PAD9]",
        ),
        ("sentinel", "<extra_id_0>"),
    ],
)
def test_spellings_of_one_purpose(concept, spellings):
    found = {text: read([text]).meanings[text].concept for text in spellings.split()}
    assert {text: own and own.id for text, own in found.items()} == dict.fromkeys(found, concept)


@pytest.mark.parametrize(
    ("texts", "text", "concept"),
    [
        ("▁<PRE> ▁<SUF> ▁<MID>", "▁<PRE>", "fim_prefix"),
        ("<image> </image>", "<image>", "image_start"),
        ("<|image_start|> <|image|> <|image_end|>", "<|image|>", "image_placeholder"),
        ("<|en|> <|tr|>", "<|tr|>", "language:tr"),
        ("<table> </table> <td> </td> <tr> </tr> <|en|>", "<tr>", "table_row_start"),
        ("<|en|> <|ko|> <|th|> <|asr|>", "<|asr|>", "speech_recognition"),
        ("<|en|> <|zh-sichuan|> <|zh-henan|>", "<|zh-henan|>", "language:zh-x-henan"),
        ("<|uh|> <|ah|> <|yo|> <|oh|> <|huh|>", "<|yo|>", "interjection"),
        ("<formula> <footnote> <code> <paragraph>", "<code>", "code_region_marker"),
        ("<think> <code> <tool_call>", "<code>", "code_start"),
        ("<tool_calls> <tool_call>", "<tool_calls>", "tool_calls_start"),
        ("<s_total> </s_total> <s_receipts>", "<s_receipts>", "task_prompt"),
        ("<|text_start|> <|text_end|> <|endoftext|> <audio>", "<|text_end|>", "text_stream_end"),
    ],
)
def test_context(texts, text, concept):
    assert read(texts.split()).meanings[text].concept.id == concept


@pytest.mark.parametrize(
    "pair",
    ["<x> </x>", "<|x> <x|>", "<|zorp_start|> <|zorp_end|>", "<|zorp|> <|endofzorp|>", "[Z] [/Z]"],
)
def test_unknown_pairs_are_paired_but_get_no_concept(pair):
    opener, closer = pair.split()
    model = read([closer, opener])
    assert model.pairings == {opener: ("start", closer), closer: ("end", opener)}
    assert model.meanings[opener].concept is None


def test_an_unknown_marker_is_not_guessed_at():
    meaning = read(["<|im_start|>", "<|im_end|>", "<|zorblax|>"]).meanings["<|zorblax|>"]
    assert meaning[:4] == ("other", "unrecognised markers", None, None)


@pytest.mark.parametrize(
    ("text", "category", "group"),
    [
        ("©", "punctuation", "other symbols"),
        ("©\ufe0f", "emoji", "emoji"),
        ("⭐\ufe0f", "emoji", "emoji"),
        ("👩🏽\u200d🚀", "emoji", "emoji"),
        ("1\ufe0f\u20e3", "emoji", "emoji"),
        ("🇹🇷", "emoji", "flags"),
        ("😀😀", "other", "words"),
        ("↔", "punctuation", "arrows"),
        ("λ", "punctuation", "maths"),
        ("λόγος", "other", "words"),
        ("₺", "punctuation", "currency"),
        ("▁▁", "punctuation", "white space"),
        ("\n\n", "punctuation", "white space"),
        ("image", "other", "words"),
    ],
)
def test_characters_and_words(text, category, group):
    assert read([text]).meanings[text][:2] == (category, group)


@pytest.mark.parametrize(
    ("texts", "pattern", "concept", "holes", "descending"),
    [
        ([f"<loc_{n}>" for n in (0, 1, 2, 6)], "<loc_N>", "coordinate", ((3, 5),), False),
        ([f"<|{n / 50:.2f}|>" for n in range(60)], "<|N|>", "timestamp", (), False),
        ([f"<extra_id_{n}>" for n in (2, 1, 0)], "<extra_id_N>", "sentinel", (), True),
        ([f"<|v2_zorp_{n}|>" for n in range(300)], "<|v2_zorp_N|>", "discrete_code", (), False),
        (
            [f"<row_{r}_col_{c}>" for r in (1, 2) for c in (1, 2)],
            "<row_N_col_M>",
            "tile_position",
            (),
            False,
        ),
    ],
)
def test_series(texts, pattern, concept, holes, descending):
    model = read(texts)
    (series,) = model.series
    assert (series.pattern, series.holes, series.descending) == (pattern, holes, descending)
    assert len(series.members) == len(texts)
    assert {meaning.concept.id for meaning in model.meanings.values()} == {concept}


@pytest.mark.parametrize("closers", [1, 10, 60])
def test_a_long_run_names_no_partner_of_its_first_member(closers):
    model = read([f"<zorp_{n}>" for n in range(60)] + [f"</zorp_{n}>" for n in range(closers)])
    assert model.meanings["<zorp_7>"].description == "Opens the field zorp."
    assert model.pairings == {}


def test_a_long_run_is_no_misspelling_of_one_token():
    model = read([*(f"<|zorp_{n}>" for n in range(60)), "<|zorp_0|>"])
    assert model.meanings["<|zorp_7>"].description == "Opens the field zorp."


_PIECES = st.sampled_from(["<", "|", ">", "/", "_", "end", "image", "en", "1", "2", ".", "s", " "])


@given(st.lists(st.text() | st.lists(_PIECES).map("".join), min_size=1, unique=True))
def test_any_texts_get_one_category_each_and_pairs_are_mutual(texts):
    model = read(texts)
    assert sorted(t.text for found in model.by_category.values() for t in found) == sorted(texts)
    assert model.by_category.keys() <= CATEGORIES.keys()
    for text, (_, partner) in model.pairings.items():
        assert partner is None or model.pairings[partner].partner == text
