import tokdocs


def test_an_empty_vocabulary_proves_nothing_about_an_id(load_files):
    files = {"tokenizer.json": {"model": {"vocab": {}}}, "config.json": {"eos_token_id": 5}}
    assert tokdocs.check(load_files(files)).findings == ()


def test_the_empty_token_holds_no_role_that_is_unset(check_files):
    files = {"added_tokens.json": {"": 7}, "config.json": {"vocab_size": 10, "pad_token_id": 50}}
    (found,) = (f for f in check_files(files).findings if f.rule == "id-out-of-range")
    assert found.tokens == ()
    assert '""' not in found.message


def test_a_config_that_points_at_the_empty_token_is_wrong(check_files):
    files = {"added_tokens.json": {"": 7}, "config.json": {"pad_token_id": 7}}
    (found,) = (f for f in check_files(files).findings if f.rule == "id-names-wrong-token")
    assert "the empty token" in found.message
