"""Retrieval from PubMed that loses no record, keeps to the rate limit and resumes where it stopped."""
