"""Texts on which a tokenizer is held against its owner's library."""

import random

from tokdocs.run.samples import fixed_texts

# A second normalisation would join these marks to the letter before them.
_MARKS = ["ﬁ\u0301", "a\u0344", "a\x02\u0301"]
FIXED = [*fixed_texts(), *_MARKS]

_CODE_POINTS = [(0, 0x80), (0x80, 0x100), (0x100, 0xD800), (0xE000, 0x110000)]
FRAGMENTS = [
    *(" ", "  ", " " * 17, "\n", "\n\n", "\r\n", "\t", " \n", "\u00a0", "\u3000", "\u2028", "\x85"),
    *("the", "The", " tokenizer", "ing", "'s", "'LL", "aaaaa", "abab", "____", "....", "-->", "</"),
    *("0", "42", "12345", "é", "e\u0301", "e\u0323\u0302", "İ", "ß", "ſ", "ǅ", "ﬁ", "²", "▁"),
    *("日本語", "ｶﾞ", "한국", "\u1112\u1161\u11ab", "कि", "مَّ", "ทำ", "😀", "❤️", "👩\u200d💻"),
]


def generated(markers=(), count=200):
    """Seeded mixtures of awkward fragments, these markers, and any characters."""
    rng, markers = random.Random(0), list(markers)

    def character():
        return chr(rng.choice([rng.randrange(*points) for points in _CODE_POINTS]))

    parts = [
        lambda: rng.choice(FRAGMENTS),
        lambda: "".join(character() for _ in range(rng.randrange(5))),
        lambda: "".join(rng.choices(" abcehnst", k=rng.randrange(10))),
        lambda: rng.choice(markers or FRAGMENTS),
    ]
    return ["".join(rng.choice(parts)() for _ in range(rng.randrange(9))) for _ in range(count)]
