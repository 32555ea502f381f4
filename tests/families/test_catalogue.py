from collections import Counter
from pathlib import Path

import jsonschema
import pytest
import yaml

from tokdocs.families import family_names, load_family, read_document
from tokdocs.meaning.languages import language_concept
from tokdocs.meaning.lexicon import load_lexicon
from tokdocs.model.categories import CATEGORY_OF_GROUP

SCHEMA = yaml.safe_load(Path(__file__).with_name("family.schema.yml").read_bytes())
jsonschema.Draft202012Validator.check_schema(SCHEMA)
VALIDATOR = jsonschema.Draft202012Validator(SCHEMA)

pytestmark = pytest.mark.parametrize("name", family_names())


def test_file_follows_the_schema(name):
    document = read_document(name)
    VALIDATOR.validate(document)
    entries = [*document.get("tokens", {}).values(), *document.get("runs", ())]
    cited = {entry.get("source") for entry in (*entries, document.get("chat")) if entry}
    assert cited - {None} == set(document["sources"])


def test_no_id_is_given_twice(name):
    counts = Counter(token.id for token in load_family(name).tokens.values())
    assert [number for number, count in counts.items() if count > 1 and number is not None] == []


def test_each_description_has_a_known_place(name):
    concepts = load_lexicon().concepts
    for token in load_family(name).tokens.values():
        if token.concept:
            assert token.concept in concepts or language_concept(token.concept), token
            assert not token.group, token
        elif token.description or token.group:
            assert token.group in CATEGORY_OF_GROUP and token.description, token
