title: Turkish chat
description: >-
  A chat tokenizer with Turkish and English language tokens, 512 reserved slots, and punctuation
  and emoji among its special tokens. Its file gives no IDs, and its maker is not known.
