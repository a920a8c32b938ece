import json
import unicodedata
import zipfile
from collections import Counter

import pytest

from factmask.datasets import retrieval, wiki
from factmask.datasets.fever import build_pairs
from factmask.datasets.fever_claims import read_claims
from factmask.datasets.settings import FeverSettings
from factmask.errors import InputError
from factmask.files import remove

PAGES = {
    "": "",
    "Beyoncé_-LRB-singer-RRB-": "0\tShe sings -LRB- `` pop '' -RRB- .\tpop\tPop_music\n"
    "a row without a number\n1\t\n5\tShe was born in Houston .",
    "Blank": "0\t\n1\t\tlink",
    "Volcano": "0\tA volcano erupts lava .",
    "Twin": "0\tA volcano erupts lava .",
    "Chess": "0\tChess is a board game .",
}
SINGER = unicodedata.normalize("NFD", "Beyoncé_-LRB-singer-RRB-")


@pytest.fixture
def dump(tmp_path):
    rows = [{"id": title, "text": lines, "lines": lines} for title, lines in PAGES.items()]
    with zipfile.ZipFile(tmp_path / "wiki-pages.zip", "w") as archive:
        archive.writestr("license.html", "<html>")
        for number, part in ((2, rows[3:]), (1, rows[:3])):
            archive.writestr(f"wiki-pages/wiki-00{number}.jsonl", "\n".join(map(json.dumps, part)))
            archive.writestr(f"__MACOSX/wiki-pages/._wiki-00{number}.jsonl", b"\x00\x05\xff")
    retrieval.build_index(tmp_path / "wiki-pages.zip", tmp_path / "index")
    return tmp_path / "wiki-pages.zip"


def claim(key, label="NOT ENOUGH INFO", cited=((None, None),), text="Lava: (hot) AND -red*"):
    return {"id": key, "label": label, "claim": text, "evidence": [[[1, 2, *c]] for c in cited]}


def pairs_of(dump, test_rows, train_rows=None, official=False, dev_split="row"):
    paths = [dump.with_name("train.jsonl"), dump.with_name("dev.jsonl")]
    for path, rows in zip(paths, (train_rows or [claim(-1, text="Chess")], test_rows), strict=True):
        path.write_text("\n".join(map(json.dumps, rows)))
    train, test = read_claims(*paths)
    pages = retrieval.retrieve(dump.with_name("index"), [(c.id, c.text) for c in train + test])
    settings = FeverSettings(dev_split=dev_split)
    return build_pairs(train, test, pages, dump, settings, official=official)


def test_gold_sentences_by_stated_number_in_order_of_first_citation(dump):
    pair = pairs_of(dump, [claim(1, "REFUTES", [(SINGER, 5), (SINGER, 0), (SINGER, 5)])])[1]
    assert pair.label == "disagree"
    assert pair.evidence == ["She was born in Houston .", 'She sings ( " pop " ) .']


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (claim(2, "SUPPORTS", [("Nowhere", 0)]), "claim 2 cites page 'Nowhere'"),
        (claim(2, "SUPPORTS", [(SINGER, 1)]), "claim 2 cites line 1 of page"),
        (claim(2, "SUPPORTS"), "claim 2 is SUPPORTS but cites no sentence"),
        (claim(2, "TRUE"), "unknown label 'TRUE'"),
        (claim(1), "id 1 is also at"),
        ({"id": 2, "claim": "x"}, "no column 'label'"),
    ],
)
def test_faults_name_the_row(dump, row, message):
    with pytest.raises(InputError, match=f"dev.jsonl, line 2: {message}"):
        pairs_of(dump, [claim(1), row])


def test_in_the_official_files_a_broken_citation_is_counted_and_the_claim_still_scored(
    dump, capsys
):
    partly = claim(1, "SUPPORTS", [("Nowhere", 0), ("Chess", 0)])
    train = [claim(3, "REFUTES", [(SINGER, 1)])]
    pairs = pairs_of(dump, [partly, claim(2, "REFUTES", [(SINGER, 1)])], train, official=True)
    assert [(pair.split, pair.label, pair.evidence) for pair in pairs[:3]] == [
        ("no_evidence", "disagree", [""]),
        ("test", "agree", ["Chess is a board game ."]),
        ("test", "disagree", [""]),
    ]
    assert "3 claims cite a sentence" in capsys.readouterr().err


def test_the_claims_about_one_page_are_one_story(dump):
    cited = [(SINGER, 0), (SINGER, 5), ("Chess", 0)]
    pairs = pairs_of(dump, [claim(n, "SUPPORTS", [line]) for n, line in enumerate(cited)])
    first, second, third = (pair.story for pair in pairs if pair.split == "test")
    assert first == second != third


def test_a_lost_index_is_built_again(dump):
    folder = dump.with_name("index")
    retrieval.ensure_index(lambda: pytest.fail("built a whole index again"), folder)
    for lost in (*folder.glob("*.idx"), folder / "meta.json", folder):
        remove(lost)
        retrieval.ensure_index(lambda: dump, folder)
        assert retrieval.retrieve(folder, [(1, "lava")])["nearest"].to_list() == [1]


def test_training_and_test_have_the_papers_shares(dump):
    train = [claim(n, text=f"lava {n}") for n in range(500, 1500)]
    pairs = pairs_of(dump, [claim(n) for n in range(500)], train)
    assert Counter((pair.split.replace("dev", "train"), pair.label) for pair in pairs) == {
        ("train", "discuss"): 169, ("train", "unrelated"): 831,
        ("test", "discuss"): 84, ("test", "unrelated"): 416,
        ("nearest", "discuss"): 500,
    }  # fmt: skip
    assert {p.evidence[0] for p in pairs if p.label == "discuss"} == {"A volcano erupts lava ."}
    assert len({p.evidence[0] for p in pairs if p.label == "unrelated"}) == 4


def test_evidence_depends_on_the_id_and_not_on_the_order(dump):
    rows = [claim(n) for n in range(40)]
    assert sorted(pairs_of(dump, rows)) == sorted(pairs_of(dump, rows[::-1]))


def test_ties_go_to_the_first_page_and_no_shared_word_means_no_nearest_page(dump):
    found = retrieval.retrieve(dump.with_name("index"), [(1, "lava"), (2, "the zzz"), (3, "")])
    assert found["nearest"].to_list() == [1, None, None]
    assert pairs_of(dump, [claim(1, text="zzz")])[-1].label == "unrelated"


def test_half_a_dump_is_named(dump):
    dump.write_bytes(dump.read_bytes()[:300])
    with pytest.raises(InputError, match=r"wiki-pages\.zip: is not a whole zip"):
        list(wiki.read_pages(dump))


def test_a_claim_without_evidence_goes_to_dev_with_the_page_that_it_is_about(dump):
    cited = [claim(n, "SUPPORTS", [("Chess", 0)], f"Chess is {n}") for n in range(20)]
    about = [claim(n, text=f"{'Chess' if n < 40 else 'Lava'} {n}") for n in range(20, 220)]
    pairs = pairs_of(dump, [claim(-1, text="Houston")], cited + about, dev_split="story")
    splits = Counter((pair.claim.split()[0], pair.split) for pair in pairs[:220])
    assert splits == {("Chess", "dev"): 40, ("Lava", "train"): 180}
