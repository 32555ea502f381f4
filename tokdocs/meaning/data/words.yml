# How names are spelt. The manual's architecture page explains each key.

# Words that a name may hold without changing its meaning.
fillers: [of, the, token, tok, tokens, id, tag, special, marker, sym, symbol, sec, a, an, none]

openers: [start, bos]
closers: [end, eos, eod]

# Each spelling on the right is read as the words on the left.
synonyms:
  start: [begin, beg, beginning, open, starts, bgn]
  end: [stop, close, ends, finish, ending]
  start image: [boi, soi]
  end image: [eoi]
  start audio: [boa, soa]
  end audio: [eoa]
  start video: [bov]
  end video: [eov]
  start speech: [sosp]
  end speech: [eosp]
  start turn: [sot]
  end turn: [eot]
  end message: [eom]
  end human: [eoh]
  end sentence: [eosent]
  image: [img, imgs, picture, pic, photo, vision, visual]
  video: [vid]
  audio: [aud, auditory, sound, wav, acoustic]
  speech: [spoken]
  speaker: [spk, spkr]
  pad: [padding]
  unk: [unknown, oov]
  sep: [separator, seperator, delimiter, delim]
  system: [sys]
  user: [usr]
  assistant: [asst, chatbot]
  message: [msg]
  think: [thinking]
  reasoning: [reason, rationale]
  tool: [function, func, fn, api, plugin]
  result: [response, resp, res]
  argument: [arg, args, parameter, param]
  document: [doc]
  citation: [cite, cit]
  reference: [ref]
  box: [bbox, rect, rectangle]
  location: [loc, coord, coordinate]
  polygon: [poly]
  column: [col]
  language: [lang]
  transcript: [transcription]
  translate: [translation]
  caption: [captioning]
  summary: [summarize, summarise, summarization, summ]
  retrieval: [retrieve, retrieved]
  verify: [verification]
  reflection: [reflect]
  analysis: [analyze, analyse]
  evaluate: [evaluation, eval]
  execution: [execute, exec]
  plan: [planning]
  repository: [repo]
  prefix: [pre]
  suffix: [suf]
  middle: [mid]
  fim: [infill, infilling]
  laugh: [laughs, laughter, laughing, chuckle, giggle]
  silence: [sil, silent]
  emotion: [emo]
  generation: [gen]
  instruction: [inst, instruct]
  context: [ctx]
  reserved: [reserve, rsvd]
  timestamp: [ts]
  detection: [detect]
  newline: [linebreak]
  "no": [non, not, without]

# Language names that CLDR does not list.
languages:
  taigi: nan
  hokkien: nan
  minnan: nan
  hakka: hak
  mandarin: zh
  cn: zh
  jp: ja
  farsi: fa

# Codes that mean a language wherever they stand. Others need languages beside them.
common_languages: [en, zh, de, fr, es, ja, ko, ru, pt, ar, vi, uk, sv, fa, bn, fi, hu, ro, pl, eng]
