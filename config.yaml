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
vectors: glove # or en_core_web_md, en_core_web_lg, or a file in GloVe's format

masks: [lexicalized, deletion, basic_ner, oa_ner, oa_ner_ss]
mask_settings: {} # such as {oa_ner: {entity_types: fine}}

methods: # a method is a model with its settings; Table 3 is of `da`
  da:
    model: decomposable_attention
    epochs: 10
compare: [da] # the methods in results/metrics.csv

seeds: [1, 2, 3]
train_on: [fnc, fever]
evaluate_on: [fnc, fever] # also fever_nearest, fever_dev and fnc_dev
