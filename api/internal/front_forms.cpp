#include "api/internal/front_forms.hpp"

#include <algorithm>

#include "api/internal/call.hpp"
#include "api/internal/states.hpp"
#include "reports/page/page.hpp"
#include "reports/pictures/pictures.hpp"
#include "reports/tables/workbook.hpp"

namespace topofront::api::detail {

Report front_forms(const std::shared_ptr<ContextState>& context, FrontReport report, bool shows_all,
                   std::shared_ptr<const void> owner, std::vector<topofront::Design> known) {
  const auto front = share(std::move(report));
  const auto page = [context, front, known = std::move(known)](std::ostream& out) {
    const auto shape_named = [&](const std::string& name) {
      const auto found = std::ranges::find(known, name, &topofront::Design::name);
      return found != known.end() ? found->shape : parse_design(context->registry, name).shape;
    };
    Call call(context);
    call.run([&] { write_page(*front, shape_named, call.settings(), out); });
  };
  return Report(
      ReportState{shows_all ? front->all() : front->front,
                  std::move(owner),
                  {{Format::xlsx, [front](std::ostream& out) { write_front_workbook(*front, out); }},
                   {Format::html, page},
                   {Format::svg, [front](std::ostream& out) { write_front_picture(*front, out); }}}});
}

}  // namespace topofront::api::detail
