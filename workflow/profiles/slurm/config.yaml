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

# The jobs of a group take turns on one core and one GPU.
resources:
  slots: 1
set-resource-scopes:
  slots: local
