"""OA-NER with the annotator's own entity types, such as `gpe-c1` or `work_of_art-e1`."""

from typing import Literal

from factmask.masking import oa_ner

READS = {"entities"}
mask = oa_ner.mask


class Settings(oa_ner.Settings):
    entity_types: Literal["fine"] = "fine"
