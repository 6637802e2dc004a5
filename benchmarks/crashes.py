"""Interrupts the planted study in every rule, then fills its disk, and compares the tables with an undisturbed run's.

    python benchmarks/crashes.py FOLDER [kill] [disk]

`disk` mounts a tmpfs under FOLDER, which needs root. No run after a failure gets a flag or any tidying.
"""

import shutil
import subprocess
import sys
from itertools import cycle
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests/support"))

from equal_tables import differences, tables_in
from killing import VICTIMS, kill_during_a_new_rule
from study import snakemake, write_study

TARGETS = ("all", "search")
SHARES_OF_THE_DISK = (0.02, 0.06, 0.12, 0.2, 0.3, 0.45, 0.6, 0.8)


def new_study(folder: Path) -> Path:
    write_study(folder, search={"encoder": "none"})
    return folder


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
        print(f"failed with {share:.0%} of the space, at {len(tables_in(folder / 'results'))} tables")
    resize(folder, 10 * needed)
    snakemake(folder, *TARGETS)


def resize(disk: Path, size: int) -> None:
    subprocess.run(["mount", "-o", f"remount,size={max(size, shutil.disk_usage(disk).used)}", disk], check=True)


def compare(reference: Path, folder: Path) -> None:
    if unequal := differences(reference / "results", folder / "results"):
        sys.exit(f"These tables differ: {', '.join(unequal)}")
    print(f"All {len(tables_in(reference / 'results'))} tables equal the undisturbed run's.")


def main(base: Path, checks: list[str]) -> None:
    reference = base / "undisturbed"
    snakemake(new_study(reference), *TARGETS)
    if "kill" in checks:
        shutil.rmtree(base / "killed", ignore_errors=True)
        kill_in_every_rule(new_study(base / "killed"))
        compare(reference, base / "killed")
    if "disk" in checks:
        disk = base / "disk"
        disk.mkdir(exist_ok=True)
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=100m", "tmpfs", disk], check=True)
        try:
            fill_the_disk(new_study(disk), sum(path.stat().st_blocks * 512 for path in reference.rglob("*")))
            compare(reference, disk)
        finally:
            subprocess.run(["umount", disk], check=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2:] or ["kill", "disk"])
