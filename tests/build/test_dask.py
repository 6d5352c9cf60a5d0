#!/usr/bin/env python3
"""Run examples/build_on_dask.py on two local workers, and kill one of them in the middle of a part.

test_dask.py LANDFORGE
"""

import os
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

import psutil
from distributed import Client, LocalCluster

EXAMPLE = Path(__file__).parents[2] / "examples/build_on_dask.py"
WORLD = ["--extent-km", "2", "--cell-m", "4", "--size", "64", "--threads", "1"]
PATIENCE_S = 600


def files(folder: Path) -> dict[Path, bytes]:
    inside = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path: (folder / path).read_bytes() for path in inside if path.parts[0] != ".landforge-build"}


class OnDask(unittest.TestCase):
    def test_a_killed_worker_loses_nothing(self) -> None:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        subprocess.run(["landforge", "build", *WORLD, "--quiet", "--out", folder / "alone"], check=True)
        cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
        client = self.enterContext(Client(self.enterContext(cluster)))
        workers = [psutil.Process(pid) for pid in client.run(os.getpid).values()]
        command = [sys.executable, EXAMPLE, cluster.scheduler_address, "3", *WORLD, "--out", folder / "shared"]
        example = subprocess.Popen(command)
        self.addCleanup(example.kill)

        busy = None
        while busy is None:
            self.assertIsNone(example.poll(), "the build ended before a worker could be killed")
            time.sleep(0.005)
            if any(folder.glob("shared/tiles/*.png")):
                busy = next(([worker, *parts] for worker in workers if (parts := worker.children())), None)
        for process in busy:
            process.kill()
        self.assertFalse((folder / "shared/meta.json").exists())

        self.assertEqual(example.wait(PATIENCE_S), 0)
        self.assertTrue(files(folder / "shared") == files(folder / "alone"))


if __name__ == "__main__":
    os.environ["PATH"] = f"{Path(sys.argv[1]).resolve().parent}{os.pathsep}{os.environ['PATH']}"
    unittest.main(argv=sys.argv[:1])
