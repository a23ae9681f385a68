#include "reports/overview/shared_rows.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/graph/canonical_form.hpp"

namespace topofront {
namespace {

/// In arcs that nauty visits, which take a nanosecond or two; building one takes a hundred times that.
constexpr Count kAllProofWork = 3'000'000'000;
constexpr Count kOneProofWork = 300'000'000;
constexpr Count kBuildingWork = 100;
/// Heuristics find slightly different cuts and routings under another numbering.
constexpr double kNoise = 0.03;

/// What any two names of one graph have in common.
std::string invariants(const Entry& entry, const DesignCells& cells) {
  std::string text =
      std::to_string(static_cast<int>(entry.standing == Standing::hidden ? Standing::front : entry.standing));
  for (const char* column :
       {"nodes", "links", "degree", "endpoints", "diameter", "mean_path", "param_planes", "param_rails"})
    text.append(" ").append(cells[column].text);
  return text;
}

/// Racks and link classes go by the family, so one graph can differ in its price or its bandwidth.
bool values_agree(const DesignCells& a, const DesignCells& b) {
  return std::ranges::all_of(all_metrics(), [&](const Metric& metric) {
    const std::optional<double> ours = a.number(metric);
    const std::optional<double> theirs = b.number(metric);
    if (!ours || !theirs) return true;
    if (metric.stage == Stage::layout) return *ours == *theirs;
    const bool is_tight =
        metric.stage == Stage::cuts || metric.stage == Stage::loads || metric.stage == Stage::flows;
    return !is_tight || std::abs(*ours - *theirs) <= kNoise * *ours;
  });
}

class RowSharer {
 public:
  RowSharer(const Table& table, const Registry& registry, const Settings& settings)
      : table_(table), registry_(registry), settings_(settings) {}

  void share(std::vector<Entry>& entries, bool takes_main) {
    std::map<std::string, std::vector<Entry*>> groups;
    for (Entry& entry : entries) {
      if ((entry.standing <= Standing::hidden) == takes_main && !entry.is_baseline && work_ > 0)
        groups[invariants(entry, {table_, entry.row})].push_back(&entry);
    }
    for (const auto& group : groups) {
      if (group.second.size() > 1) fold(group.second);
    }
    std::erase_if(entries, [](const Entry& entry) { return entry.design.empty(); });
  }

 private:
  void fold(const std::vector<Entry*>& alike) {
    std::map<std::string, Entry*> by_form;
    for (Entry* entry : alike) {
      const std::optional<Design> design = work_ > 0 ? design_of(*entry, registry_) : std::nullopt;
      if (!design) continue;
      Analysis analysis(design->shape, settings_);
      const Rational building =
          Rational(analysis.degrees().links + analysis.topology().nodes()) * kBuildingWork;
      if (building > kOneProofWork || !analysis.graph_fits()) continue;
      work_ -= building.floor();
      const Graph& graph = analysis.graph();
      std::vector<Count> endpoints(graph.nodes());
      for (Node node = 0; node < graph.hosts(); ++node)
        endpoints[node] = analysis.endpoints_at(node, design->p);
      Entry*& first = by_form.try_emplace(numbered_form(graph, endpoints), entry).first->second;
      if (first == entry) {
        Count left = kOneProofWork;
        if (const auto form = canonical_form(graph, endpoints, left))
          first = by_form.try_emplace(*form, entry).first->second;
        work_ -= kOneProofWork - left;
      }
      if (first != entry && values_agree({table_, first->row}, {table_, entry->row}))
        first->aliases.push_back(std::exchange(entry->design, ""));
    }
  }

  const Table& table_;
  const Registry& registry_;
  const Settings& settings_;
  Count work_ = kAllProofWork;
};

}  // namespace

std::optional<Design> design_of(const Entry& entry, const Registry& registry) {
  try {
    if (entry.found == nullptr) return parse_design(registry, entry.design);
    static_cast<void>(entry.found->design.shape.build());
    return entry.found->design;
  } catch (const InputError&) {
    return {};
  }
}

void share_rows(Overview& overview, const Registry& registry, const Settings& settings) {
  RowSharer sharer(overview.table, registry, settings);
  for (const bool takes_main : {true, false}) {
    for (ScenarioView& view : overview.views) sharer.share(view.entries, takes_main);
  }
}

}  // namespace topofront
