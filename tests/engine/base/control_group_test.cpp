#include "engine/base/control_group.hpp"

#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE("version 1 control groups limit memory and processors, at any level") {
  const Sandbox root;
  root.write("proc/self/cgroup",
             "5:pids:/other\n4:memory:/slurm/job_7/step_0\n3:cpu,cpuacct:/slurm/job_7\n0::/\n");
  root.write("proc/self/mountinfo",
             "30 25 0:26 / /sys/fs/cgroup/memory rw shared:9 - cgroup cgroup rw,memory\n"
             "31 25 0:27 / /sys/fs/cgroup/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n");
  root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
  root.write("sys/fs/cgroup/memory/slurm/job_7/memory.limit_in_bytes", "4000\n");
  root.write("sys/fs/cgroup/memory/slurm/job_7/step_0/memory.limit_in_bytes", "5000\n");
  root.write("sys/fs/cgroup/memory/slurm/job_8/memory.limit_in_bytes", "1000\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  CHECK(control_group_limits(root.path("")).bytes == 4000);
  CHECK(control_group_limits(root.path("")).processors == kUnbounded);
  root.write("sys/fs/cgroup/cpu,cpuacct/slurm/job_7/cpu.cfs_quota_us", "250000\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/slurm/job_7/cpu.cfs_period_us", "100000\n");
  CHECK(control_group_limits(root.path("")).processors == 3);
}

TEST_CASE("so do version 2 groups, in a container that sees only its own") {
  const Sandbox root;
  CHECK(control_group_limits(root.path("")).bytes == kUnbounded);
  root.write("proc/self/cgroup", "0::/pods/a/b\n");
  root.write("proc/self/mountinfo", "30 25 0:26 /pods/a /sys/fs/cgroup rw - cgroup2 cgroup2 rw,nsdelegate\n");
  root.write("sys/fs/cgroup/memory.max", "max\n");
  root.write("sys/fs/cgroup/cpu.max", "50000 100000\n");
  root.write("sys/fs/cgroup/b/memory.max", "7000\n");
  root.write("sys/fs/cgroup/b/cpu.max", "max 100000\n");
  CHECK(control_group_limits(root.path("")).bytes == 7000);
  CHECK(control_group_limits(root.path("")).processors == 1);
}

}  // namespace topofront::test
