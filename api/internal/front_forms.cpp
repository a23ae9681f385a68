#include "api/internal/front_forms.hpp"

#include "api/internal/call.hpp"
#include "api/internal/states.hpp"
#include "engine/plugin/lazy.hpp"
#include "reports/overview/brief.hpp"
#include "reports/overview/shared_rows.hpp"
#include "reports/page/page.hpp"
#include "reports/pictures/pictures.hpp"
#include "reports/tables/readable_table.hpp"
#include "reports/workbook/workbook.hpp"

namespace topofront::api::detail {
namespace {

struct HeldForms {
  std::shared_ptr<ContextState> context;
  FrontForms forms;
  Lazy<Overview> known = {};

  [[nodiscard]] const Overview& overview() const {
    return known.get([&] {
      Overview made = forms.overview(forms.report);
      write_briefs(made);
      Call call(context);
      call.run([&] { share_rows(made, context->registry, call.settings()); });
      return made;
    });
  }
};

}  // namespace

Report front_forms(const std::shared_ptr<ContextState>& context, FrontForms forms) {
  const std::shared_ptr<const HeldForms> held(new HeldForms{context, std::move(forms)});
  ReportState state{held->forms.table, held};
  state.forms[Format::xlsx] = [held](std::ostream& out) {
    if constexpr (kWritesWorkbooks)
      write_front_workbook(held->forms.report, held->overview(), held->context->registry, out);
  };
  state.forms[Format::svg] = [held](std::ostream& out) {
    write_front_picture(held->overview(), held->context->registry, held->forms.shows_rivals, out);
  };
  state.forms[Format::html] = [held](std::ostream& out) {
    require_page_size(held->forms.report.all());
    const Overview& overview = held->overview();
    Call call(held->context);
    call.run([&] { write_page(overview, held->context->registry, call.settings(), out); });
  };
  if (!held->forms.has_plain_text)
    state.readable = [held] { return readable_table(held->forms.table, held->forms.report.asked); };
  return Report(std::move(state));
}

}  // namespace topofront::api::detail
