// A table as text for people: aligned for a terminal, or in Markdown.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "engine/base/text.hpp"
#include "reports/tables/table.hpp"

namespace topofront {
namespace {

std::string shown(const Cell& cell) {
  std::string text = cell.text;
  if (!cell.is_number) {
    std::replace_if(
        text.begin(), text.end(), [](char c) { return static_cast<unsigned char>(c) < 0x20; }, ' ');
    return text;
  }
  if (text.find('.') == std::string::npos) return text;
  const size_t exponent = std::min(text.find('e'), text.size());
  double value = 0;
  std::from_chars(text.data(), text.data() + exponent, value);
  return value >= 1e5 ? fmt::format("{:.0f}", value) : fmt::format("{:.6g}{}", value, text.substr(exponent));
}

size_t display_width(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char c) { return (c & 0xC0) != 0x80; });
}

struct Layout {
  size_t width = 0;
  bool is_number = false;
  bool visible = false;
};

std::vector<Layout> measure(const Table& table) {
  std::vector<Layout> layout;
  for (const Column& column : table.columns)
    layout.push_back(
        {display_width(column.name), false, table.rows == 0 && column.need == Column::Need::essential});
  for (size_t row = 0; row < table.rows; ++row) {
    const std::vector<Cell> cells = table.row(row);
    for (size_t i = 0; i < cells.size(); ++i) {
      if (cells[i].text.empty() || table.columns[i].need == Column::Need::hidden) continue;
      layout[i] = {std::max(layout[i].width, display_width(shown(cells[i]))), cells[i].is_number, true};
    }
  }
  return layout;
}

/// Hides the least needed columns, last first, and returns their names.
std::vector<std::string> fit(const Table& table, std::vector<Layout>& layout, size_t width) {
  size_t total = 0;
  for (const Layout& column : layout) total += column.visible ? column.width + 2 : 0;
  std::vector<std::string> dropped;
  for (const Column::Need need : {Column::Need::minor, Column::Need::useful}) {
    for (size_t i = layout.size(); i-- > 0 && total > 2 && total - 2 > width;) {
      if (!layout[i].visible || table.columns[i].need != need) continue;
      layout[i].visible = false;
      total -= layout[i].width + 2;
      dropped.insert(dropped.begin(), table.columns[i].name);
    }
  }
  return dropped;
}

}  // namespace

void write_markdown(const Table& table, std::ostream& out) {
  const std::vector<Layout> layout = measure(table);
  const auto write_line = [&](const std::vector<Cell>& cells) {
    out << '|';
    for (size_t i = 0; i < cells.size(); ++i) {
      if (!layout[i].visible) continue;
      std::string text = cells[i].is_number ? cells[i].text : shown(cells[i]);
      for (const char mark : std::string_view("\\`*[]<>|&~$"))
        text = replace_all(text, std::string(1, mark), std::string{'\\', mark});
      out << ' ' << text << " |";
    }
    out << '\n';
  };
  write_line(table.header());
  for (const Layout& column : layout) out << (column.visible ? (column.is_number ? "|--:" : "|---") : "");
  out << "|\n";
  for (size_t row = 0; row < table.rows && out; ++row) write_line(table.row(row));
  if (table.is_incomplete()) out << '\n' << kIncompleteCaveat << '\n';
}

void write_text(const Table& table, std::ostream& out, size_t width) {
  std::vector<Layout> layout = measure(table);
  const std::vector<std::string> dropped = fit(table, layout, width);

  const auto write_line = [&](const std::vector<Cell>& cells) {
    std::string line;
    for (size_t i = 0; i < cells.size(); ++i) {
      if (!layout[i].visible) continue;
      const std::string text = shown(cells[i]);
      const std::string padding(layout[i].width - display_width(text), ' ');
      line.append(layout[i].is_number ? padding : text)
          .append(layout[i].is_number ? text : padding)
          .append("  ");
    }
    out << line.substr(0, line.find_last_not_of(' ') + 1) << '\n';
  };
  write_line(table.header());
  for (size_t row = 0; row < table.rows && out; ++row) write_line(table.row(row));
  if (!dropped.empty()) out << fmt::format("(--format csv also has {})\n", join(dropped, ", "));
  if (table.is_incomplete()) out << kIncompleteCaveat << '\n';
}

}  // namespace topofront
