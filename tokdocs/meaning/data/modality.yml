groups:
  image:
    image:
      label: image
      span: the stretch of the sequence that holds one picture
      names: [image]
      when: {alone: image_placeholder}
      spelled: {"<im_start>": start, "<im_end>": end}
    image_placeholder:
      label: image placeholder
      alone: Holds a position that the picture's embeddings replace before the model reads the input.
      names: [image pad, image soft, image context, image patch, image placeholder, im patch,
        image here, image embed, image feature]
      exact: [patch]
    image_boundary:
      label: image boundary
      alone: Stands before and after a picture's positions, to keep them apart from the text.
      names: [around image, image sep, image boundary]
    image_tile:
      label: image tile
      span: one of the crops into which a large picture is cut
      names: [slice, tile, crop, sub image]
    tile_position:
      label: tile position
      alone: Says where in the picture's grid of crops the next tile lies.
      numbered: [row column, image row column, tile r c]
    tile_separator:
      label: image row break
      alone: Ends a row of patches or tiles, so that the flat sequence keeps the picture's shape.
      names: [image row end, image break, image newline, im column, image row, tile sep,
        image line, image end line]
    image_overview:
      label: whole-image view
      alone: Introduces a reduced copy of the whole picture, given beside its tiles.
      names: [global image, thumbnail, image thumbnail, tile global, low result image]
    image_index:
      label: image number
      span: the number that tells one picture in a prompt from another
      exact: [image id, image index]
    image_size:
      label: image size
      alone: Gives the resolution or aspect ratio of a picture.
      names: [image size, aspect ratio, image ratio, resolution, image area]
    alt_text:
      label: alternative text
      span: the text that a web page gave to describe a picture
      names: [alt text]
    media:
      label: media
      span: non-text input of any kind, such as a picture or a clip
      names: [media, multimodal]
      exact: [mm, mixed]
      when: {alone: media_placeholder}
    media_placeholder:
      label: media placeholder
      alone: Holds a position that a picture's or clip's embeddings replace.
      names: [media pad, media placeholder]

  video:
    video:
      label: video
      span: the stretch of the sequence that holds a clip's frames
      names: [video]
      when: {alone: video_placeholder}
    video_placeholder:
      label: video placeholder
      alone: Holds a position that a clip's embeddings replace before the model reads the input.
      names: [video pad, video soft, video context, video patch, video placeholder]
    frame:
      label: video frame
      span: one still picture of a clip
      names: [frame, video frame]

  audio and speech:
    audio:
      label: audio
      span: the stretch of the sequence that holds a recording
      names: [audio]
      when: {alone: audio_placeholder}
    audio_placeholder:
      label: audio placeholder
      alone: Holds a position that the recording's embeddings replace before the model reads the input.
      names: [audio pad, audio soft, audio context, audio patch, audio placeholder, speech pad,
        speech patch, speech placeholder, audio comp pad]
    audio_output:
      label: generated audio
      span: audio that the model produces, as opposed to audio that it hears
      names: [audio output, audio out, audio generation, speech generation, speech output,
        audio result, generated audio]
    audio_output_placeholder:
      label: generated audio placeholder
      alone: Holds a position in the text stream while the model produces audio.
      names: [audio generation pad, tts pad, audio output pad]
    speech:
      label: speech
      span: a stretch of spoken language
      names: [speech]
      weak: [voice]
      when: {alone: audio_placeholder}
    text_to_speak:
      label: text to be spoken
      span: the text that the speech decoder is to say
      names: [tts text]
      weak: [tts]
    transcript:
      label: transcript
      span: the written form of what is said in the audio
      names: [transcript, audio transcript, subtitle]
    voice_reference:
      label: reference voice
      span: a sample of the voice that generated speech should imitate
      names: [voice reference, audio reference, speaker reference, speech reference, voice prompt,
        voice clone, speaker embed, timbre]
    speaker:
      label: speaker
      alone: Says whose voice the following words are in.
      names: [speaker]
      spelled: {"[S1]": alone, "[S2]": alone}
    speaker_change:
      label: change of voice
      alone: Marks the point at which another voice takes over.
      names: [voice switch, speaker change, speaker turn, speaker switch]
    speaking_style:
      label: speaking style
      alone: Steers how the words are said, such as their pace, pitch or loudness.
      names: [prosody, speaker style, pitch, speed, whisper, whispering, shout, shouting, volume,
        energy, intonation, speaking, loudness, tone, gender, male, female, age, loud]
      nearby: [style, fast, slow, soft, oral]
    emphasis:
      label: spoken emphasis
      span: words that are to be stressed when spoken
      names: [emphasis, emph, stress]
      nearby: [strong]
    emotion:
      label: emotion
      alone: Names the feeling that is heard in the speech, or that it should carry.
      names: [emotion, happy, sad, angry, anger, neutral, fear, fearful, disgust, disgusted,
        surprise, surprised, excited, calm, joy, serious, sadness, happiness, contempt, sarcastic,
        emotion unk, disdain, anxious, nervous, bored, cheerful, confused, amused, frustrated]
    pronunciation:
      label: pronunciation
      span: a spelling of how a word is to be said, which overrides the usual reading
      names: [pron, pronunciation, phoneme, pinyin, ipa, phonetic, arpabet]
      leading: [py, ph]
    laughter:
      label: laughter
      alone: Stands for a laugh, heard in the audio or to be produced in it.
      names: [laugh]
    breath:
      label: breath
      alone: Stands for an audible breath between words.
      names: [breath, breathe, breathing, inhale, exhale, sigh, gasp]
    interjection:
      label: filler sound
      alone: Stands for a wordless sound of hesitation, agreement or surprise in speech.
      names: [filler word, hesitation, interjection]
      exact: [uh, uhm, um, umm, ah, oh, eh, er, erm, hm, hmm, mm hmm, mhm, huh, heh, haha, wow, ooh]
      nearby: [yo, yi, wa, ay, ei, ha, ya, mm]
    pause:
      label: pause
      alone: Stands for a short break within speech.
      names: [pause, uv break]
      nearby: [break, lbreak, sp]
    silence:
      label: silence
      alone: Stands for a stretch of audio in which nothing is heard.
      names: [silence]
    no_speech:
      label: no speech
      alone: Says that the audio holds no words, so that there is nothing to transcribe.
      names: [no speech, no caption]
    noise:
      label: noise
      alone: Stands for sound that is neither speech nor any named event.
      names: [noise, inaudible, unintelligible]
    sound_event:
      label: sound event
      alone: Stands for a sound other than words, such as a cough or applause.
      names: [no speech event, audio event, cough, sneeze, applause, cry, crying, sniff, sniffle,
        groan, yawn, lipsmack, clucking, hissing, throat, scream, humming, whistle, snore, clap,
        mumble, sob, event unk, sfx]
      nearby: [event, mn]
    music:
      label: music
      span: music or singing, as opposed to speech
      names: [music, bgm, sing, singing, song, melody, instrumental, vocal]
    song_section:
      label: song section
      alone: Names the part of a song that the following lyrics belong to.
      names: [verse, chorus, lyrics, lyric, intro, outro]
      nearby: [bridge, hook, solo, instruction]
    note:
      label: musical note value
      alone: Encodes one property of a note in symbolic music, such as its pitch or force.
      names: [midi, midi pitch, velocity, tempo, chord, instrument]
      numbered: [note, bar, beat]
    overlap:
      label: overlapping speech
      alone: Marks a stretch in which two people speak at once.
      names: [overlap, crosstalk]
    interruption:
      label: interruption
      alone: Marks that one side cut in while the other was speaking, or the recovery from it.
      names: [interruption, interrupt, barge in]
    backchannel:
      label: backchannel
      alone: Marks a listener's brief sign of attention, which does not take the turn.
      names: [backchannel]
    turn_taking:
      label: turn-taking cue
      alone: Signals in live speech whether the speaker gives up the floor or keeps it.
      names: [turn yield, turn hold, turn take, vad]
      exact: [hold]
    duplex:
      label: duplex stream
      span: a part of the exchange in which both sides may speak at once
      names: [duplex]
    text_stream:
      label: text part
      span: plain text, in a sequence that also holds other modalities
      exact: [text, txt]
      weak: [text]
    spoken_word:
      label: spoken word
      span: one word of a transcript that is aligned with the audio
      exact: [word]

  grounding:
    box:
      label: bounding box
      span: the coordinates of a rectangle in the picture
      names: [box]
      exact: [detection, det]
    object_reference:
      label: object reference
      span: the phrase that names the thing whose position follows
      names: [object reference, phrase]
      exact: [reference]
      nearby: [p]
    object:
      label: located object
      span: the position tokens of one thing in the picture
      weak: [object, objects, region, roi, grounding]
    point:
      label: point
      span: the coordinates of a single spot in the picture
      names: [point, keypoint]
    polygon:
      label: polygon
      span: the corners of an outline, for shapes that an upright box fits badly
      names: [polygon, quad]
    coordinate:
      label: coordinate
      alone: Encodes a position along one side of the picture, rounded to one of a fixed set of steps.
      names: [location]
      numbered: [bin, x, "y", pos, position, patch index]
    segmentation_mask:
      label: segmentation mask
      alone: Stands for a pixel mask, or a piece of one, that a separate decoder draws.
      names: [seg]

  document layout and OCR:
    recognised_text:
      label: recognised text
      span: text that was read from a picture
      names: [ocr]
      nearby: [ocr]
    document_markup:
      label: document
      span: the structured transcription of a whole page
      exact: [doctag, document tag]
    page:
      label: page marker
      alone: Marks where a page begins or ends, or gives its number.
      names: [page, page break]
    page_furniture:
      label: page header or footer
      span: text that repeats in a page's margin and is no part of the body
      names: [page header, page footer, footer, watermark, page number]
    heading:
      label: heading
      span: a title or section heading on the page
      names: [section header, heading, title]
      nearby: [header, section]
    paragraph:
      label: text block
      span: a paragraph or other block of running text on the page
      names: [paragraph, text break]
      nearby: [text, group, code, reference, abstract]
    text_line:
      label: text line
      alone: Marks one line of text as it is laid out on the page.
      exact: [line, newline, nl, br, line break, eol, end line]
    list:
      label: list
      span: a list on the page, or one of its items
      weak: [list]
    table:
      label: table
      span: a table whose rows and cells are given as tokens
      names: [table, otsl]
      exact: [thead, tbody, tfoot]
    table_row:
      label: table row
      span: one row of a table
      exact: [tr, row, table row]
    table_column:
      label: table column
      span: one column of a table
      exact: [column, table column]
    table_cell:
      label: table cell
      span: one cell of a table
      names: [cell, fcel, ecel, table cell]
      exact: [td]
    merged_cell:
      label: merged table cell
      alone: Continues a cell that spans several columns or rows.
      names: [lcel, ucel, xcel, colspan, rowspan]
    header_cell:
      label: table header cell
      span: a cell that names its column or row
      exact: [th, ched, rhed, srow]
    figure:
      label: figure
      span: a chart, diagram or illustration on the page
      names: [figure, chart, diagram, logo, signature, stamp, barcode]
      nearby: [image]
    figure_caption:
      label: caption
      span: the text that goes with a figure or table
      weak: [caption]
    footnote:
      label: footnote
      span: a note at the foot of the page
      names: [footnote]
    formula:
      label: formula
      span: a mathematical expression, written as markup
      names: [formula, equation, latex, math]
    form:
      label: form
      span: a form on the page, or one of its fields
      names: [form, checkbox, key value]
      nearby: [key, value, link, field]
    document_field:
      label: extracted field
      span: one named value read from a document, which becomes a key of the JSON result
      leading: [s]
      when: {alone: task_prompt}
    reading_order:
      label: reading order
      alone: Concerns the order in which a person would read a page's regions.
      names: [reading order, layout]

  time:
    timestamp:
      label: timestamp
      alone: Gives a moment in the recording, which aligns the text with it.
      names: [timestamp]
      numbered: [time, t, second, seconds]
    time:
      label: time span
      span: a moment or interval in the recording
      weak: [time, interval, temporal]
    time_boundary:
      label: start or end time
      alone: Introduces the moment at which a segment of the recording begins or ends.
      spelled: {"<|start_time|>": alone, "<|end_time|>": alone}
    duration:
      label: duration
      alone: Introduces how long a word or segment lasts.
      names: [duration, dur]
    segment:
      label: segment
      span: one timed stretch of a longer recording
      weak: [segment]

  discrete codes:
    audio_code:
      label: audio code
      alone: One entry of an audio codec's codebook. A decoder turns a run of them into sound.
      numbered: [audio, speech, s, c, audio code, speech code, semantic, unit, snac, hubert, dac]
      names: [codec, bicodec, xcodec]
      rank: 1
    image_code:
      label: image code
      alone: One entry of an image codebook. A decoder turns a grid of them into pixels.
      numbered: [image code, vq, imgimg]
      rank: 1
    code_sequence:
      label: discrete codes
      span: a run of codebook entries that stand for audio or a picture
      names: [semantic, codebook, vq, latent]
      nearby: [code, global, unit]
    discrete_code:
      label: discrete code
      alone: One of a large numbered set, such as models use for the entries of a codebook.
      numbered: [code]

  other signals:
    molecule:
      label: molecule
      span: a chemical structure in a line notation such as SMILES
      names: [smiles, selfies, molecule, mol, inchi, iupac]
    biosequence:
      label: biological sequence
      span: a DNA, RNA or protein sequence, which is split letter by letter
      names: [dna, rna, amino, protein, gene, nucleotide]
    sensor:
      label: sensor data
      span: readings from a sense other than sight and hearing, such as touch, depth or motion
      names: [tactile, haptic, depth, lidar, imu, sensor, motion, pose, proprio, eeg, ecg, mesh,
        point cloud, time series, trajectory, olfactory]
