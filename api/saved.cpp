#include "api/saved.hpp"

#include <fmt/format.h>

#include "api/internal/call.hpp"
#include "api/internal/front_forms.hpp"
#include "api/internal/states.hpp"
#include "reports/tables/diff.hpp"
#include "reports/tables/saved_report.hpp"

namespace topofront::api {
namespace {

/// A table takes many times its text in memory.
constexpr Count kMemoryPerReportByte = 40;

FrontReport saved_report(const Context& context, const std::string& path) {
  SavedReport saved =
      read_saved_report(path, context.state()->settings.memory->total() / kMemoryPerReportByte);
  detail::Call call(context.state());
  for (const std::string& note : saved.notes)
    call.tell({Note::Level::note, Note::Topic::input, locate({path}, note)});
  return std::move(saved.report);
}

}  // namespace

Report read_report(const Context& context, const std::string& path) {
  const FrontReport report = saved_report(context, path);
  return detail::front_forms(
      context.state(), {report, report.all(), [](const FrontReport& own) { return table_overview(own); }});
}

Difference diff(const Context& context, const std::string& old_path, const std::string& new_path,
                const std::optional<Number>& tolerance) {
  if (tolerance && tolerance->exact() < 0)
    throw InputError(fmt::format("the tolerance is {}; use 0 or more", tolerance->exact().str()));
  const Table before = saved_report(context, old_path).front;
  const Table after = saved_report(context, new_path).front;
  detail::Call call(context.state());
  for (const auto& [table, path] : {std::pair(&before, &old_path), std::pair(&after, &new_path)}) {
    if (!table->is_incomplete()) continue;
    call.tell(
        {Note::Level::alert, Note::Topic::input,
         fmt::format("warning: {} is an incomplete front, so designs may seem to enter or leave that did not",
                     *path)});
  }
  for (const Metric& metric : all_metrics()) {
    if (before.column(metric.name).has_value() == after.column(metric.name).has_value()) continue;
    call.tell({Note::Level::note, Note::Topic::input,
               fmt::format("only one report has {}, so it is not compared", metric.name)});
  }
  const Table changes =
      diff_fronts(before, after, tolerance ? std::optional(tolerance->exact()) : std::nullopt);
  Difference difference{Report(detail::ReportState{changes}), call.take_notes()};
  for (size_t row = 0; row < changes.rows; ++row) {
    const std::string change = DesignCells(changes, row)["change"].text;
    ++(change == "entered" ? difference.entered : (change == "left" ? difference.left : difference.moved));
  }
  return difference;
}

}  // namespace topofront::api
