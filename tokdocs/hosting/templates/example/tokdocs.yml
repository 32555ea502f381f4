# What you know about a model that its files do not say. This file is optional.
title: Example
description: >-
  A made-up chat model. Put your own model's tokenizer files in a folder beside this one, then
  delete this one.
tokens:
  "<|recipe|>":
    category: task
    description: Asks for the answer as a recipe.
