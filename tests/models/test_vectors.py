import zipfile

import numpy as np
import pytest
from support.models import SOURCE, WORDS, toy_vectors

from factmask.errors import InputError
from factmask.masking.shared.tags import tag
from factmask.vectors.embedding import embed
from factmask.vectors.reading import read_vectors
from factmask.vectors.store import GLOVE_SCALE, Vectors

GLOVE = 'The 9 9\nthe 1 2\n" 3 4\n. . . 5 -6e-1\nOslo 7 8\n'


def test_awkward_tokens_load_and_lower_case_wins(tmp_path):
    with zipfile.ZipFile(tmp_path / "glove.6B.zip", "w") as archive:
        archive.writestr("glove.6B.50d.txt", "the 0\n")
        archive.writestr("glove.6B.300d.txt", GLOVE)
    glove = SOURCE.model_copy(update={"name": "glove"})
    read_vectors(tmp_path / "glove.6B.zip", glove).save(tmp_path / "vectors.arrow")
    found = embed(["the", '"', ". . .", "oslo"], Vectors.open(tmp_path / "vectors.arrow"), 1)
    np.testing.assert_allclose(found, [[1, 2], [3, 4], [5, -0.6], [7, 8]])


def test_other_vectors_are_brought_to_gloves_scale(download):
    vectors = read_vectors(download("en_core_web_md"), SOURCE)
    assert vectors.matrix.std() == pytest.approx(GLOVE_SCALE, rel=0.15)
    cat, dog, tax = embed(["cat", "dog", "tax"], vectors, 1)
    assert cat @ dog > 2 * cat @ tax


def test_a_short_line_is_named(tmp_path):
    (tmp_path / "v.txt").write_text(GLOVE + "cut 1")
    with pytest.raises(InputError, match=r"v\.txt, line 6"):
        read_vectors(tmp_path / "v.txt", SOURCE)


@pytest.mark.parametrize(
    ("name", "root"),
    [("person", "person"), ("person-e123456", "person"), ("misc-c1", "miscellaneous")],
)
def test_a_tag_is_its_root_word_plus_noise_of_variance_one_tenth(name, root):
    vectors = toy_vectors(size=5000)
    noise = embed([tag(name)], vectors, 1)[0] - vectors.matrix[WORDS.index(root)]
    assert (noise.mean(), noise.var()) == pytest.approx((0, 0.1), abs=0.012)


@pytest.mark.parametrize("token", [tag("person-c1"), "unheard"])
def test_noise_is_fixed_by_token_and_seed(token):
    vectors = toy_vectors()
    alone = embed([token], vectors, 1)[0]
    among_others = embed([tag("person-c2"), "novel", token], vectors, 1)
    assert [np.array_equal(alone, row) for row in among_others] == [False, False, True]
    assert not np.array_equal(alone, embed([token], vectors, 2)[0])
