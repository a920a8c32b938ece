# The jobs' environment under `--sdm conda`. factmask itself comes from the running workflow.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip: # pyproject.toml without Snakemake, at the versions of constraints.txt
      - filelock>=3.13
      - ftfy>=6.2
      - jinja2>=3.1
      - matplotlib>=3.9
      - numpy==2.4.6
      - openpyxl>=3.1
      - platformdirs>=4
      - polars==2.2.0
      - psutil>=5.9
      - py-rattler==0.30.2
      - pyarrow==27.0.0
      - pydantic==2.14.4
      - pyyaml>=6
      - requests>=2.31
      - safetensors>=0.5
      - scipy>=1.14
      - spacy==3.8.21
      - stanza==1.15.1
      - tabulate>=0.9
      - tantivy==0.27.0
      - torch==2.13.0
      - tqdm>=4.66
      - wordfreq>=3.1
