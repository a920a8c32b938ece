# Snakemake applies this profile to every run of the workflow, on top of any other profile.
cores: all
# Compare large inputs by content too, so that touching one reruns nothing.
max-checksum-file-size: 100000000000
# A killed job is simply run again: its outputs are written atomically.
rerun-incomplete: true

# On a cluster, short jobs share a submission. A local run ignores these two settings.
groups:
  read_fnc: prepare
  read_wordnet: prepare
  read_vectors: prepare
  tag_supersenses: supersenses
  mask: masks
  predict: predictions
  score: tables
  tabulate_metrics: tables
  tabulate_table3: tables
group-components:
  prepare: 3
  supersenses: 8
  masks: 5
  predictions: 10
