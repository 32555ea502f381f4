"""What ships beside a tokenizer and must fit it: weights, configs, an adapter and documents."""

from typing import Literal, NamedTuple

from tokdocs.model.claims import Origin


class Table(NamedTuple):
    """A tensor with one row for each token."""

    rows: int
    origin: Origin
    """Its path is the tensor's name."""


class Weights(NamedTuple):
    """The token tables in the headers of safetensors files."""

    main: Table
    """The embeddings, or else the output table."""
    outputs: Table | None
    follows_vocab_size: bool
    """Whether config.json shows a model whose tables have exactly `vocab_size` rows."""


class Adapter(NamedTuple):
    """What a PEFT adapter keeps of the embeddings."""

    file: str
    trains_table: bool | None
    """Whether the whole table is trained. None if that depends on missing weights."""
    holds_table: bool | None
    """Whether its weights hold any embeddings, trained or not. None if they cannot be read."""
    trained_ids: tuple[int, ...]
    """Its `trainable_token_indices`."""
    freezes_outputs: bool = False
    """Whether it generates text, and is known to train no row of the output table."""


class Architecture(NamedTuple):
    """What config.json and a sentence-transformers model's pooling config say of the model."""

    positions: int | None = None
    """The most tokens of an input, if the model has an embedding for each position."""
    is_text_only: bool = False
    """Whether it is a language model with no part for images or audio."""
    only_reads: bool = False
    """Whether it embeds or classifies text, and generates none."""
    pools_on: tuple[str, ...] = ()
    """Its pooling modes, such as `cls` and `lasttoken`."""


class Mention(NamedTuple):
    """Text in a document that is shaped like a marker. Nothing else of a document is kept."""

    text: str
    line: int
    in_prompt: bool
    """False in a card's prose, and for a Modelfile's stop string."""


class Document(NamedTuple):
    """The markers of a Modelfile or of a model card."""

    file: str
    mentions: tuple[Mention, ...]
    template_line: int | None = None
    """The line of a Modelfile's `TEMPLATE`."""
    lacks_template: bool = False
    """Whether a Modelfile neither has a prompt format nor inherits one."""


Part = Literal["weights", "adapter", "modelfile", "card", "pooling"]


class Unread(NamedTuple):
    """A part of the model that is there, or may be, and was not read."""

    part: Part
    needs: str


class Shipped(NamedTuple):
    """The facts of those files that could be read. They hold no path."""

    weights: Weights | None = None
    gguf_tables: tuple[Table, ...] = ()
    adapter: Adapter | None = None
    modelfiles: tuple[Document, ...] = ()
    card: Document | None = None
    architecture: Architecture = Architecture()
    unread: tuple[Unread, ...] = ()
