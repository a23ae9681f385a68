"""Loads the exports in SimGrid and ibsim."""
import json
import subprocess
import sys
import unittest

from support import ToolTest, require

require(["simgrid"], ["ibsim"])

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
            dump = subprocess.run(["ibsim", "-s", "fabric.net"], input="Dump\nQuit\n", cwd=self.folder,
                                  capture_output=True, text=True, timeout=60, check=True).stdout.splitlines()
            metrics = self.metrics(design)
            self.assertEqual(sum(line.startswith("Switch") for line in dump), metrics["nodes"])
            ends = sum("Init/LinkUp" in line for line in dump)
            self.assertEqual(ends, 2 * (metrics["links"] + metrics["endpoints"]))


if __name__ == "__main__":
    unittest.main()
