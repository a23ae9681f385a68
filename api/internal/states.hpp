// What lies behind the library's other handles.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "api/context.hpp"
#include "api/format.hpp"
#include "engine/analysis/model_settings.hpp"
#include "reports/tables/table.hpp"
#include "search/row.hpp"

namespace topofront::api::detail {

struct DesignState {
  std::shared_ptr<ContextState> context;  ///< which keeps its family alive; null if its shape does
  topofront::Design design;
  Notes notes = {};
};

struct ModelState {
  topofront::Model model;
  std::vector<std::pair<const ModelSetting*, ModelChange>> changes = {};  ///< that made it
  std::vector<std::string> files = {};
  Notes notes = {};
};

struct QueryState {
  std::shared_ptr<ContextState> context;
  Scenario scenario;
  std::vector<std::string> sources = {};  ///< its files, wherever the working folder now is
};

struct RowState {
  std::shared_ptr<ContextState> context;
  std::shared_ptr<const void> owner;  ///< of the other two
  const std::vector<const Metric*>& columns;
  const topofront::Row& row;
};

struct ReportState {
  Table table;
  std::shared_ptr<const void> owner = {};  ///< of whatever the table and the forms refer to
  std::map<Format, std::function<void(std::ostream&)>> forms = {};  ///< beside those of any table
  std::function<Table()> readable = {};  ///< what is written as text, if not the table itself
};

/// A handle's state, made from its fields.
template <typename State>
std::shared_ptr<const State> share(State state) {
  return std::make_shared<const State>(std::move(state));
}

inline InputError made_elsewhere(const std::string& what) {
  return InputError(what + " was made in another context; make it again in this one");
}

inline const Scenario& scenario_in(const Context& context, const QueryState& query) {
  if (query.context != context.state()) throw made_elsewhere("this query");
  return query.scenario;
}

/// Throws InputError unless the context has the design's family. A file's design brings its graph along.
topofront::Design design_in(const Context& context, const DesignState& design);

}  // namespace topofront::api::detail
