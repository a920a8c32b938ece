# snakemake --profile workflow/profiles/slurm. docs/cluster.md says how to adapt it to a site.
executor: slurm
jobs: 100
retries: 2 # each with twice the memory and time
latency-wait: 60
slurm-requeue: true # a pre-empted training resumes from its last epoch

default-resources:
  # slurm_account: my_account
  # slurm_partition: my_partition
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
