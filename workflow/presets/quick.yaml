# All the data, with spaCy's tags and vectors, one seed and a short schedule.
annotator:
  backend: spacy
vectors: en_core_web_lg
methods:
  da:
    epochs: 3
    attention_every: 8 # a quarter faster, for about half a point; see docs/method.md
  da_controlled:
    epochs: 3
  allennlp:
    epochs: 3
seeds: [1]
shards:
  annotation: 4
  retrieval: 2
