// A table of designs as a Report, with its workbook, its page and its picture.
#pragma once

#include <memory>

#include "api/context.hpp"
#include "api/report.hpp"
#include "reports/tables/front_report.hpp"

namespace topofront::api::detail {

/// The table is the front, or with `shows_all` every design. `owner` keeps alive what the report refers to.
Report front_forms(const std::shared_ptr<ContextState>& context, FrontReport report, bool shows_all,
                   std::shared_ptr<const void> owner);

}  // namespace topofront::api::detail
