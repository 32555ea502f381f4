hub: FacebookAI/xlm-roberta-base
revision: e73636d4f797dec63c3081bb6ed5c7b0bb3f2089
title: XLM-RoBERTa base
description: A multilingual encoder with a SentencePiece vocabulary.
tokens:
  # XLMRobertaTokenizer sets these roles in code.
  "<s>": {roles: [cls]}
  "</s>": {roles: [sep]}
  "<pad>": {roles: [pad]}
  "<mask>": {roles: [mask]}
