# The jobs' environment under `--sdm conda`. factmask itself comes from the running workflow.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
