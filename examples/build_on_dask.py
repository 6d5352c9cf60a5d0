#!/usr/bin/env python3
"""Share out `landforge build` over the workers of a Dask cluster.

    build_on_dask.py tcp://SCHEDULER:8786 PARTS /shared/recipe.toml --cell-m 1 --out /shared/world

Every worker needs `landforge` on its PATH, and must see the recipe and the folder at those paths.
Start each with `--nthreads 1`, since a part uses all the cores of its machine.
"""

import subprocess
import sys

from distributed import Client


def build_part(number: int, parts: int, arguments: list[str]) -> None:
    command = ["landforge", "build", *arguments, "--part", f"{number}/{parts}", "--quiet"]
    ended = subprocess.run(command, capture_output=True, text=True)
    if ended.returncode != 0:
        raise RuntimeError(f"part {number} ended with {ended.returncode}: {ended.stderr}")


def build(client: Client, parts: int, arguments: list[str]) -> None:
    """Dask gives the part of a lost worker to another, which goes on where the first one stopped."""
    numbers = range(1, parts + 1)
    client.gather(client.map(build_part, numbers, parts=parts, arguments=arguments, pure=False, retries=2))


if __name__ == "__main__":
    with Client(sys.argv[1]) as cluster:
        build(cluster, int(sys.argv[2]), sys.argv[3:])
