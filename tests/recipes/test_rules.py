import json

import pytest

from painted_recipes import write_layers
from study import planned_jobs


@pytest.mark.parametrize(("backbone", "photo_jobs"), [("facebook/dinov2-small", 6), ("microsoft/resnet-50", 3)])
def test_each_backbones_features_are_planned_once_per_shard(tmp_path, backbone, photo_jobs):
    write_layers(tmp_path, [], [])
    (tmp_path / "config.yaml").write_text(json.dumps({"recipes": {"data": ".", "backbone": backbone, "shards": 3}}))
    assert planned_jobs(tmp_path, "recipes")["encode_recipe_photos"] == photo_jobs
