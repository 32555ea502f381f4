groups:
  tasks:
    task:
      label: task selector
      alone: Put in the prompt to choose one of the jobs that the model was trained for.
      selects: [task]
    task_prompt:
      label: task prompt
      alone: Given to the decoder as its first token, to choose the task or dataset to imitate.
    speech_recognition:
      label: speech recognition
      alone: Asks for the words in the audio, written down in the language spoken.
      names: [speech to text, transcribe, asr, stt, speech recognition, audio to text]
      exact: [s t, transcript task]
    speech_synthesis:
      label: speech synthesis
      alone: Asks for the given text to be spoken, as audio tokens.
      names: [text to speech, speech synthesis]
      exact: [tts, synthesize]
    speech_to_speech:
      label: speech to speech
      alone: Asks for a spoken reply to spoken input.
      names: [speech to speech, text speech to speech]
      exact: [sts, vc, voice conversion]
    speech_understanding:
      label: speech understanding
      alone: Asks for a written reply to input that holds speech.
      names: [text speech to text]
      exact: [understand, understanding, ser, aed]
    text_to_text:
      label: text to text
      alone: Asks for a written reply to written input, with no other modality involved.
      names: [text to text]
    translation:
      label: translation
      alone: Asks for the input's meaning in another language.
      names: [translate]
      exact: [ast]
    duplex_task:
      label: full-duplex conversation
      alone: Asks the model to listen and speak at once, rather than in turns.
      names: [full duplex]
    diarisation:
      label: speaker diarisation
      alone: Chooses whether the transcript says who speaks when.
      names: [diarize, diarization, diarise]
    captioning:
      label: captioning
      alone: Asks for a description in words of the picture or other input.
      names: [image caption, video caption, audio caption, table caption, image to text, describe]
      exact: [cap, ncap, detailed caption, more detailed caption]
      selected: [caption]
    dense_captioning:
      label: dense captioning
      alone: Concerns descriptions of a picture's separate regions, rather than of the whole.
      names: [dense caption, region caption, region cap, region to description, region to desciption]
      exact: [dcap]
    object_detection:
      label: object detection
      alone: Asks for the objects in a picture, each with a label and a box.
      names: [object detection, region proposal]
      exact: [od, proposal]
      selected: [detection]
    grounding_task:
      label: visual grounding
      alone: Asks the model to tie phrases to the places in the picture that they refer to.
      names: [image grounding, phrase grounding]
      exact: [grounding, grd, refer, identify]
    segmentation:
      label: segmentation
      alone: Asks for the outline or pixel mask of things in a picture.
      names: [segmentation]
    ocr_task:
      label: text recognition
      alone: Asks for the text that is visible in a picture.
      exact: [ocr]
      selected: [ocr, ocr detection]
      when: {start: recognised_text, end: recognised_text}
    formatted_ocr:
      label: text recognition into markup
      alone: Asks for a page's content in the named format, so that its structure is kept.
      selected: [ocr with format, ocr with format image caption]
    chart_parsing:
      label: chart recognition
      alone: Asks for a chart or diagram as data, or as code that would draw it again.
      selected: [chart, ocr chart with format, ocr with nodes, diagram]
    molecule_recognition:
      label: molecule recognition
      alone: Asks for a drawn chemical structure in a notation that programs can read.
      selected: [molecule, ocr molecule with format]
    score_recognition:
      label: sheet music recognition
      alone: Asks for printed music in a text notation.
      selected: [staff, ocr staff with format]
    layout_analysis:
      label: layout analysis
      alone: Asks for a page's regions, such as titles, tables and figures, with their positions.
      selected: [layout, document layout]
    image_tagging:
      label: image tagging
      alone: Asks for the concepts that a picture shows, rather than for sentences about it.
      selected: [concept, tagging]
    orientation:
      label: orientation detection
      alone: Asks how a picture or page is rotated.
      selected: [orientation, rotation]
    image_generation:
      label: image generation
      alone: Asks for a picture or video to be made or changed from a description.
      names: [text to image, text to video, image edit]
      exact: [t i, t v, mmu]
    question_answering:
      label: question answering
      alone: Asks for the answer to a question about the supplied picture or document.
      names: [qa, vqa, docvqa, question answering]
    classification_task:
      label: classification
      alone: Asks for one label from a fixed set.
      names: [classify, classification, sentiment, rvlcdip]
      exact: [ner, nli]
    rewriting:
      label: rewriting
      alone: Asks for the input in other words, such as shorter, simpler or corrected.
      names: [paraphrase, rewrite, simplify]
      selected: [summary]
    agent_task:
      label: agent work
      alone: Asks the model to pursue a goal over several steps, acting as it goes.
      selected: [agent, workflow]
    tool_task:
      label: tool use
      alone: Tells the model that the request is to be met by calling tools.
      selected: [tool use, tool]
    rag_task:
      label: retrieval-augmented answering
      alone: Asks for an answer that rests on retrieved passages.
      exact: [rag]
      selected: [retrieval]
    code_task:
      label: code execution
      alone: Asks the model to solve the request by writing code and using its output.
      selected: [code execution, code]
    data_task:
      label: data analysis
      alone: Asks for findings drawn from tables or other data.
      selected: [data analysis]

  languages:
    language_selector:
      label: language selector
      alone: Sets the language or dialect of the text or speech that follows, or asks the model to find it.
      names: [dialect, accent, predict language, unk language, source language, target language]
      weak: [language]
      exact: [lid, multilingual]
      nearby: [auto]
    code_switching:
      label: mixed languages
      alone: Announces text or speech that switches between languages.
      names: [code switch, code switching, mixed language, mixed en, mixed zh]

  modes:
    mode:
      label: mode selector
      alone: Put in the prompt to switch the model to another way of answering.
      selects: [mode]
    thinking_on:
      label: thinking on
      alone: Asks the model to reason at length before it answers.
      exact: [think, to think, think on, enable think, use think]
      when: {start: reasoning, end: reasoning}
    thinking_off:
      label: thinking off
      alone: Asks the model to answer at once, with no reasoning first.
      names: [no think, no reasoning, think off, disable think, reasoning none, no cot]
      rank: 1
    thinking_effort:
      label: reasoning effort
      alone: Chooses how much reasoning, or which kind, comes before the answer.
      names: [think max, think high, think low, think medium, reasoning effort, reasoning high,
        reasoning low, reasoning medium, think level, fast think, slow think, deep think, auto think]
      selected: [reasoning, think]
    no_timestamps:
      label: timestamps off
      alone: Asks for a transcript of text alone, with no time tokens in it.
      names: [no timestamp]
    text_normalisation:
      label: transcript formatting
      alone: Chooses whether a transcript has punctuation, capitals and numbers as digits.
      names: [itn, pnc, woitn, verbatim]
    listening:
      label: listen or speak
      alone: Sets whether the model listens, speaks or does both in the next stretch of a live exchange.
      exact: [listen, speak, listen speak]
    denoiser:
      label: denoising mode
      alone: Chooses which of the pre-training objectives the model should follow.
      exact: [nlu, nlg, s s]
    style:
      label: style control
      alone: Steers the tone, length or genre of what the model produces.
      weak: [style, genre, formal, informal, length]
