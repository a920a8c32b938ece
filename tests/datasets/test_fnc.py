import os
import subprocess
import sys
from collections import Counter

import pytest

from factmask.datasets import fnc
from factmask.datasets.settings import FncSettings
from factmask.errors import InputError
from factmask.sources.receipts import SAMPLE_DIR

BODIES = 'Body ID,articleBody\n1,"One, two.\n\nHe said ""café""."\n2,Other\n'
STANCES = 'Headline,Body ID,Stance\n"Broken\nline",1,agree\nSame,2,unrelated\nSame,2,unrelated\n'


def read(folder, stances=STANCES, bodies=BODIES):
    for name, content in (("stances.csv", stances), ("bodies.csv", bodies)):
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return fnc.read_pairs(folder / "stances.csv", folder / "bodies.csv", "train")


def test_texts_stay_intact_and_repeated_rows_stay(tmp_path):
    first, second, third = read(tmp_path)
    assert (first.claim, first.evidence) == ("Broken\nline", ['One, two.\n\nHe said "café".'])
    assert second.claim == third.claim and second.id != third.id


def test_utf8_loads_in_the_c_locale(tmp_path):
    read(tmp_path)
    code = (
        "from pathlib import Path; from factmask.datasets.fnc import read_pairs;"
        "print(ascii(read_pairs(Path('stances.csv'), Path('bodies.csv'), '')[0].evidence))"
    )
    env = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert rb"caf\xe9" in subprocess.check_output(
        [sys.executable, "-c", code], cwd=tmp_path, env=env
    )


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"bodies": b"Body ID,articleBody\n1,It\x92s\n"}, r"bodies.csv, line 2: byte 0x92"),
        ({"stances": STANCES + "New,9,agree\n"}, r"stances.csv, line 6: body '9' is not in"),
        ({"stances": STANCES + "New,1,agre\n"}, r"line 6: unknown label 'agre'.*'agree'"),
        ({"stances": STANCES + "A, b,1,agree\n"}, r"line 6: 4 fields"),
        ({"stances": STANCES + '"Open,1,agree\nB,1,agree\n'}, r"line 6: broken CSV"),
        ({"stances": "Headline,Stance\nA,agree\n"}, r"no column 'Body ID'"),
        ({"stances": "Headline,Body ID,Stance\n"}, r"no rows"),
        ({"bodies": BODIES + "2,Changed\n"}, r"line 6: body 2 occurs twice"),
        ({"bodies": BODIES + "3," + "x" * 1_000_001}, r"line 6: .*the limit"),
    ],
)
def test_faults_are_named_with_their_place(tmp_path, files, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, **files)


def train_pairs(data_dir, **settings):
    folder = data_dir / "fnc"
    pairs = fnc.read_pairs(folder / "train_stances.csv", folder / "train_bodies.csv", "train")
    return fnc.with_dev(pairs, FncSettings(**settings))


def test_dev_shares_no_body_and_no_headline_with_train():
    pairs = train_pairs(SAMPLE_DIR)
    train, dev = (
        {text for p in pairs if p.split == split for text in (p.claim, *p.evidence)}
        for split in ("train", "dev")
    )
    assert train and dev and not train & dev
    assert {pair.label for pair in pairs if pair.split == "crossing"} == {"unrelated"}


def test_the_real_splits(shared_data):
    by_row = train_pairs(shared_data, dev_split="row", dev_share=0.18146)
    assert Counter(pair.split for pair in by_row) == {"train": 40_904, "dev": 9_068}
    by_story = train_pairs(shared_data)
    sizes = Counter(pair.split for pair in by_story)
    assert sizes["dev"] / (sizes["dev"] + sizes["train"]) == pytest.approx(0.1, abs=0.002)
    train, dev = ({p.claim for p in by_story if p.split == split} for split in ("train", "dev"))
    assert not train & dev
