"""Names that are easy to misread. In each row, the token under test is the last."""

import re

import pytest

from tests.meaning.naming import read
from tests.support import decoder


def last(row):
    texts = row.split()
    if "#" in texts[-1]:  # a run of 300
        texts[-1:] = [texts[-1].replace("#", str(n)) for n in range(300)]
    return read(texts).meanings[texts[-1]]


def table(text):
    return [tuple(part.strip() for part in line.split("=>")) for line in text.strip().splitlines()]


CONCEPTS = """
<|tool_call_start|> <|tool_call_end|> <|tool_call|> => tool_call_marker
<|end_time|> <|start_time|> => start_time
<|start_time|> <|end_time|> => end_time
<|startoftranscript|> => transcript_prompt
<|endoftranscript|> <|startoftranscript|> => transcript_start
<|discarddensecaption|> => omission
<|task:image_dense_captioning|> => dense_captioning
<|reasoning_mode:short|> => thinking_effort
<|speak|> <|listen|> => listen
<|overlap|> <|backchannel|> <|turn_yield|> <|hold|> => turn_hold
<|interruption_repair|> => interruption_repair
<|json_start|> <|markdown_start|> <|json_end|> <|code_start|> => code_start
<formula> <footnote> <table> <image> => image_placeholder
<formula> <footnote> <table> <|endoftext|> => eos
<checkbox_selected> => checkbox_marker
<text_break> => text_break
[IMG_END] [IMG] => image_placeholder
<|endofimg|> <|img|> => image_start
<|soft_audio_start|> => audio_start
<|vid_frame_separator|> => frame_separator
<|CROP_ROW_SEP|> => tile_separator
<|CROP_COL_SEP|> => tile_column_separator
<|tool:param:name|> => argument_name_start
<|tool:params:type|> => argument_type_start
<s>NOTUSED </s>NOTUSED => reserved
<unk>NOTUSED => reserved
<unused_start> <unused_end> => reserved
<eos_title> <bos_title> => title_start
<find_entity> => extraction
[usr] [sys] => system_party
<user> <assistant> <system> => system_role
<extra_id_1000> => reserved
<extra_id_7> => sentinel
<c_#> => discrete_code
<|message_user|> <|message_model|> => assistant_role
<|user|> <|start_content|> => content_start
<|audio|> <|startofword|> <|endofword|> => spoken_word_end
<sos/eos> => eos
</scratch_pad> <scratch_pad> => reasoning_start
</s_end_date> <s_end_date> => document_field_start
</s_task> <s_task> => document_field_start
</task> <task> => problem_start
<tts_end> <tts_start> => text_to_speak_start
<|end-latent|> <|start-latent|> => latent_reasoning_start
<speaker1> => participant
<|laugh|> <speaker1> => speaker
<|title|> => title_start
<footnote> <|title|> => heading_marker
<|pause|> => thinking_pause
<|laugh|> <|pause|> => pause
<sad> <happy> <angry> <fear> => mood
<|laugh|> <sad> => emotion
<VERSE> <CHORUS> => lyrics_section
<INPUT_END> <INPUT_START> => input_start
<user> <bot> => assistant_role
<bug> </bug> <summary> </summary> </code> <code> => code_start
<image> <x_0.#> => coordinate
<fim_eot> => fim_stop
<EMAIL> => redaction
<class_Picture> => label
<LOCATION> => entity_type
<action_#> => action_code
<item_#> => item_code
<s_a_#> => item_code
<b_#> => discrete_code
<user_#> => discrete_code
<|tok_#|> => reserved
<|image|> <|height32|> => image_size
<image> <boi> <eoi> => image_end
<h2> => html_start
<e2e4> => chess_move
<p>A => residue
[AE1] => phone
[Si] [/Si] => molecule_symbol
[C@@H] => molecule_symbol
[Etts] [Stts] => text_to_speak_start
<en2de> => translation_direction
<en-vi> => translation_direction
<to_en> => language:en
>>fra<< => language:fr
<|en|> <src> => source_text_start
<|source_id|> => source_start
<|i2t|> => captioning
<|text2image|> => image_generation
<AA2fold> => conversion
<extract_data_table> => extraction
<title_generation> => generation_task
<OCR_WITH_REGION> => located_ocr
<|coughing|> => sound_event
<|clapping|> => sound_event
<|tongue_click|> => sound_event
<|double_click|> => interface_action
<|turn_left|> => movement
<|gripper_close|> => gripper
<|boxed|> => answer_start
<|no_tool|> => tools_off
<tool_code> => tool_call_start
<|unsafe|> => safety_label
<|ooc|> => out_of_character_start
<INDENT> => indentation
<助手> <用户> => user_role
__eou__ => turn_end
NoteOn_60 => note
TimeSig_4/4 => note
<NEXT_INPUT> => item_separator
<Column> => table_part
<sos_u> <eos_u> => user_role_end
<en> <es> <ja> <ru> <bos> => bos
<|hindi|> => language:hi
<|tamil|> <|bengali|> => language:bn
<user> => user_mention
<|system|> <|/system|> => system_role_end
<|im_user|> => user_role
[PER] [ORG] [LOC] => entity_type
<image> [LOC] => location_marker
[OBJ:LOC] => object_entity
<style=spoken> => style
<genre:unknown> => style
<prog_TS> => programming_language
<no_bbox> => omission
<no_answer> => abstention
<|patch_pad|> => image_placeholder
<|pnc|> <|nopnc|> => text_normalisation
<hi> </hi> <fa> </fa> <de> </de> </th> <th> => language:th
<subj> <obj> => object_entity
<image> </obj> <obj> => object_in_picture_start
<c_plus_plus> => programming_language
<|action_sep|> => separator
<to_hindi> => language:hi
<|task_t2s|> => speech_synthesis
<|thinking|> => reasoning_start
Question: => question_start
[MENTION] => mention
<year_1990> => attribute
[MALE] => gender
<|laugh|> [MALE] => voice_gender
<|laugh|> <|emo:undefined|> => emotion
[e:lyrics] [s:lyrics] => written_lyrics_start
<tool> </tool> => tool_block_end
<code_to_intermediate> => intermediate_code
<java> <php> <ruby> <go> => programming_language
"""

PLACES = """
<|diagnosis|> => control
<|wrist_cam|> => modality
<|laugh|> <|cough|> <|sigh|> <|zorblax|> => modality
[RULE] [FILE] [QUERY] [SRCIP] [DSTIP] => control
<user_id_hash> => control
<email> </email> => control
<sentiment> </sentiment> => control
<eoc> => control
</AUDIO_ANALYSIS> <AUDIO_ANALYSIS> => modality
<EOT> <SOT> => control
<|laugh|> [Ebreak] [Sbreak] => modality
[NN] [IN] [TO] => control
<id> </id> </to> <to> => control
</it> <it> => control
<point> => control
<ROUTE_DIFF> => control
<bop> <eop> => control
<sos_z> <eos_z> => control
[NST] [NED] [ADM] => control
<e_zorp> <s_zorp> => control
<image> </image> </zorp> <zorp> => control
"""


@pytest.mark.parametrize(("row", "concept"), table(CONCEPTS))
def test_concept(row, concept):
    assert last(row).concept.id == concept


@pytest.mark.parametrize(("row", "category"), table(PLACES))
def test_a_hint_a_partner_or_siblings_give_a_place_but_no_concept(row, category):
    meaning = last(row)
    assert (meaning.category, meaning.concept) == (category, None)
    assert not meaning.description or re.search("the field|not known", meaning.description)


@pytest.mark.parametrize(
    "row",
    [
        "<|laugh|> <|zorblax|>",
        "<|laugh|> <|cough|> <|zorblax|>",
        "<|£|>",
        "<t5>",
        "[S]",
        "<NO_MP>",
        "[1.0] [1.5] [2.0]",
        "<|laugh|> <|cough|> [zorblax]",
        "<think> </think> <tool_call> </tool_call> <zorblax>",
        "<|identity|>",
        "<|append|>",
        "<boss>",
        "<diving>",
        "<waves>",
        "<stranger>",
    ],
)
def test_nothing_explains(row):
    assert last(row)[:4] == ("other", "unrecognised markers", None, None)


@pytest.mark.parametrize(
    "word",
    [
        "DNA",
        "SQL",
        "file_name",
        "c3",
        "patient",
        "Python",
        "用户",
        "▁\\hat{",
        "(\\theta)",
        "(1-x)",
        "_{i}",
        "}{dx}",
    ],
)
def test_added_words_stay_words(word):
    assert last(f"<|laugh|> <|cough|> {word}").group == "words"


@pytest.mark.parametrize(
    ("row", "category", "description"),
    [
        ("[/WEIGHT] [WEIGHT]", "control", 'Opens the field WEIGHT, which "[/WEIGHT]" closes.'),
        ("<|endofbox|>", "control", "Closes the field box."),
        ("<|im_end|> <|im_end>", "control", 'Looks like a misspelling of "<|im_end|>".'),
        ("<western> <noir> <sitcom> <action>", "task", "label or steer the text: action."),
        ("<|task:ocr_with_format_latex|>", "task", 'The format is "latex".'),
        ("<|task:zh-captioning|>", "task", "The language is Chinese."),
        ("<|reasoning_mode:deep|>", "task", 'The thinking setting is "deep".'),
        ("<|java|> <|rust|> <|c++|>", "task", 'The language is "c++".'),
        ("<genre_rock>", "task", '"rock".'),
        ("[CTX_DAILY] [CTX_LIT] [CTX_CHURCH]", "task", "steer the text: CTX CHURCH."),
        ("<EOA> <BOA>", "control", 'Opens the field A, which "<EOA>" closes.'),
        ("[END] [START]", "control", "Marks the start of a text or of some part of it."),
        ("<start> <end>", "control", "Marks the end of a text or of some part of it."),
        ("<|accent_uk|>", "task", 'The language is "uk".'),
        ("[EOS_Q] [BOS_Q]", "control", 'Opens the field Q, which "[EOS_Q]" closes.'),
        ("<sos_zorp> <eos_zorp>", "control", 'Closes the field zorp, which "<sos_zorp>" opens.'),
        ("\x01", "punctuation", "Control character."),
        ("[TAIL-E] [TAIL-S]", "control", 'Opens the field TAIL, which "[TAIL-E]" closes.'),
        ("<|endzorp|> <|beginzorp|>", "control", 'field zorp, which "<|endzorp|>" closes.'),
        ("</box> <box>", "control", 'Opens the field box, which "</box>" closes.'),
        ("TRACK_END TRACK_START", "control", 'field TRACK, which "TRACK_END" closes.'),
        ("<diacritize>", "task", "Probably asks the model for the task diacritize."),
        ("</s_patient_id> <s_patient_id>", "control", 'The field is "patient id".'),
        ("[QUES]", "control", "Introduces a question."),
        ("<image> <table>", "modality", "Marks a table."),
        ("<|double_click|>", "control", 'The operation is "double click".'),
        ("__en__ __fr__ __de__ __es__ __kbp__", "task", 'Sets the language "kbp".'),
    ],
)
def test_what_the_name_shows(row, category, description):
    meaning = last(row)
    assert meaning.category == category
    assert meaning.description.endswith(description)


@pytest.mark.parametrize("text", ["[FINDINGS]", "<link>", "<|quad_space|>", "<|unknown_info|>"])
def test_a_lone_everyday_word_is_not_guessed_at(text):
    assert last(text).description is None


def test_a_short_named_series_conditions_the_model():
    assert last("<SIM70> <SIM80> <SIM90>")[:4] == ("task", "modes", None, None)
    assert last("<P1> <P2> <P3>").category == "other"


def test_a_long_run_of_one_letter_marks_no_entities():
    model = read(f"<e{n}>" for n in range(100))
    assert not any(meaning.concept for meaning in model.meanings.values())


def test_a_special_word_is_neither_ordinary_nor_guessed_at(load_files):
    words = ["ADDRESS", "MUL", "SLT", "BYTE", "FUNC_COT", "{{ 1+1 }}"]
    config = {"added_tokens_decoder": decoder([*words, "PI:URL"])}
    meanings = load_files({"tokenizer_config.json": config}).meanings
    assert {meanings[word][:3] for word in words} == {("other", "unrecognised markers", None)}
    assert meanings["PI:URL"].concept.id == "redaction"


@pytest.mark.parametrize("size", [10, 60])
def test_only_a_runs_special_members_are_called_special(load_files, size):
    tokens = decoder(f"zq{number}" for number in range(size))
    for number in list(tokens)[size // 2 :]:
        tokens[number]["special"] = False
    model = load_files({"tokenizer_config.json": {"added_tokens_decoder": tokens}})
    for token in model.tokens:
        assert ("flagged special" in model.meanings[token.text].description) == token.special
