import tokdocs


def test_an_empty_vocabulary_proves_nothing_about_an_id(load_files):
    files = {"tokenizer.json": {"model": {"vocab": {}}}, "config.json": {"eos_token_id": 5}}
    assert tokdocs.check(load_files(files)).findings == ()
