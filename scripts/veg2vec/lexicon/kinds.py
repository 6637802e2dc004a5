"""The kinds of concepts and of names. The command line reads them without loading the lexicon."""

KINDS = ("food", "compound", "effect")
NAME_KINDS = (*KINDS, "species")
