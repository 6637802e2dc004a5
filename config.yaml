# Every setting, at its default, with the values that it takes beside it.
# Edit it here, or give only your changes in a file passed with --configfile.

# Where abstracts come from. With neither files nor an email, the starter sample is used.
sources:
  # Paths, folders or globs: PubMed XML, MEDLINE, Abstract (text), RIS, CSV, xlsx, Parquet, JSON Lines.
  files: []  # list of path
  # How many jobs share tokenising and other work on single abstracts. Left empty, it follows the files' size.
  shards: null  # integer >= 1 and <= 10000, or null
  # Retrieval from PubMed. An API key is read from the environment variable NCBI_API_KEY.
  pubmed:
    # Your address, which NCBI asks for. Setting it turns retrieval on.
    email: null  # text, or null
    # Your own PubMed queries. With neither queries nor pmids, each lexicon entry gets a search.
    queries: []  # list of text
    # PMIDs to download, or files that list them, such as PubMed's CSV.
    pmids: []  # list of integer > 0 and < 1000000000, or path
    # The kinds of lexicon entry that get a search.
    kinds: [food, compound]  # list of food | compound | effect
    # Take at most this many papers from each search, sampled evenly from all its hits; null takes all.
    max_per_query: null  # integer >= 1, or null
    # The first publication year or day to search, such as 2000 or 2000-06-30.
    published_from: null  # date, or null
    # The last publication year or day to search.
    published_to: null  # date, or null
    # Change this, to today's date for example, to search again and download only what is new.
    refresh: null  # text, or null
    # Seconds of silence after which a request counts as failed.
    timeout: 60.0  # number > 0
    # Tries for each request, with waits that double from half a second.
    attempts: 8  # integer >= 1
    # The address of the E-utilities, or of a test server.
    base_url: https://eutils.ncbi.nlm.nih.gov/entrez/eutils/  # text

# The foods, compounds and effects that the workflow looks for.
lexicon:
  # Start from the built-in tables. Turn this off to serve another field with your own.
  builtin: true  # true or false
  # Your tables of foods. A row replaces the built-in row of the same name.
  foods: []  # list of path
  # Your tables of compounds.
  compounds: []  # list of path
  # Your tables of health effects and conditions.
  effects: []  # list of path
  # Your tables of names that count only with support from their context.
  ambiguous: []  # list of path
  # Your tables of phrases inside which no name counts.
  exceptions: []  # list of path

# Which abstracts are kept.
relevance:
  # Tables of pmid (or id) and label, as `veg2vec label` writes them. Weak labels stand in for none.
  labels: []  # list of path
  # A table of words and MeSH headings that replaces the built-in one behind the weak labels.
  cues: null  # path, or null
  # Set to false if the whole corpus is on topic: every abstract then counts as relevant.
  classifier: true  # true or false
  # The score from which an abstract is relevant.
  threshold: 0.5  # number > 0 and < 1
  # Whether retracted papers may be kept.
  keep_retracted: false  # true or false

# Which runs of words become one token, beyond the lexicon's names.
phrases:
  # Each pass joins two tokens, so two passes reach four words.
  passes: 2  # integer >= 0 and <= 5
  # Rarer pairs are never joined.
  min_count: 10  # integer > 0
  # gensim's scores: npmi, from -1 to 1, or default, which grows with the vocabulary.
  scoring: npmi  # default | npmi
  # The score that a pair must exceed. About 15 suits the default scoring.
  threshold: 0.5  # number
  # Words that may stand inside a phrase, but not at either end.
  connector_words: [of, the, and, in, a, an, to, for, with, 'on', by, or]  # list of text
  # Let words such as "that" and "been" start or end a phrase, as gensim does.
  function_words: false  # true or false

# Which models are trained.
embeddings:
  # Each entry is a product over its lists; docs/models.md has every setting.
  grid:  # list of {key: value}
  - {model: skipgram, corpus: all, context: sentence, refine: true}
  - {model: skipgram, corpus: all}
  # The settings of an entry, and their defaults:
  #   model: skipgram  # skipgram | cbow | fasttext | glove
  #   engine: native  # native | gensim
  #   corpus: kept  # kept | all
  #   vector_size: 200  # integer >= 1 and <= 2000
  #   window: 8  # integer >= 1 and <= 200
  #   negative: 15  # integer >= 0 and <= 200
  #   ns_exponent: 0.75  # number >= -1 and <= 1
  #   hs: false  # true or false
  #   sample: 0.0001  # number >= 0 and < 1
  #   min_count: 5  # integer >= 1
  #   epochs: 15  # integer >= 1 and <= 10000
  #   alpha: 0.025  # number > 0
  #   min_alpha: 0.0001  # number >= 0
  #   min_n: 3  # integer >= 1 and <= 20
  #   max_n: 6  # integer >= 1 and <= 20
  #   bucket: 500000  # integer >= 1 and <= 20000000
  #   x_max: 10.0  # number > 0
  #   context: abstract  # abstract | sentence
  #   refine: false  # true or false
  #   seed: 1  # integer >= 0 and < 4294967296
  #   threads: 1  # integer >= 1 and <= 1024

# How models are scored, and so which one is selected.
evaluation:
  # An analogy file whose "gram" sections test grammar. By default, the one that gensim ships.
  grammar: null  # path, or null
  # Your analogy files: a ": section" line, then four terms per line.
  analogies: []  # list of path
  # Your files of two terms and a rating of their similarity per line.
  word_pairs: []  # list of path
  # How three cosines combine into an answer: 3cosadd or 3cosmul.
  analogy_method: 3cosadd  # 3cosadd | 3cosmul
  # A question is asked only if each of its words occurs this often in the corpus.
  min_count: 5  # integer > 0

# Questions asked of the selected model.
analyses:
  # Published tables to check the model against. Each is a path, or {url: ..., sha256: ...}.
  references:
    # The HyperFoods table of foods and their cancer-beating molecules (CBMs).
    hyperfoods: null  # path, or {url: ..., sha256: ...}, or null
    # FooDB's CSV files, as a folder or an archive.
    foodb: null  # path, or {url: ..., sha256: ...}, or null
    # USDA's SR text files, as a folder or an archive. They replace the lexicon's acid loads.
    usda: null  # path, or {url: ..., sha256: ...}, or null
    # Your own table, with the columns food and alkalinity, to use instead of acid loads.
    alkalinity: null  # path, or {url: ..., sha256: ...}, or null
    # Your corrections to name matching, with the columns name and concept (empty for no match).
    overrides: null  # path, or {url: ..., sha256: ...}, or null
  # Foods whose closest foods to list, by common and by scientific name.
  foods: [celery, cranberry]  # list of text
  # Foods to find local substitutes for.
  substitutes_for: [Brassica oleracea]  # list of text
  # The possible substitutes. The example lists Indian greens.
  local_foods:  # list of text
  - Amaranthus tricolor
  - Amaranthus viridis
  - Alternanthera sessilis
  - Basella alba
  - Brassica juncea
  - Centella asiatica
  - Chenopodium album
  - Colocasia esculenta
  - Corchorus olitorius
  - Coriandrum sativum
  - Hibiscus sabdariffa
  - Ipomoea aquatica
  - Moringa oleifera
  - Murraya koenigii
  - Portulaca oleracea
  - Raphanus sativus
  - Sesbania grandiflora
  - Solanum nigrum
  - Spinacia oleracea
  - Trigonella foenum-graecum
  # A table with a food column, to use instead of local_foods.
  local_foods_table: null  # path, or null
  # Molecules to show besides the commonest ones and those closest to molecules_near.
  molecules: []  # list of text
  # Show the molecules that lie closest to this term.
  molecules_near: anticancer  # text
  # How many of the commonest molecules to show, and how many of the closest.
  molecule_count: 25  # integer >= 1 and <= 500
  # Health effects whose nearest foods to show.
  effects: [antacid, anticancer, antiviral]  # list of text
  # The length of each list of foods.
  top: 10  # integer >= 1 and <= 1000
  # Flag a term that the model saw fewer times than this.
  rare_below: 20  # integer >= 0
  # t-SNE's perplexity. A map of few foods lowers it.
  perplexity: 30.0  # number > 0
  # Shuffles in each test of a map's clustering.
  permutations: 999  # integer >= 19 and <= 100000
  # Seeds the maps, their tests and the probes.
  seed: 1  # integer >= 0 and < 4294967296

# Hypotheses and their backtest.
discovery:
  # Years at which the ranking is tested. The earlier ones that rankers learn from follow from these.
  cutoffs: [2015, 2017, 2019]  # list of integer >= 1900 and <= 2200
  # A prediction comes true if the pair shares an abstract within this many years.
  horizon: 5  # integer >= 1 and <= 50
  # A food or compound needs this many kept abstracts to be a candidate.
  min_abstracts: 3  # integer > 0
  # An effect, or a compound that foods are ranked for, needs this many.
  min_target_abstracts: 10  # integer > 0
  # Hypotheses listed for each effect, in each of the two views.
  top: 50  # integer > 0
  # With PubMed retrieval on, this many hypotheses for each effect and view are looked up in all of PubMed.
  pubmed_top: 5  # integer >= 0
  # The skip-gram model of every time slice. It is fixed, so that no later abstract helps to choose it.
  vectors:
    # Dimensions of a word vector.
    vector_size: 100  # integer >= 2 and <= 1000
    # Words of context on each side.
    window: 8  # integer >= 1 and <= 200
    # Negative samples for each pair.
    negative: 15  # integer >= 1 and <= 200
    # Words commoner than this share are thinned out.
    sample: 0.0001  # number >= 0 and < 1
    # Rarer words get no vector.
    min_count: 3  # integer >= 1 and <= 50
    # Passes over the slice.
    epochs: 20  # integer >= 1 and <= 1000
    # Models for each slice. Their scores are averaged, and their spread gives a rank's stability.
    seeds: 3  # integer >= 1 and <= 20

# The report and the explorer.
report:
  # The heading of both pages.
  title: Plant foods and health in the literature  # text
  # How many words the explorer carries: the lexicon's names, then the commonest.
  explorer_words: 25000  # integer >= 100 and <= 200000

# Evidence search.
search:
  # Questions that every method answers, side by side, in a table and in the report.
  questions: []  # list of text
  # Answers per question and method.
  top: 5  # integer >= 1 and <= 1000
  # More questions, in a BEIR queries.jsonl, a TREC topics file or a table with the columns id and text.
  queries: null  # path, or null
  # BEIR or TREC relevance judgements. With them, `queries` score the methods and are not quoted.
  judgements: null  # path, or null
  # A sentence encoder's name or folder; none; or auto: MiniLM, with the neural extra, to 10,000 papers.
  encoder: auto  # path, or null
  # Near-duplicates lie within this share of the usual Word Mover's Distance between two abstracts.
  duplicate_distance: 0.45  # number >= 0 and < 1

# Vectors and similarities for the rows of your own table, such as cheeses, products or recipes.
items:
  # A CSV, TSV, xlsx or Parquet file with a row per item. Setting it turns this stage on.
  table: null  # path, or null
  # The column that names an item.
  name_column: name  # text
  # The column that describes it.
  text_column: text  # text
  # Train word vectors on the table, or take the selected model's.
  vectors: table  # table | selected
  # An item is the mean of its words, or their smooth inverse frequency average, which suits prose.
  pooling: mean  # mean | sif
  # How many most and least similar items are stored for each.
  top: 10  # integer >= 1 and <= 100
  # The model that is trained on the table.
  model: skipgram  # glove | skipgram | cbow | fasttext
  # Its dimensions; by default the square root of the number of distinct words, from 10 to 200.
  vector_size: null  # integer >= 2 and <= 1000, or null
  # Its passes over the table; by default 50, falling to 5 for a large one.
  epochs: null  # integer >= 1 and <= 10000, or null

# The audit of associations in the word vectors.
bias:
  # Adds the audit to the default run and the report, as setting lists or pairs does.
  enabled: false  # true or false
  # Your own tests: tables of test, role and words, or JSON files with targ1, targ2, attr1 and attr2.
  lists: []  # list of path
  # Whether the ten standard tests and the food tests run too.
  builtin: true  # true or false
  # A table of axis, first and second: the word pairs to debias along, in place of gender and region.
  pairs: null  # path, or null
  # The year slices to compare; by default discovery.cutoffs.
  years: null  # list of integer >= 1900 and <= 2200, or null
  # Whether the selected model is trained again on text with the pairs swapped.
  counterfactual: true  # true or false
  # A test is not measurable if one of its four lists has fewer words than this in the model.
  min_words: 5  # integer >= 2
  # A word that occurs less often than this counts as missing.
  min_count: 5  # integer >= 1
  # A p-value is exact up to this many splits of the targets, and sampled from this many beyond.
  permutations: 20000  # integer >= 100 and <= 1000000

# The opt-in `meals` target, which codes meals in words to the foods of a database.
meals:
  # The database: a folder of SR or FoodData Central files, FNDDS's nutrient workbook, or a table.
  usda: null  # path, or null
  # Household measures for a database that is one table, such as FNDDS's portions workbook.
  portions: null  # path, or null
  # Meals with their foods: tables with the columns `meal` and `food_ids`. All three are optional.
  logs:
    # Meals to learn from. Without them, meals are generated from the database's descriptions.
    train: null  # path, or null
    # Meals that thresholds are tuned on. The default is a twentieth of `train`.
    dev: null  # path, or null
    # Meals that are scored. The default is another twentieth of `train`.
    test: null  # path, or null
  # Logs that are fewer than this are topped up with generated meals.
  generated_meals: 20000  # integer >= 100 and <= 500000
  # Epochs of each of the published system's two rounds; 0 skips it, as does lacking the neural extra.
  cnn_epochs: 8  # integer >= 0
  # Seeds generation, splitting and training.
  seed: 1  # integer >= 0 and < 4294967294

# Photo to recipe and back; needs the neural extra.
recipes:
  # A folder with layer1.json, layer2.json and images/, or a CSV with image paths.
  data: null  # path, or null
  # The image model, by name or folder; facebook/dinov2-small and microsoft/resnet-50 also work.
  backbone: google/siglip-base-patch16-224  # path
  # Reads the recipes if the backbone cannot read text itself.
  text_encoder: sentence-transformers/all-MiniLM-L6-v2  # path
  # How many jobs share the computing of features.
  shards: 2  # integer >= 1 and <= 1000
  # Epochs of the default model; the best on the validation pairs is kept.
  epochs: 20  # integer >= 1
  # Fixes the training and the draws of test pairs.
  seed: 1  # integer >= 0 and < 4294967296
  # The published im2recipe model and CCA, scored beside the default model.
  baselines:
    # Queries do not need them.
    enabled: true  # true or false
    # Their image model: a name on the Hugging Face Hub, or a folder.
    backbone: microsoft/resnet-50  # path
    # The size of the word2vec vectors.
    word_size: 100  # integer >= 1 and <= 2000
    # The size of each LSTM's state.
    hidden_size: 128  # integer >= 1 and <= 4096
    # The size of the joint space.
    joint_size: 512  # integer >= 1 and <= 4096
    # Epochs of predicting each instruction's neighbours.
    step_epochs: 2  # integer >= 1
    # Epochs of the joint model; the best on the validation pairs is kept.
    epochs: 12  # integer >= 1
    # The weight of the dish classifier's loss.
    class_weight: 0.02  # number > 0
