// A table as text for people: aligned for a terminal, or in Markdown.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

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
  std::vector<std::string> heading = {};  ///< in lines
};

/// A label takes up to two lines.
std::vector<std::string> heading_of(const Column& column) {
  if (column.label.empty()) return {column.name};
  size_t width = 8;
  while (wrapped(column.label, width).size() > 2) ++width;
  return wrapped(column.label, width);
}

std::vector<Layout> measure(const Table& table) {
  std::vector<Layout> layout;
  for (const Column& column : table.columns) {
    Layout& own = layout.emplace_back(Layout{
        0, column.is_figures, table.rows == 0 && column.need == Column::Need::essential, heading_of(column)});
    for (const std::string& line : own.heading) own.width = std::max(own.width, display_width(line));
  }
  for (size_t row = 0; row < table.rows; ++row) {
    const std::vector<Cell> cells = table.row(row);
    for (size_t i = 0; i < cells.size(); ++i) {
      if (cells[i].text.empty() || table.columns[i].need == Column::Need::hidden) continue;
      layout[i].width = std::max(layout[i].width, display_width(shown(cells[i])));
      layout[i].is_number = cells[i].is_number || table.columns[i].is_figures;
      layout[i].visible = true;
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
  const std::vector<Layout> whole = layout;
  std::vector<std::string> dropped = fit(table, layout, width);
  const auto is_useful = [&](const std::string& name) {
    return table.columns[*table.column(name)].need == Column::Need::useful;
  };
  size_t above = std::ranges::find(table.columns, true, &Column::may_take_line) - table.columns.begin();
  if (std::ranges::none_of(dropped, is_useful)) above = layout.size();
  if (above < layout.size()) {
    layout = whole;
    layout[above] = {.visible = true};  // an indent
    dropped = fit(table, layout, width);
  }

  const auto write_line = [&](std::vector<Cell> cells) {
    std::string line;
    if (above < cells.size() && !cells[above].text.empty())
      line = shown(std::exchange(cells[above], {})) + '\n';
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
  size_t height = 1;
  for (const Layout& column : layout) height = std::max(height, column.visible ? column.heading.size() : 0);
  for (; height > 0; --height) {
    std::vector<Cell> words;
    words.reserve(layout.size());
    for (const Layout& column : layout)
      words.push_back(
          {height > column.heading.size() ? "" : *(column.heading.end() - static_cast<Count>(height))});
    write_line(words);
  }
  for (size_t row = 0; row < table.rows && out; ++row) write_line(table.row(row));
  if (!dropped.empty())
    out << join(wrapped(fmt::format("(--format csv also has {})", join(dropped, ", ")),
                        std::max<size_t>(width, 40)),
                "\n")
        << '\n';
  if (table.is_incomplete()) out << kIncompleteCaveat << '\n';
}

}  // namespace topofront
