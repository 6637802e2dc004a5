import json
import shutil

import pandas as pd
from click.testing import CliRunner

from study import snakemake, write_study
from veg2vec.cli.main import main


def test_the_opt_in_stages_join_the_report(study, tmp_path):
    folder = shutil.copytree(study, tmp_path / "study")
    (folder / "salads.csv").write_text("name,text\nA,garlic and onion\nB,onion and garlic\nC,rice\n")
    write_study(folder, bias={"enabled": True}, items={"table": "salads.csv", "vectors": "selected"})
    rules = ["train_counterfactual", "audit_bias", "embed_items", "write_report"]
    snakemake(folder, "results/report/index.html", "--allowed-rules", *rules)

    results = folder / "results"
    assert {"selected", "counterfactual"} <= set(pd.read_parquet(results / "bias" / "weat.parquet")["vectors"])
    assert set(pd.read_parquet(results / "bias" / "years.parquet")["year"]) == {2015, 2017, 2019}
    report = (results / "report" / "index.html").read_text("utf-8")
    assert "not measurable" in report
    assert "Items scored" in report
    answer = CliRunner().invoke(main, ["similar", "--items", "a", "--top", "1", "--json", "--results", str(results)])
    assert json.loads(answer.output) == [{"item": "B", "similarity": 1, "text": "onion and garlic"}]
