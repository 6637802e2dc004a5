"""Queries on a results folder, shared by Python and the command line."""
