// topofront as a C++20 library. Link with topofront::api, from find_package(topofront).
// Bad input throws InputError, and a failed run RunError. Nothing is printed. docs/library.md is the guide.
//
// Objects are cheap to copy, and keep alive whatever they need. What lies in `detail` is not for users.
#pragma once

#include "api/bill.hpp"
#include "api/context.hpp"
#include "api/context_options.hpp"
#include "api/design.hpp"
#include "api/diagnose.hpp"
#include "api/distribution.hpp"
#include "api/dry_run.hpp"
#include "api/evaluate.hpp"
#include "api/explain.hpp"
#include "api/export.hpp"
#include "api/faults.hpp"
#include "api/format.hpp"
#include "api/histogram.hpp"
#include "api/listings.hpp"
#include "api/map.hpp"
#include "api/model.hpp"
#include "api/note.hpp"
#include "api/number.hpp"
#include "api/optimize.hpp"
#include "api/query.hpp"
#include "api/report.hpp"
#include "api/row.hpp"
#include "api/saved.hpp"
#include "api/search.hpp"
#include "api/search_options.hpp"
#include "api/search_result.hpp"
#include "api/servers.hpp"
#include "api/value.hpp"
