"""The corpus: records from files of any format become one table of papers, with an account of the rest."""
