# The whole workflow on the bundled sample. Its scores say nothing about real data.
sample: true
annotator:
  backend: spacy
vectors: en_core_web_md
methods:
  da:
    epochs: 20
  da_controlled:
    epochs: 5
  robust:
    epochs: 3
seeds: [1]
shards:
  annotation: 2
  retrieval: 2
