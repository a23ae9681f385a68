// The sheets of an .xlsx workbook, as CSV. libzip opens it, and Expat reads its parts.
// liborcus 0.17 and FreeXL 2.0 will not do: without an error, both drop the inline text that openpyxl writes.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/io/text_file.hpp"

struct zip;

namespace topofront {

class WorkbookReader {
 public:
  struct Sheet {
    std::string name;
    std::string part;
    bool is_hidden;
  };

  /// `bytes` must outlive it. A sheet whose text would pass `max_bytes` is refused.
  WorkbookReader(std::string file, std::string_view bytes, Count max_bytes);

  [[nodiscard]] const std::vector<Sheet>& sheets() const { return sheets_; }
  /// Line n is row n. A formula gives the value that was saved with it, a date is written 2026-01-31, and
  /// cells that are merged down a column each have the text.
  [[nodiscard]] TextFile read(const Sheet& sheet) const;

 private:
  std::string file_;
  Count max_bytes_;
  std::unique_ptr<zip, void (*)(zip*)> archive_;
  std::vector<Sheet> sheets_;
  std::vector<std::string> strings_;
  std::vector<bool> date_styles_;
};

}  // namespace topofront
