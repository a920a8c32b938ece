# snakemake --profile workflow/profiles/generic, for any scheduler with a command like qsub.
# The two scripts beside this file speak PBS. docs/cluster.md says how to adapt them.
executor: cluster-generic
cluster-generic-submit-cmd: submit.py
cluster-generic-status-cmd: status.sh
cluster-generic-cancel-cmd: qdel
jobs: 100
retries: 2 # each with twice the memory and time
latency-wait: 60

default-resources:
  slots: 1

# Short jobs share a submission.
groups:
  read_vectors: prepare
  read_published: prepare
  train_tagger: prepare
  tidy: tidying
  tag_supersenses: supersenses
  mask: masks
  mask_with_layers: masks
  predict: predictions
  predict_best_epoch: predictions
  predict_further: predictions
  score: tables
  tabulate_metrics: tables
  tabulate_table3: tables
  tabulate_matrix: tables
  attend: attention
  tabulate_statistics: statistics
group-components:
  prepare: 4
  tidying: 4
  supersenses: 8
  masks: 5
  predictions: 10
  attention: 6

# The jobs of a group take turns on one core and one GPU.
resources:
  slots: 1
set-resource-scopes:
  slots: local
