// The parts of a workbook that hold cells and their text (ECMA-376, part 1, sections 18.3 and 18.4).
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "engine/io/xml_reader.hpp"

namespace topofront {

/// Collects the text of each string item, whose runs may differ in their fonts.
class SharedStrings : public XmlReader {
 public:
  using XmlReader::XmlReader;

  std::vector<std::string> strings;

 private:
  void open(std::string_view name, const Attributes& attributes) override;
  void close(std::string_view name, std::string_view text) override;
};

class SheetCells : public XmlReader {
 public:
  SheetCells(const std::string& file, const std::vector<std::string>& strings,
             const std::vector<bool>& date_styles, Count max_bytes)
      : XmlReader(file), strings_(strings), date_styles_(date_styles), max_bytes_(max_bytes) {}

  /// A line for each row.
  std::string csv();

 private:
  void open(std::string_view name, const Attributes& attributes) override;
  void close(std::string_view name, std::string_view text) override;
  [[nodiscard]] Count line() const override { return row_; }

  /// The row and column of "B7", each from 1.
  [[nodiscard]] std::pair<Count, Count> place_of(std::string_view reference) const;
  [[nodiscard]] std::string shown_value() const;
  void put(Count row, Count column, std::string text);
  void fill_merged(std::string_view range);

  const std::vector<std::string>& strings_;
  const std::vector<bool>& date_styles_;
  Count max_bytes_;
  Count bytes_ = 0;
  std::deque<std::vector<std::string>> rows_;
  Count row_ = 0;
  Count column_ = 0;
  std::string type_;
  std::string value_;
  bool is_date_ = false;
  bool has_formula_ = false;
};

}  // namespace topofront
