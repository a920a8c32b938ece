# Snakemake applies this profile to every run of the workflow, on top of any other profile.
cores: all
# A killed job is simply run again: its outputs are written atomically.
rerun-incomplete: true
show-failed-logs: true
# All but `source-cache`, which would need a home folder that can be written.
shared-fs-usage:
  - persistence
  - input-output
  - software-deployment
  - software-deployment-cache
  - sources
  - storage-local-copies
