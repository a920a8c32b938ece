"""A FEVER-shaped data set of any size. Its words are made up, with the frequencies of real text."""

import io
import zipfile

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc

PAGES_PER_MEMBER = 50_000
WORD_TYPES = 4_000_000
FUNCTION_WORDS = "the , . of and in a is was to -LRB- -RRB- by as for on with from he it an".split()


def write(folder, pages, claims):
    """Pages of about 90 tokens in four sentences, and claims that all need retrieval."""
    rng = np.random.default_rng(0)
    made_up = pl.int_range(WORD_TYPES, eager=True).cast(pl.String).str.pad_end(4, "e") + "x"
    words = pa.concat_arrays([pa.array(FUNCTION_WORDS), pa.array(made_up.to_list())])
    weights = 1 / (np.arange(len(words)) + 2.7) ** 1.1  # Zipf and Mandelbrot
    ranks = rng.choice(len(words), 20_000_000, p=weights / weights.sum())

    def joined(parts, lengths, separator):
        offsets = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)
        return pc.binary_join(pa.ListArray.from_arrays(offsets, parts), separator)

    def sentences(lengths):
        return joined(words.take(ranks[rng.integers(len(ranks), size=lengths.sum())]), lengths, " ")

    folder.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(
        folder / "wiki-pages.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as dump:
        for member, first in enumerate(range(0, pages, PAGES_PER_MEMBER), 1):
            counts = rng.geometric(0.25, min(PAGES_PER_MEMBER, pages - first))
            text = sentences(rng.integers(8, 38, counts.sum()))
            numbers = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
            links = pc.replace_substring(sentences(rng.integers(2, 12, counts.sum())), " ", "\t")
            rows = pc.binary_join_element_wise(
                pa.array(numbers).cast(pa.string()), text, links, "\t"
            )
            columns = {
                "id": [f"Page_{first + n}" for n in range(len(counts))],
                "text": joined(text, counts, " "),
                "lines": joined(rows, counts, "\n"),
            }
            content = io.BytesIO()
            pl.DataFrame(columns).write_ndjson(content)
            dump.writestr(f"wiki-pages/wiki-{member:03}.jsonl", content.getvalue())
    texts = pl.DataFrame({"claim": sentences(rng.integers(5, 14, claims))}).with_row_index("id")
    rows = texts.with_columns(label=pl.lit("NOT ENOUGH INFO"), evidence=pl.lit([]))
    rows[claims // 6 :].write_ndjson(folder / "train.jsonl")
    rows[: claims // 6].write_ndjson(folder / "shared_task_dev.jsonl")
