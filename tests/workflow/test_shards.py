import pandas as pd

from study import abstracts, planned_jobs, snakemake, write_study

TABLES = ["results/text/tokens.parquet", "results/text/vocabulary.parquet", "results/mentions/papers.parquet"]


def test_any_number_of_shards_gives_the_same_tables(tmp_path):
    abstracts(4500).to_parquet(source := tmp_path / "abstracts.parquet")
    for shards in (1, 3):
        sources = {"files": [str(source)], "shards": shards}
        write_study(tmp_path / str(shards), sources=sources, relevance={"classifier": False})
        snakemake(tmp_path / str(shards), *TABLES)
    for table in TABLES:
        pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / "1" / table), pd.read_parquet(tmp_path / "3" / table))
    sizes = [len(pd.read_parquet(path)) for path in sorted((tmp_path / "3/results/mentions/designs").glob("*.parquet"))]
    assert sizes == [2000, 2000, 500]
    assert not list((tmp_path / "3/results/text/shards").rglob("*.parquet"))


def test_larger_sources_get_more_jobs(tmp_path):
    with (tmp_path / "large.xml.gz").open("wb") as file:
        file.truncate(250_000_000)
    write_study(tmp_path, sources={"files": ["large.xml.gz"]}, search={"encoder": "a/model"})
    planned = planned_jobs(tmp_path, "search")
    assert [planned[rule] for rule in ("tokenize_shard", "find_designs", "encode_abstracts")] == [7, 7, 7]
