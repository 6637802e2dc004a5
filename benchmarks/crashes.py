"""Interrupts the planted study in every rule, then fills its disk, and compares the tables with an undisturbed run's.

    python benchmarks/crashes.py NEW_FOLDER [kill] [disk]

Every opt-in stage is on, so it needs the neural extra. `disk` mounts a tmpfs in the folder, which needs root.
No run after a failure gets a flag or any tidying.
"""

import shutil
import subprocess
import sys
from itertools import cycle
from pathlib import Path
from typing import Any

sys.path.append(str(Path(__file__).parents[1] / "tests/support"))

from equal_tables import differences, tables_in
from killing import VICTIMS, kill_during_a_new_rule
from painted_recipes import save_network, write_recipe1m
from pantry import write_logs, write_sr
from study import snakemake, write_study

TARGETS = ("all", "search", "meals", "recipes")
SHARES_OF_THE_DISK = [(step / 32) ** 2 for step in range(1, 31)]
"""Closer together at first, where the files are small."""


def opt_in_stages(inputs: Path) -> dict[str, Any]:
    """Write their inputs, and return their settings."""
    (inputs / "sr").mkdir(parents=True)
    (inputs / "salads.csv").write_text("name,text\nA,garlic and onion\nB,onion and leek\nC,rice\n")
    write_recipe1m(inputs / "recipes")
    backbone, encoder = (save_network(kind, inputs / kind) for kind in ("resnet", "bert"))
    logs = {"train": str(write_logs(inputs / "meals.tsv", 300, seed=0))}
    return {
        "search": {"encoder": encoder, "questions": "Is garlic antiviral?"},
        "items": {"table": str(inputs / "salads.csv"), "vectors": "selected"},
        "bias": {"enabled": True},
        "meals": {"usda": str(write_sr(inputs / "sr")), "logs": logs, "generated_meals": 500, "cnn_epochs": 2},
        "recipes": {
            "data": str(inputs / "recipes"),
            "backbone": backbone,
            "text_encoder": encoder,
            "baselines": {"backbone": backbone, "epochs": 2},
        },
    }


def kill_in_every_rule(folder: Path) -> None:
    killed: set[str] = set()
    for victim in cycle(VICTIMS):
        if (rule := kill_during_a_new_rule(folder, killed, victim, *TARGETS)) is None:
            break
        killed.add(rule)
        print(f"killed {victim} during {rule}", flush=True)
    print(f"{len(killed)} kills")


def fill_the_disk(folder: Path, needed: int) -> None:
    for share in SHARES_OF_THE_DISK:
        resize(folder, int(needed * share))
        output = snakemake(folder, *TARGETS, check=False)
        if "No space left on device" not in output:
            sys.exit(f"The run does not name the full disk:\n{output}")
        print(f"failed with {share:.1%} of the space, at {len(tables_in(folder / 'results'))} tables", flush=True)
    resize(folder, 10 * needed)
    snakemake(folder, *TARGETS)


def resize(disk: Path, size: int) -> None:
    subprocess.run(["mount", "-o", f"remount,size={max(size, shutil.disk_usage(disk).used)}", disk], check=True)


def compare(reference: Path, folder: Path) -> None:
    if unequal := differences(reference / "results", folder / "results"):
        sys.exit(f"These tables differ: {', '.join(unequal)}")
    print(f"All {len(tables_in(reference / 'results'))} tables equal the undisturbed run's.")


def main(base: Path, checks: list[str]) -> None:
    stages = opt_in_stages(base / "inputs")
    reference = base / "undisturbed"
    write_study(reference, **stages)
    snakemake(reference, *TARGETS)
    if "kill" in checks:
        write_study(base / "killed", **stages)
        kill_in_every_rule(base / "killed")
        compare(reference, base / "killed")
    if "disk" in checks:
        disk = base / "disk"
        disk.mkdir()
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=100m", "tmpfs", disk], check=True)
        try:
            write_study(disk, **stages)
            fill_the_disk(disk, sum(path.stat().st_blocks * 512 for path in reference.rglob("*")))
            compare(reference, disk)
        finally:
            subprocess.run(["umount", disk], check=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2:] or ["kill", "disk"])
