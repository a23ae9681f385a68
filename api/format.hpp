// The forms in which a report is written.
#pragma once

#include <cstddef>
#include <cstdint>

namespace topofront::api {

/// Every report has the first five. Reports of designs also have a page and a picture, and those of
/// histograms and faults a picture.
enum class Format { csv, json, markdown, text, xlsx, html, svg };

struct WriteOptions {
  /// The spreadsheet dialects add a byte-order mark and CRLF, and excel_eu has semicolons and decimal commas.
  enum class Dialect { plain, excel, excel_eu };

  Dialect dialect = Dialect::plain;
  size_t width = SIZE_MAX;  ///< that text should fit, by leaving out lesser columns
};

}  // namespace topofront::api
