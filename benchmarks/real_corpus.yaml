# The workflow on the 152,912 real abstracts. It runs in a folder where `data` links to $VEG2VEC_DATA.
sources:
  files: [data/corpus/abstracts-*.parquet]
relevance:
  labels: data/corpus/relevance-labels.csv
embeddings:
  grid:
    - {model: skipgram, corpus: all}
    - {model: glove, corpus: all, epochs: 25, threads: 2}
    - {model: skipgram, corpus: all, context: sentence, refine: true, alpha: [0.025, 0.01]}
    - {model: skipgram, corpus: kept, epochs: 6, refine: true, seed: [1, 2]}
    - {model: skipgram, corpus: kept, epochs: 6, refine: true, window: [4, 14]}
    - {model: skipgram, corpus: kept, epochs: 6, refine: true, context: sentence}
    - {model: skipgram, corpus: kept, epochs: 6, refine: true, vector_size: 300}
    - {model: [cbow, fasttext], corpus: kept, epochs: 6, refine: true}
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
