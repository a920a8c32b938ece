# Snakemake applies this profile to every run of the workflow.
cores: all
# Compare large inputs by content too, so that touching one reruns nothing.
max-checksum-file-size: 100000000000
# A killed job is simply run again: its outputs are written atomically.
rerun-incomplete: true
resources:
  downloads: 1 # one at a time, so that an offline run stops with one message
