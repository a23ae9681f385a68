#include "reports/exports/slurm_hierarchy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "engine/graph/bfs.hpp"
#include "engine/io/host_ranges.hpp"
#include "engine/io/server_names.hpp"
#include "reports/exports/ports.hpp"

namespace topofront {
namespace {

constexpr size_t kLeftOut = SIZE_MAX;

class Builder {
 public:
  Builder(const ExportJob& job, SlurmHierarchy& result)
      : topology_(job.analysis.topology()),
        ports_(job),
        result_(result),
        place_(ports_.graph.nodes(), kLeftOut) {
    for (Node node = 0; node < ports_.graph.nodes(); ++node) names_.push_back(ports_.switch_name(node));
    names_ = renamed(names_);
  }

  void build() {
    add_leaves();
    add_upper_switches();
    std::vector<size_t> tops;
    for (size_t i = 0; i < below_.size(); ++i) {
      if (!has_parent_[i]) tops.push_back(i);
    }
    result_.is_tree = leaves_under(tops.back()) == leaves_;
    if (!result_.is_tree) join(tops);
  }

 private:
  std::vector<std::string> renamed(const std::vector<std::string>& names) {
    std::vector<std::string> plain = as_host_names(names);
    result_.renames = result_.renames || plain != names;
    return plain;
  }

  void add(Node node, std::vector<std::string> children, std::set<size_t> below) {
    if (children.empty()) return;
    const auto [same, is_new] =
        places_.emplace(std::pair(below.empty(), fold_host_list(children)), below_.size());
    place_[node] = same->second;
    result_.merged += is_new ? 0 : 1;
    if (!is_new) return;
    result_.switches.push_back({names_[node], std::move(children), below.empty(), topology_.group(node)});
    for (const size_t child : below) has_parent_[child] = true;
    has_parent_.push_back(false);
    below_.push_back(std::move(below));
  }

  void add_leaves() {
    std::vector<std::string> servers;
    std::vector<size_t> first(ports_.graph.hosts() + size_t{1});  // of each host's
    ports_.each_endpoint([&](Node host, Count /*slot*/, Count endpoint) {
      if (ports_.has_server(endpoint)) servers.push_back(ports_.server_name(endpoint));
      first[host + 1] = servers.size();
    });
    if (ports_.names_servers()) servers = renamed(servers);
    for (Node host = 0; host < ports_.graph.hosts(); ++host) {
      const auto listed = std::span(servers).first(first[host + 1]).subspan(first[host]);
      const std::set<std::string> distinct(listed.begin(), listed.end());
      result_.merges_endpoints = result_.merges_endpoints || distinct.size() < listed.size();
      add(host, {distinct.begin(), distinct.end()}, {});
    }
    leaves_ = below_.size();
  }

  /// Each switch that hosts nothing stands over its neighbours nearer the hosts.
  void add_upper_switches() {
    const Graph& graph = ports_.graph;
    std::vector<Node> level(graph.nodes(), kUnreached);
    std::vector<Node> order;
    for (Node host = 0; host < graph.hosts(); ++host) level[order.emplace_back(host)] = 0;
    for (size_t head = 0; head < order.size(); ++head) {
      for (const Node other : graph.neighbours(order[head])) {
        if (level[other] == kUnreached) level[order.emplace_back(other)] = level[order[head]] + 1;
      }
    }
    std::ranges::sort(order, {}, [&](Node node) { return std::pair(level[node], node); });
    Count kept_links = 0;
    for (const Node node : std::span(order).subspan(graph.hosts())) {
      std::set<Node> lower;
      std::ranges::copy_if(graph.neighbours(node), std::inserter(lower, lower.end()),
                           [&](Node other) { return level[other] < level[node]; });
      kept_links += std::ssize(lower);
      std::set<size_t> below;
      std::vector<std::string> children;
      for (const Node other : lower) {
        if (place_[other] != kLeftOut && below.insert(place_[other]).second)
          children.push_back(result_.switches[place_[other]].name);
      }
      add(node, std::move(children), std::move(below));
    }
    result_.has_other_links = 2 * kept_links < graph.arcs() || order.size() < graph.nodes();
  }

  [[nodiscard]] size_t leaves_under(size_t top) const {
    std::set<size_t> reached = {top};
    while (*reached.rbegin() >= leaves_) {
      const size_t highest = reached.extract(std::prev(reached.end())).value();
      reached.insert(below_[highest].begin(), below_[highest].end());
    }
    return reached.size();
  }

  std::string add_made_up(std::string name, std::vector<std::string> children) {
    while (taken_.contains(name)) name.insert(0, "_");
    return result_.switches.emplace_back(SlurmHierarchy::Switch{std::move(name), std::move(children)}).name;
  }

  void join(const std::vector<size_t>& tops) {
    taken_.insert(names_.begin(), names_.end());
    std::map<Count, std::vector<std::string>> groups;
    std::vector<std::string> children;
    for (const size_t top : tops)
      groups[result_.switches[top].group].push_back(children.emplace_back(result_.switches[top].name));
    if (groups.size() > 1 && groups.size() < tops.size()) {
      children.clear();
      for (auto& entry : groups)
        children.push_back(add_made_up(fmt::format("g{}", children.size()), std::move(entry.second)));
    }
    add_made_up("root", std::move(children));
  }

  const Topology& topology_;
  Ports ports_;
  SlurmHierarchy& result_;
  std::vector<std::string> names_;
  std::set<std::string> taken_;
  std::vector<size_t> place_;  // of each node's switch in the result
  std::map<std::pair<bool, std::string>, size_t> places_;
  std::vector<std::set<size_t>> below_;
  std::vector<bool> has_parent_;
  size_t leaves_ = 0;
};

}  // namespace

SlurmHierarchy::SlurmHierarchy(const ExportJob& job) { Builder(job, *this).build(); }

}  // namespace topofront
