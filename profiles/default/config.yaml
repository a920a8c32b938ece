# Snakemake applies this profile to every run of the workflow, on top of any other profile.
cores: all
# Compare large inputs by content too, so that touching one reruns nothing.
max-checksum-file-size: 100000000000
# A killed job is simply run again: its outputs are written atomically.
rerun-incomplete: true
