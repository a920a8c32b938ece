"""Methods that need more than one masked file and the vectors."""

import json

from support.tiny_encoder import save_tiny_encoder

CELL = "results/models/{}/fever/oa_ner/seed1"


def test_a_transformer_student_from_its_encoder_to_predictions(project):
    encoder = save_tiny_encoder(project.root / "encoder")
    tiny = {"model": "transformer", "encoder": "encoder", "epochs": 1, "teachers": ["deletion"]}
    project.configure(methods={"da": {"epochs": 3}, "tiny": tiny})
    target = "results/predictions/tiny/fever/oa_ner/seed1/fever_dev.parquet"
    project.snakemake("--", target)
    card = json.loads((project.root / CELL.format("tiny") / "model.json").read_text())
    assert card["trained_on"]["encoder"]["name"] == "encoder"
    assert project.plan("--", target) == set()
    project.edit_code("masking/deletion.py")
    (encoder / "config.json").write_text((encoder / "config.json").read_text() + "\n")
    jobs = project.plan("--", target)
    assert {"fetch_encoder method=tiny", "mask_with_layers dataset=fever mask=deletion"} < jobs
    assert {job.split()[0] for job in jobs} == {
        "fetch_encoder",
        "mask_with_layers",
        "train",
        "predict_further",
    }
