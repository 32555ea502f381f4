from tests.meaning.scoring import corpus_scores, recalled_scores
from tests.support import needs_shared, sample

SPECS = ("vision-ocr", "speech-agent", "turkish-chat")


@needs_shared
def test_corpus_labels():
    for right, total in corpus_scores():
        assert right / total >= 0.97


def test_families_outside_the_corpus():
    for name in ("tuning", "held-out"):
        categories, concepts = (right / total for right, total in recalled_scores(name))
        assert categories >= 0.88
        assert concepts >= 0.85


def test_the_specs_are_described():
    described = [bool(m.description) for name in SPECS for m in sample(name).meanings.values()]
    assert sum(described) / len(described) >= 0.98
