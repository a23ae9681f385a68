"""Loads the exports in SimGrid and ibsim, and reads what InfiniBand's own tools print of them."""
import glob
import json
import os
import pathlib
import subprocess
import sys
import time
import unittest

from support import ToolTest, require

require(["simgrid"], ["ibsim", "opensm", "ibnetdiscover", "iblinkinfo"])

DESIGNS = ["slimfly:q=5,p=1", "dragonfly:a=3,g=4,t=4,p=1", "fattree:k=6,levels=3,leaves=7,p=1"]
# SimGrid has one engine per process. Each route has two endpoint cables beside its hops.
MEAN_ROUTE = """
import simgrid, sys
engine = simgrid.Engine(sys.argv)
engine.load_platform("platform.xml")
engine.netzone_root.seal()
hosts = engine.all_hosts
hops = [len(a.route_to(b)[0]) - 2 for a in hosts for b in hosts if a.name != b.name]
print(sum(hops) / len(hops))
"""


class SimulatorTest(ToolTest):
    def metrics(self, design):
        return json.loads(self.topofront("eval", design, "--format", "json"))[0]

    def test_simgrid_routes_give_the_mean_path(self):
        for design in DESIGNS:
            self.topofront("export", design, "--to", "simgrid", "-o", "platform.xml")
            mean = subprocess.check_output([sys.executable, "-c", MEAN_ROUTE], cwd=self.folder)
            self.assertAlmostEqual(float(mean), self.metrics(design)["mean_path"], places=9)

    def test_ibsim_finds_every_device_and_cable(self):
        for design in DESIGNS:
            self.topofront("export", design, "--to", "ibsim", "-o", "fabric.net")
            dump = subprocess.run(
                ["ibsim", "-s", "fabric.net"],
                input="Dump\nQuit\n",
                cwd=self.folder,
                capture_output=True,
                text=True,
                timeout=60,
                check=True,
            ).stdout.splitlines()
            metrics = self.metrics(design)
            self.assertEqual(sum(line.startswith("Switch") for line in dump), metrics["nodes"])
            ends = sum("Init/LinkUp" in line for line in dump)
            self.assertEqual(ends, 2 * (metrics["links"] + metrics["endpoints"]))

    def test_each_tool_gives_the_fabric_that_ibsim_was_given(self):
        self.topofront("export", DESIGNS[2], "--to", "ibsim", "-o", "fabric.net")
        text = (self.folder / "fabric.net").read_text()
        (self.folder / "fabric.net").write_text(text.replace("4xQDR", "4xEDR"))
        environment = dict(
            os.environ, IBSIM_SOCKNAME=self.folder.name, OSM_TMP_DIR=self.folder, OSM_CACHE_DIR=self.folder
        )
        simulator = self.enterContext(
            subprocess.Popen(
                ["ibsim", "-s", "-n", "fabric.net"],
                cwd=self.folder,
                env=environment,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
        )
        self.addCleanup(simulator.kill)
        while self.folder.name not in pathlib.Path("/proc/net/unix").read_text() and simulator.poll() is None:
            time.sleep(0.05)
        environment["LD_PRELOAD"] = glob.glob("/usr/lib/*/umad2sim/libumad2sim.so")[0]

        def run(command):
            return subprocess.run(
                command.split(),
                cwd=self.folder,
                env=environment,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                timeout=120,
                check=True,
            ).stdout

        def cables(name):
            self.topofront("export", f"file:{name}", "--to", "cables", "-o", "cables.csv")
            header, *rows = self.read_csv("cables.csv")
            rows = [dict(zip(header, row)) for row in rows]
            return sorted(
                (
                    sorted(
                        [
                            (row["from_switch_name"], row["from_port"]),
                            (row["to_switch_name"] + row["to_endpoint"], row["to_port"]),
                        ]
                    ),
                    row["speed"],
                )
                for row in rows
            )

        run("opensm --once --log_file opensm.log")
        for command in [
            "ibnetdiscover",
            "ibnetdiscover -s",
            "ibnetdiscover -p",
            "ibnetdiscover -g",
            "iblinkinfo",
            "iblinkinfo -l",
            "iblinkinfo -p",
            "iblinkinfo --switches-only",
        ]:
            (self.folder / "dump").write_bytes(run(command))
            self.assertEqual(cables("dump"), cables("fabric.net"), command)


if __name__ == "__main__":
    unittest.main()
