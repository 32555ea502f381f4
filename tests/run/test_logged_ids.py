"""tests/site/twins.yml has the forms in which logs print IDs."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tokdocs import InputError
from tokdocs.run.logged_ids import read_ids


def test_a_batch():
    assert read_ids("tensor([[1, 2],\n        [3, -100]])")[0] == [[1, 2], [3, -100]]
    assert read_ids("[[1, 2], [], [3]]")[0] == [[1, 2], [], [3]]
    assert read_ids("[]")[0] == [[]]


@pytest.mark.parametrize(
    ("logged", "said"),
    [
        ("tensor([1, 2,  ..., 8, 9])", "cut short"),
        ("[[1, 2], [3, ...]]", "cut short"),
        ("[[1, 2], [3, 4", "cut short"),
        ("Hello", "no list"),
        ("[1.5, 2]", "no list"),
    ],
)
def test_what_is_no_whole_list_is_refused(logged, said):
    with pytest.raises(InputError, match=said):
        read_ids(logged)


@given(st.lists(st.lists(st.integers(0, 2**31), min_size=1), min_size=1))
def test_any_printed_batch_is_read_back(batch):
    assert read_ids(str({"input_ids": batch, "attention_mask": [[1]]})) == (
        batch,
        ["attention_mask"],
    )


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["", "ids=", "generated: ", "'reply': ", "step 3 -> "]),
            st.sampled_from(["{}", "tensor({})", "array([{}], dtype=int32)"]),
            st.lists(st.integers(0, 2**31), min_size=1),
        ),
        min_size=1,
    ),
    st.sampled_from([" ", ", ", "\n"]),
)
def test_every_list_is_read_whatever_it_is_called(lists, separator):
    log = separator.join(name + wrapper.format(ids) for name, wrapper, ids in lists)
    assert read_ids(log) == ([ids for _, _, ids in lists], [])


@pytest.mark.parametrize(
    "piece", ["[", "[1 ", "ids=[", "\n", "a='", ", '", "]", "] ", " ", "a", "a.", "shape=(", "9"]
)
def test_a_long_text_with_no_whole_list_is_refused(piece):
    with pytest.raises(
        InputError, match="cut short" if piece == "[1 " else "no list|not a whole number"
    ):
        read_ids(piece * 50_000 + "x")


def test_a_mistyped_id_is_refused():
    with pytest.raises(InputError, match='"99x5" is not a whole number'):
        read_ids("15496 995 99x5")
