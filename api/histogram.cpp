#include "api/histogram.hpp"

#include <algorithm>

#include "api/internal/call.hpp"
#include "api/internal/states.hpp"
#include "reports/pictures/pictures.hpp"

namespace topofront::api {
namespace {

struct Counted {
  std::vector<std::string> names;
  std::vector<Histogram> histograms;
  std::vector<size_t> first_rows = {0};

  [[nodiscard]] std::vector<Cell> cells(size_t row) const {
    const size_t i = std::upper_bound(first_rows.begin(), first_rows.end(), row) - first_rows.begin() - 1;
    const size_t distance = row - first_rows[i];
    return {{names[i]}, Cell::of(distance), Cell::of(histograms[i][distance])};
  }
};

}  // namespace

Histograms histograms(const Context& context, const std::vector<Design>& designs, bool use_structure) {
  detail::Call call(context.state());
  Settings settings = call.watched_settings();
  settings.use_structure = use_structure;
  const auto held = std::make_shared<Counted>();
  for (const Design& design : designs) {
    call.carry(design.notes());
    held->names.push_back(design.name());
    held->histograms.push_back(call.run(
        [&] { return Analysis(detail::design_in(context, design.state()).shape, settings).histogram(); }));
    held->first_rows.push_back(held->first_rows.back() + held->histograms.back().size());
  }
  const Table table{{{"design"}, {"distance"}, {"pairs"}}, held->first_rows.back(), [held](size_t row) {
                      return held->cells(row);
                    }};
  const auto picture = [held, home = context.state()](std::ostream& out) {
    write_distance_picture(held->names, held->histograms, home->registry, out);
  };
  return {held->histograms, call.take_notes(),
          Report(detail::ReportState{table, held, {{Format::svg, picture}}})};
}

}  // namespace topofront::api
