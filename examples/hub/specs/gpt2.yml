hub: openai-community/gpt2
revision: 607a30d783dfa663caf39e06633721c8d4cfcd7e
title: GPT-2
description: A byte-level vocabulary with a single special token.
tokens:
  # GPT2Tokenizer sets these roles in code; the files name none.
  "<|endoftext|>":
    roles: [bos, eos, unk]
