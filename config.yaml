# The full experiment. Presets and --config override these keys; docs/configuration.md has more.
config_version: 1

data_dir: null # a folder with fever/ and fnc/, read instead of downloading them
sample: false # without a data_dir, true reads the bundled sample instead of downloading
cache_dir: null # for downloads; null means $FACTMASK_CACHE, or else the user's cache folder
device: cpu # cuda runs Stanza, training and prediction on a GPU

shards: # parallel jobs per data set
  annotation: 8
  retrieval: 4

annotator:
  backend: stanza # or spacy
  model: null # null means the back end's default; or a name from the manifest; or a folder
  tidy: true # remove footnote marks and the like, and give headlines ordinary case
supersenses:
  tagger: contextual # or first_sense
vectors: glove # or en_core_web_md, en_core_web_lg, or a file in GloVe's format

masks: [lexicalized, deletion, basic_ner, oa_ner, oa_ner_ss] # or the path of your own .py file
mask_settings: {} # such as {oa_ner: {entity_types: fine}}

methods: # a method is a model with its settings; Table 3 is of `da`
  da:
    model: decomposable_attention
    epochs: 10
  allennlp: # after `make allennlp`; add it to `compare` to run it
    model: allennlp
    epochs: 10
  constant: # the best constant answer on the training pairs
    model: constant
  claim_only:
    model: claim_only
  word_overlap:
    model: word_overlap
  da_controlled: # the paper's model without the cues that are not lexical
    model: decomposable_attention
    epochs: 10
    pooling: mean
    evidence_sentences: 5
    class_balance: 0.5
    distractors: 15
  robust: # the one to use on a new domain; docs/transfer.md explains it
    model: aligner
    class_balance: 0.25
    distractors: 16
    evidence_sentences: 4
    random_masking: 0.2
    second_opinion: 0.35
    synthetic_pairs: 85000
    batch_size: 96
    learning_rate: 0.004
    enough_pairs: 30000
compare: [da] # for metrics.csv and the matrix: under every mask, or one as in robust/lexicalized

seeds: [1, 2, 3]
train_on: [fnc, fever]
evaluate_on: [fnc, fever] # also symmetric, scifact, climate_fever and more: see docs/datasets.md
datasets: {} # your own, such as {mine: {file: pairs.csv}}

table3: {} # another method or split for a column, as in the paper preset
reproduction: # for results/reproduction.csv
  masks: [lexicalized, oa_ner, oa_ner_ss]
  most_epochs: 5

analysis: # for results/report.html and its parts; docs/statistics.md has more
  transfer: # the rows of results/transfer.csv; a row may also have a `mask` and a `name`
    - method: constant
    - method: claim_only
    - method: word_overlap
    - method: da
    - method: da_controlled
    - method: robust
  also_evaluate_on: null # null means the harder versions of those in evaluate_on, such as fever_nearest
