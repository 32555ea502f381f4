import emoji

from tokdocs.meaning import emoji_table


def test_the_table_is_the_packages_own(monkeypatch):
    assert emoji_table.emoji_table() is not emoji.EMOJI_DATA
    assert emoji_table.emoji_table() == emoji.EMOJI_DATA
    monkeypatch.setattr(emoji_table, "find_spec", lambda name: None)
    assert emoji_table.emoji_table.__wrapped__() is emoji.EMOJI_DATA
