# The workflow on the 152,912 real abstracts. It runs in a folder where `data` links to $VEG2VEC_DATA.
sources:
  files: [data/corpus/abstracts-*.parquet]
relevance:
  labels: data/corpus/relevance-labels.csv
embeddings:
  grid:
    - {model: [skipgram, cbow], corpus: kept, window: [4, 8], epochs: 10, seed: [1, 2]}
evaluation:
  grammar: data/word-tests/mat2vec_analogies.txt
  analogies: data/word-tests/analogies_veg.txt
  word_pairs: [data/word-tests/UMNSRS-sim.txt, data/word-tests/Bio-SimLex.txt]
analyses:
  references:
    hyperfoods: data/reference/hyperfoods/food_compound_original.csv
    foodb: data/reference/foodb
    usda: data/reference/usda/sr28
discovery:
  cutoffs: [2015, 2017, 2019]
