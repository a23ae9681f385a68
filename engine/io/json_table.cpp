#include "engine/io/json_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "engine/base/text.hpp"
#include "engine/io/records.hpp"

namespace topofront {
namespace {

class RowCollector : public nlohmann::json_sax<nlohmann::json> {
 public:
  explicit RowCollector(const TextFile& file) : file_(file) {}

  bool null() override { return put(""); }
  bool boolean(bool value) override { return put(value ? "1" : "0"); }
  bool number_integer(number_integer_t value) override { return put(std::to_string(value)); }
  bool number_unsigned(number_unsigned_t value) override { return put(std::to_string(value)); }
  bool number_float(number_float_t /*value*/, const string_t& text) override { return put(text); }
  bool string(string_t& text) override { return put(text); }
  bool binary(binary_t& /*bytes*/) override { return require(false); }
  bool start_array(size_t /*size*/) override { return require(depth_++ == 0); }
  bool end_array() override { return --depth_ == 0; }
  bool end_object() override { return --depth_ == 1; }

  bool start_object(size_t /*size*/) override {
    require(depth_++ == 1);
    rows.emplace_back();
    return true;
  }

  bool key(string_t& name) override {
    column_ = places_.emplace(name, header.size()).first->second;
    if (column_ == header.size()) header.push_back(name);
    return require(header.size() <= kMaxKeys);
  }

  bool parse_error(size_t place, const std::string& token,
                   const nlohmann::json::exception& /*error*/) override {
    const std::string_view before = std::string_view(file_.text).substr(0, place);
    throw InputError(
        {file_.name, 1 + std::ranges::count(before, '\n')},
        fmt::format(
            "this is not whole JSON, at {}; give a table as topofront wrote it, as the file may be cut short",
            quote(token)));
  }

  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows;

 private:
  static constexpr size_t kMaxKeys = 1000;

  bool require(bool is_flat) const {
    if (is_flat) return true;
    throw InputError({file_.name, std::ssize(rows) + 1},
                     "this JSON is not a list of flat rows; give a table that topofront wrote with -o");
  }

  bool put(std::string text) {
    require(depth_ == 2);
    rows.back().resize(std::max(rows.back().size(), column_ + 1));
    rows.back()[column_] = std::move(text);
    return true;
  }

  const TextFile& file_;
  std::map<std::string, size_t> places_;
  size_t column_ = 0;
  int depth_ = 0;
};

}  // namespace

bool is_json(const TextFile& file) {
  return !file.is_made_csv && (trim(file.text).starts_with('[') || trim(file.text).starts_with('{'));
}

TextFile json_as_csv(const TextFile& file) {
  RowCollector table(file);
  nlohmann::json::sax_parse(file.text, &table);
  TextFile csv{file.name, "", true};
  append_csv_row(csv.text, table.header);
  for (const std::vector<std::string>& row : table.rows) append_csv_row(csv.text, row);
  return csv;
}

}  // namespace topofront
