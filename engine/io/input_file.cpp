#include "engine/io/input_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/io/records.hpp"
#include "engine/io/workbook_reader.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {
namespace {

constexpr size_t kMaxTriedSheets = 100;

/// A table that fills a sheet goes on in "NAME 2", as in topofront's own workbooks. Moves `index` to its
/// last.
TextFile read_continued(const WorkbookReader& book, size_t& index) {
  const auto is_full = [](const TextFile& sheet) {
    return std::ranges::count(sheet.text, '\n') % kMaxSheetRows == 0 && !sheet.text.empty();
  };
  TextFile whole = book.read(book.sheets()[index]);
  for (Count part = 2;
       index + 1 < book.sheets().size() &&
       book.sheets()[index + 1].name == fmt::format("{} {}", whole.sheet, part) && is_full(whole);
       ++part)
    whole.text += book.read(book.sheets()[++index]).text;
  return whole;
}

/// The sheet of that name, or else those of a list of names, one below the other.
TextFile named_sheets(const WorkbookReader& book, const InputSource& source) {
  std::vector<std::string> names;
  for (const WorkbookReader::Sheet& sheet : book.sheets()) names.emplace_back(trim(sheet.name));
  const auto place_of = [&](std::string_view wanted) -> size_t {
    return std::ranges::find_if(names, [&](const std::string& name) { return same_name(name, wanted); }) -
           names.begin();
  };
  const std::string& list = source.options.sheet;
  if (size_t place = place_of(list); place < names.size()) return read_continued(book, place);
  TextFile all{fmt::format("{}[{}]", source.path, list), "", true, list};
  for (const std::string_view name : split(list, ",")) {
    size_t place = place_of(name);
    if (place == names.size()) throw InputError({source.path}, unknown_name("sheet", name, names));
    all.text += read_continued(book, place).text + "\n";
  }
  return all;
}

TextFile choose_sheet(const WorkbookReader& book, const InputSource& source, const SheetChoice& choice) {
  if (!source.options.sheet.empty()) return named_sheets(book, source);
  std::vector<std::string> names;
  for (const WorkbookReader::Sheet& sheet : book.sheets()) names.push_back(sheet.name);
  for (const std::string_view usual : choice.usual_names) {
    if (size_t i = std::ranges::find(names, usual) - names.begin(); i < names.size())
      return read_continued(book, i);
  }
  if (names.size() > kMaxTriedSheets)
    throw InputError({source.path}, fmt::format("the workbook has more than {} sheets; name one with --sheet",
                                                kMaxTriedSheets));
  if (names.size() == 1) return book.read(book.sheets()[0]);
  std::vector<std::string> filled;
  std::vector<std::string> fitting;
  TextFile chosen{source.path, ""};
  for (size_t i = 0; i < names.size(); ++i) {
    if (book.sheets()[i].is_hidden) continue;
    TextFile text = read_continued(book, i);
    if (text.text.empty()) continue;
    filled.push_back(quote(text.sheet));
    if (choice.has_header(text)) fitting.push_back(filled.back());
    if (filled.size() == 1 || (fitting.size() == 1 && fitting[0] == filled.back())) chosen = std::move(text);
  }
  if (filled.size() <= 1 || fitting.size() == 1) {
    std::erase(filled, quote(chosen.sheet));
    chosen.other_sheets = join(filled, ", ");
    return chosen;
  }
  throw InputError({source.path}, fmt::format("it is not clear which sheet to read, of {}; name it with "
                                              "--sheet NAME, or several with --sheet A,B, or write "
                                              "FILE,sheet=NAME",
                                              join(fitting.empty() ? filled : fitting, ", ")));
}

}  // namespace

TextFile open_input(const InputSource& source, std::string bytes, Count max_bytes,
                    const SheetChoice& choice) {
  if (is_zip(bytes)) return choose_sheet(WorkbookReader(source.path, bytes, max_bytes), source, choice);
  source.options.allow_only({"from", "columns", "servers", "exclude"}, source.path, "no workbook");
  return decode_text(source.path, std::move(bytes));
}

}  // namespace topofront
