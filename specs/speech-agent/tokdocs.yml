title: Speech agent
description: >-
  A tokenizer for a spoken assistant, with markers for live two-way speech, reasoning, tool use
  and document layout. Its maker is not known.
