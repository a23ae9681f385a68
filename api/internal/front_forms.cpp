#include "api/internal/front_forms.hpp"

#include "api/internal/call.hpp"
#include "api/internal/states.hpp"
#include "reports/page/page.hpp"
#include "reports/pictures/pictures.hpp"
#include "reports/tables/workbook.hpp"

namespace topofront::api::detail {

Report front_forms(const std::shared_ptr<ContextState>& context, FrontReport report, bool shows_all,
                   std::shared_ptr<const void> owner) {
  const auto front = share(std::move(report));
  const auto page = [context, front](std::ostream& out) {
    Call call(context);
    call.run([&] { write_page(*front, context->registry, call.settings(), out); });
  };
  return Report(
      ReportState{shows_all ? front->all() : front->front,
                  std::move(owner),
                  {{Format::xlsx, [front](std::ostream& out) { write_front_workbook(*front, out); }},
                   {Format::html, page},
                   {Format::svg, [front](std::ostream& out) { write_front_picture(*front, out); }}}});
}

}  // namespace topofront::api::detail
