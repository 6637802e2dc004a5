# Every setting, at its default. Edit it here, or give only your changes in a file passed with --configfile.

# Where abstracts come from. With neither files nor an email, the starter sample is used.
sources:
  # Paths, folders or globs: PubMed XML, MEDLINE, Abstract (text), RIS, CSV, xlsx, Parquet, JSON Lines.
  files: []
  # Retrieval from PubMed. An API key is read from the environment variable NCBI_API_KEY.
  pubmed:
    # Your address, which NCBI asks for. Setting it turns retrieval on.
    email: null
    # Your own PubMed queries. With neither queries nor pmids, each lexicon entry gets a search.
    queries: []
    # PMIDs to download, or files that list them, such as PubMed's CSV.
    pmids: []
    # The kinds of lexicon entry that get a search.
    kinds: [food, compound]
    # Take at most this many papers from each search, sampled evenly from all its hits; null takes all.
    max_per_query: null
    # The first publication year or day to search, such as 2000 or 2000-06-30.
    published_from: null
    # The last publication year or day to search.
    published_to: null
    # Change this, to today's date for example, to search again and download only what is new.
    refresh: null
    # Seconds of silence after which a request counts as failed.
    timeout: 60.0
    # Tries for each request, with waits that double from half a second.
    attempts: 8
    # The address of the E-utilities, or of a test server.
    base_url: https://eutils.ncbi.nlm.nih.gov/entrez/eutils/

# The foods, compounds and effects that the workflow looks for.
lexicon:
  # Start from the built-in tables. Turn this off to serve another field with your own.
  builtin: true
  # Your tables of foods. A row replaces the built-in row of the same name.
  foods: []
  # Your tables of compounds.
  compounds: []
  # Your tables of health effects and conditions.
  effects: []
  # Your tables of names that count only with support from their context.
  ambiguous: []
  # Your tables of phrases inside which no name counts.
  exceptions: []

# Which abstracts are kept.
relevance:
  # Tables of pmid (or id) and label, as `veg2vec label` writes them. Weak labels stand in for none.
  labels: []
  # A table of words and MeSH headings that replaces the built-in one behind the weak labels.
  cues: null
  # Set to false if the whole corpus is on topic: every abstract then counts as relevant.
  classifier: true
  # The score from which an abstract is relevant.
  threshold: 0.5
  # Whether retracted papers may be kept.
  keep_retracted: false

# Which runs of words become one token, beyond the lexicon's names.
phrases:
  # Each pass joins two tokens, so two passes reach four words.
  passes: 2
  # Rarer pairs are never joined.
  min_count: 10
  # gensim's scores: npmi, from -1 to 1, or default, which grows with the vocabulary.
  scoring: npmi
  # The score that a pair must exceed. About 15 suits the default scoring.
  threshold: 0.5
  # Words that may stand inside a phrase, but not at either end.
  connector_words: [of, the, and, in, a, an, to, for, with, 'on', by, or]
  # Let words such as "that" and "been" start or end a phrase, as gensim does.
  function_words: false

# Which models are trained.
embeddings:
  # Each entry is a product over its lists; docs/models.md has every setting.
  grid:
  - {model: skipgram, corpus: all, context: sentence, refine: true}
  - {model: skipgram, corpus: all}

# How models are scored, and so which one is selected.
evaluation:
  # An analogy file whose "gram" sections test grammar. By default, the one that gensim ships.
  grammar: null
  # Your analogy files: a ": section" line, then four terms per line.
  analogies: []
  # Your files of two terms and a rating of their similarity per line.
  word_pairs: []
  # How three cosines combine into an answer: 3cosadd or 3cosmul.
  analogy_method: 3cosadd
  # A question is asked only if each of its words occurs this often in the corpus.
  min_count: 5

# Questions asked of the selected model.
analyses:
  # Published tables to check the model against. Each is a path, or {url: ..., sha256: ...}.
  references:
    # The HyperFoods table of foods and their cancer-beating molecules (CBMs).
    hyperfoods: null
    # FooDB's CSV files, as a folder or an archive.
    foodb: null
    # USDA's SR text files, as a folder or an archive. They replace the lexicon's acid loads.
    usda: null
    # Your own table, with the columns food and alkalinity, to use instead of acid loads.
    alkalinity: null
    # Your corrections to name matching, with the columns name and concept (empty for no match).
    overrides: null
  # Foods whose closest foods to list, by common and by scientific name.
  foods: [celery, cranberry]
  # Foods to find local substitutes for.
  substitutes_for: [Brassica oleracea]
  # The possible substitutes. The example lists Indian greens.
  local_foods: [Amaranthus tricolor, Amaranthus viridis, Alternanthera sessilis, Basella alba, Brassica
      juncea, Centella asiatica, Chenopodium album, Colocasia esculenta, Corchorus olitorius, Coriandrum
      sativum, Hibiscus sabdariffa, Ipomoea aquatica, Moringa oleifera, Murraya koenigii, Portulaca oleracea,
    Raphanus sativus, Sesbania grandiflora, Solanum nigrum, Spinacia oleracea, Trigonella foenum-graecum]
  # A table with a food column, to use instead of local_foods.
  local_foods_table: null
  # Molecules to show besides the commonest ones and those closest to molecules_near.
  molecules: []
  # Show the molecules that lie closest to this term.
  molecules_near: anticancer
  # How many of the commonest molecules to show, and how many of the closest.
  molecule_count: 25
  # Health effects whose nearest foods to show.
  effects: [antacid, anticancer, antiviral]
  # The length of each list of foods.
  top: 10
  # Flag a term that the model saw fewer times than this.
  rare_below: 20
  # t-SNE's perplexity. A map of few foods lowers it.
  perplexity: 30.0
  # Shuffles in each test of a map's clustering.
  permutations: 999
  # Seeds the maps, their tests and the probes.
  seed: 1

# Hypotheses and their backtest.
discovery:
  # Years at which the ranking is tested. The earlier ones that rankers learn from follow from these.
  cutoffs: [2015, 2017, 2019]
  # A prediction comes true if the pair shares an abstract within this many years.
  horizon: 5
  # A food or compound needs this many kept abstracts to be a candidate.
  min_abstracts: 3
  # An effect, or a compound that foods are ranked for, needs this many.
  min_target_abstracts: 10
  # Hypotheses listed for each effect, in each of the two views.
  top: 50
  # With PubMed retrieval on, this many hypotheses for each effect and view are looked up in all of PubMed.
  pubmed_top: 5
  # The skip-gram model of every time slice. It is fixed, so that no later abstract helps to choose it.
  vectors:
    # Dimensions of a word vector.
    vector_size: 100
    # Words of context on each side.
    window: 8
    # Negative samples for each pair.
    negative: 15
    # Words commoner than this share are thinned out.
    sample: 0.0001
    # Rarer words get no vector.
    min_count: 3
    # Passes over the slice.
    epochs: 20
    # Models for each slice. Their scores are averaged, and their spread gives a rank's stability.
    seeds: 3

# The report and the explorer.
report:
  # The heading of both pages.
  title: Plant foods and health in the literature
  # How many words the explorer carries: the lexicon's names, then the commonest.
  explorer_words: 25000

# Evidence search.
search:
  # Questions that every method answers, side by side, in a table and in the report.
  questions: []
  # Answers per question and method.
  top: 5
  # More questions, in a BEIR queries.jsonl, a TREC topics file or a table with the columns id and text.
  queries: null
  # BEIR or TREC relevance judgements. With them, `queries` score the methods and are not quoted.
  judgements: null
  # A sentence encoder's name or folder; none; or auto: MiniLM, with the neural extra, to 10,000 papers.
  encoder: auto
  # Near-duplicates lie within this share of the usual Word Mover's Distance between two abstracts.
  duplicate_distance: 0.45

# Vectors and similarities for the rows of your own table, such as cheeses, products or recipes.
items:
  # A CSV, TSV, xlsx or Parquet file with a row per item. Setting it turns this stage on.
  table: null
  # The column that names an item.
  name_column: name
  # The column that describes it.
  text_column: text
  # Train word vectors on the table, or take the selected model's.
  vectors: table
  # An item is the mean of its words, or their smooth inverse frequency average, which suits prose.
  pooling: mean
  # How many most and least similar items are stored for each.
  top: 10
  # The model that is trained on the table.
  model: skipgram
  # Its dimensions; by default the square root of the number of distinct words, from 10 to 200.
  vector_size: null
  # Its passes over the table; by default 50, falling to 5 for a large one.
  epochs: null

# The audit of associations in the word vectors.
bias:
  # Adds the audit to the default run and the report, as setting lists or pairs does.
  enabled: false
  # Your own tests: tables of test, role and words, or JSON files with targ1, targ2, attr1 and attr2.
  lists: []
  # Whether the ten standard tests and the food tests run too.
  builtin: true
  # A table of axis, first and second: the word pairs to debias along, in place of gender and region.
  pairs: null
  # The year slices to compare; by default discovery.cutoffs.
  years: null
  # Whether the selected model is trained again on text with the pairs swapped.
  counterfactual: true
  # A test is not measurable if one of its four lists has fewer words than this in the model.
  min_words: 5
  # A word that occurs less often than this counts as missing.
  min_count: 5
  # A p-value is exact up to this many splits of the targets, and sampled from this many beyond.
  permutations: 20000

# The opt-in `meals` target, which codes meals in words to the foods of a database.
meals:
  # The database: a folder of SR or FoodData Central files, FNDDS's nutrient workbook, or a table.
  usda: null
  # Household measures for a database that is one table, such as FNDDS's portions workbook.
  portions: null
  # Meals with their foods: tables with the columns `meal` and `food_ids`. All three are optional.
  logs:
    # Meals to learn from. Without them, meals are generated from the database's descriptions.
    train: null
    # Meals that thresholds are tuned on. The default is a twentieth of `train`.
    dev: null
    # Meals that are scored. The default is another twentieth of `train`.
    test: null
  # Logs that are fewer than this are topped up with generated meals.
  generated_meals: 20000
  # Epochs of each of the published system's two rounds; 0 skips it, as does lacking the neural extra.
  cnn_epochs: 8
  # Seeds generation, splitting and training.
  seed: 1

# Photo to recipe and back; needs the neural extra.
recipes:
  # A folder with layer1.json, layer2.json and images/, or a CSV with image paths.
  data: null
  # The image model, by name or folder; facebook/dinov2-small and microsoft/resnet-50 also work.
  backbone: google/siglip-base-patch16-224
  # Reads the recipes if the backbone cannot read text itself.
  text_encoder: sentence-transformers/all-MiniLM-L6-v2
  # How many jobs share the computing of features.
  shards: 2
  # Epochs of the default model; the best on the validation pairs is kept.
  epochs: 20
  # Fixes the training and the draws of test pairs.
  seed: 1
  # The published im2recipe model and CCA, scored beside the default model.
  baselines:
    # Queries do not need them.
    enabled: true
    # Their image model: a name on the Hugging Face Hub, or a folder.
    backbone: microsoft/resnet-50
    # The size of the word2vec vectors.
    word_size: 100
    # The size of each LSTM's state.
    hidden_size: 128
    # The size of the joint space.
    joint_size: 512
    # Epochs of predicting each instruction's neighbours.
    step_epochs: 2
    # Epochs of the joint model; the best on the validation pairs is kept.
    epochs: 12
    # The weight of the dish classifier's loss.
    class_weight: 0.02
