#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "reports/workbook/sheets.hpp"

namespace topofront {
namespace {

constexpr size_t kMostSummaryRows = 40;
/// The text of the brief runs over so many columns, which hold about so many letters.
constexpr lxw_col_t kTextColumns = 8;
constexpr size_t kTextWidth = 115;
constexpr double kLineHeight = 15;
/// Excel refuses a longer cell.
constexpr size_t kLongestText = 30'000;

std::string number_code(const Metric& metric, const Vocabulary& words, bool is_estimate) {
  const std::string start = fmt::format("\"{}{}\"", is_estimate ? "~" : "",
                                        metric.wording.form == Wording::Form::money ? words.currency : "");
  const std::string mark = start.size() > 2 ? start : "";
  switch (metric.wording.form) {
    case Wording::Form::money: return mark + "#,##0";
    case Wording::Form::share: return mark + "0.0%";
    case Wording::Form::watts: return mark + "#,##0\" W\"";
    case Wording::Form::number: break;
  }
  return mark + (metric.is_count ? "#,##0" : "#,##0.0##");
}

class SummarySheet {
 public:
  SummarySheet(Book& book, const Table& table)
      : book_(book),
        table_(table),
        sheet_(book.add_sheet("Summary")),
        title_(workbook_add_format(book.raw())),
        heading_(workbook_add_format(book.raw())),
        prose_(workbook_add_format(book.raw())),
        header_(workbook_add_format(book.raw())),
        number_header_(workbook_add_format(book.raw())) {
    for (lxw_format* bold : {title_, heading_, header_, number_header_}) format_set_bold(bold);
    for (lxw_format* wrapping : {heading_, prose_, header_, number_header_}) {
      format_set_text_wrap(wrapping);
      format_set_align(wrapping, LXW_ALIGN_VERTICAL_TOP);
    }
    format_set_font_size(title_, 14);
    for (lxw_format* shaded : {header_, number_header_}) format_set_bg_color(shaded, 0xDDEBF7);
    format_set_align(number_header_, LXW_ALIGN_RIGHT);
    worksheet_set_column(sheet_, 1, 60, 14, nullptr);
    worksheet_activate(sheet_);
    worksheet_set_landscape(sheet_);
    worksheet_fit_to_pages(sheet_, 1, 0);
  }

  void add_title(const std::string& text) { book_.put(sheet_, row_++, 0, {text}, title_); }

  void add(const ScenarioView& view) {
    if (!view.asked.scenario.empty()) add_title(view.asked.scenario);
    for (const BriefLine& line : view.brief) add_line(line);
    ++row_;
    add_designs(view);
    ++row_;
  }

  void fit_names() {
    worksheet_set_column(sheet_, 0, 0, static_cast<double>(std::clamp<size_t>(longest_name_, 52, 90)),
                         nullptr);
  }

 private:
  /// A spreadsheet does not fit the height of a row to merged cells.
  void add_line(const BriefLine& line) {
    const std::string text = wrapped(line.text, kLongestText).at(0);
    const size_t lines = std::max(wrapped(text, kTextWidth).size(), wrapped(line.heading, 48).size());
    worksheet_set_row(sheet_, row_, std::min(409.0, 3 + kLineHeight * static_cast<double>(lines)), nullptr);
    book_.put(sheet_, row_, 0, {line.heading}, heading_);
    Book::check(
        worksheet_merge_range(sheet_, row_, 1, row_, kTextColumns, Book::cell_text(text).c_str(), prose_));
    ++row_;
  }

  void add_designs(const ScenarioView& view) {
    std::vector<const Entry*> entries;
    size_t main = 0;
    for (const Entry& entry : view.entries) {
      if (entry.is_baseline || ((entry.is_main() || !view.has_answer()) && ++main <= kMostSummaryRows))
        entries.push_back(&entry);
    }
    if (entries.empty()) return;
    const Vocabulary& words = view.asked.words;
    std::vector<const Metric*> metrics = reading_order(table_, view.asked.leading);
    std::erase_if(metrics, [&](const Metric* metric) {
      return metric->prominence != Prominence::essential && metric->wording.form != Wording::Form::money &&
             std::ranges::count(view.asked.leading, metric) == 0;
    });
    const auto change_column = [](const Metric* metric) {
      return fmt::format("{}{}", metric->name, kVsBaseline);
    };
    const auto is_compared = [&](const Metric* metric) {
      return !DesignCells(table_, entries.back()->row)[change_column(metric)].text.empty();
    };

    worksheet_set_row(sheet_, row_, 2 * kLineHeight, nullptr);
    size_t column = 0;
    book_.put(sheet_, row_, column++, {"Design"}, header_);
    for (const Metric* metric : metrics) {
      book_.put(sheet_, row_, column++, {capitalized(words.heading(*metric))}, number_header_);
      if (is_compared(metric)) book_.put(sheet_, row_, column++, {"against the baseline"}, number_header_);
    }
    ++row_;
    for (const Entry* entry : entries) {
      const DesignCells cells(table_, entry->row);
      column = 0;
      const std::string name = entry->design + (entry->is_baseline ? " (baseline)" : "") +
                               (entry->standing == Standing::infeasible ? " (misses)" : "");
      longest_name_ = std::max(longest_name_, book_.put(sheet_, row_, column++, {name}));
      for (const Metric* metric : metrics) {
        book_.put(sheet_, row_, column++, cells[metric->name],
                  book_.format(number_code(*metric, words, cells.is_estimate(*metric))));
        if (is_compared(metric))
          book_.put(sheet_, row_, column++, cells[change_column(metric)], book_.format("+0.0%;-0.0%;0%"));
      }
      ++row_;
    }
    if (main > kMostSummaryRows)
      book_.put(sheet_, row_++, 0,
                {fmt::format("The sheet Front has all {}.", counted(static_cast<Count>(main), "design"))});
  }

  Book& book_;
  const Table& table_;
  lxw_worksheet* sheet_;
  lxw_format* title_;
  lxw_format* heading_;
  lxw_format* prose_;
  lxw_format* header_;
  lxw_format* number_header_;
  lxw_row_t row_ = 0;
  size_t longest_name_ = 0;
};

}  // namespace

void add_summary_sheet(Book& book, const Overview& overview) {
  SummarySheet sheet(book, overview.table);
  sheet.add_title(overview.title);
  for (const ScenarioView& view : overview.views) sheet.add(view);
  sheet.fit_names();
}

}  // namespace topofront
