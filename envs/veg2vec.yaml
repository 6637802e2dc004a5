# The environment for `--sdm conda`. Jobs import veg2vec and Snakemake from the installation that started the run.
channels:
  - conda-forge
dependencies:
  - python =3.11
  - biopython =1.88
  - filelock =4.2
  - gensim =4.4
  - jinja2 =3.1
  - lxml =6.1
  - matplotlib-base =3.11
  - numba =0.68
  - numpy =2.4
  - openpyxl =3.1
  - pandas =3.0
  - pot =0.9
  - pyarrow =25.0
  - pydantic =2.14
  - pyspellchecker =0.8
  - python-crfsuite =0.9
  - pyyaml =6.0
  - rapidfuzz =3.14
  - scikit-learn =1.9
  - scipy =1.17
  - tenacity =9.2
  - threadpoolctl =3.7
  - tqdm =4.70
  - pip
  - pip:
      - bm25s==0.3.18
      - ir-measures==0.4.3
      - pystemmer==3.1.0
      - rispy==0.10.0
variables:
  # Another Python version would otherwise write its bytecode into the installation.
  PYTHONDONTWRITEBYTECODE: "1"
