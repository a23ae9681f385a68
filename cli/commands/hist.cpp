// topofront hist: how many ordered pairs of hosting nodes lie at each distance.
#include <algorithm>

#include "cli/session.hpp"
#include "reports/pictures/pictures.hpp"

namespace topofront {
namespace {

ExitCode run_hist(const Given& given, Session& session) {
  const std::vector<Design> designs = session.designs();
  session.check_table_outputs(given.all("--output"), {"svg"});
  const Settings settings = session.settings_with_progress();
  std::vector<std::string> names;
  std::vector<Histogram> histograms;
  std::vector<size_t> first_rows = {0};
  for (const Design& design : designs) {
    Analysis analysis(design.shape, settings);
    names.push_back(design.name());
    histograms.push_back(analysis.histogram());
    first_rows.push_back(first_rows.back() + histograms.back().size());
  }
  session.write(
      Table{{{"design"}, {"distance"}, {"pairs"}},
            first_rows.back(),
            [&](size_t row) {
              const size_t i =
                  std::upper_bound(first_rows.begin(), first_rows.end(), row) - first_rows.begin() - 1;
              const size_t distance = row - first_rows[i];
              return std::vector<Cell>{{names[i]}, Cell::of(distance), Cell::of(histograms[i][distance])};
            }},
      {{"svg", [&](std::ostream& out) { write_distance_picture(names, histograms, out); }}});
  return kDone;
}

}  // namespace

Command hist_command() {
  return {"hist",
          "Count the ordered pairs of hosting nodes at each distance",
          "symplectic:M=2,n=10",
          {designs_option(), method_option(), p_option(), output_option(".svg")},
          run_hist};
}

}  // namespace topofront
