"""pandas in, pandas out."""

from pathlib import Path

import pandas as pd
import polars as pl
import pytest

import factmask

V1 = Path(__file__).parents[1] / "released" / "v1"
COLUMNS = {
    "claim": ["Barack Obama visited Paris.", None, "It rained."],
    "evidence": [["Obama flew.", "Paris waited."], ["Ann sang."], None],
    "n": [1, 2, 3],
}


@pytest.mark.parametrize("dtype", [object, "string"])
def test_a_pandas_frame_keeps_its_index_and_gets_what_polars_gets(dtype):
    frame = pd.DataFrame(COLUMNS, index=pd.Index([9, 2, 9], name="key")).astype({"claim": dtype})
    before = frame.copy()
    model = factmask.Model(V1 / "results/models/claim_only/shops/lexicalized/seed1")
    for apply in factmask.Masker().mask_frame, model.predict_frame:
        ours, theirs = apply(frame), apply(pl.DataFrame(COLUMNS))
        assert ours.index.equals(frame.index) and frame.equals(before)
        assert pl.from_pandas(ours).to_dicts() == theirs.to_dicts()
        assert list(apply(frame[:0]).columns) == theirs.columns


def test_what_is_no_frame():
    with pytest.raises(factmask.FactmaskError, match="is not a data frame"):
        factmask.Masker().mask_frame(COLUMNS)
