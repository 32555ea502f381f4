"""The rules, by subject. Importing a module registers its rules."""

from tokdocs.checks.rules import (  # noqa: F401
    configs,
    conflicts,
    damaged_text,
    encoders,
    flags,
    gguf,
    instructions,
    inventory,
    markers,
    numbering,
    pointers,
    requests,
    roles,
    running,
    spelling,
    stopping,
    templates,
    transformers,
    turns,
    weights,
)
