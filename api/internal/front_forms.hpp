// A table of designs as a Report, with its workbook, its page and its picture.
#pragma once

#include <functional>
#include <memory>

#include "api/context.hpp"
#include "api/report.hpp"
#include "reports/overview/overview.hpp"

namespace topofront::api::detail {

struct FrontForms {
  FrontReport report;
  Table table;  ///< the one of its tables that is written
  /// Called once, and only for a form that needs it.
  std::function<Overview(const FrontReport&)> overview;
  std::shared_ptr<const void> owner = {};  ///< of what those refer to
  bool has_plain_text = false;             ///< as text, it keeps the names and digits of the CSV
  bool shows_rivals = false;               ///< its picture names each family's best
};

Report front_forms(const std::shared_ptr<ContextState>& context, FrontForms forms);

}  // namespace topofront::api::detail
