hub: HuggingFaceTB/SmolLM2-135M-Instruct
revision: 12fd25f77366fa6b3b4b768ec3050bf629380bac
title: SmolLM2 135M Instruct
description: A small chat model with a ChatML template.
