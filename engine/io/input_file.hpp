// Opens an input that may be text or a workbook.
#pragma once

#include <functional>
#include <span>

#include "engine/io/input_source.hpp"
#include "engine/io/text_file.hpp"

namespace topofront {

/// How a reader tells its own sheet from the others of a workbook.
struct SheetChoice {
  std::function<bool(const TextFile&)> has_header;
  std::span<const std::string_view> usual_names = {};  ///< the first of these that is there needs no test
};

/// Text as it is. Of a workbook: the sheet that the options name, or else the only one that is visible and
/// not empty, or else the only one with the reader's header. Throws InputError, with the sheets, if that
/// leaves a choice.
TextFile open_input(const InputSource& source, std::string bytes, Count max_bytes, const SheetChoice& choice);

inline TextFile read_input(const InputSource& source, Count max_bytes, const SheetChoice& choice) {
  return open_input(source, read_bytes(source.path, max_bytes), max_bytes, choice);
}

}  // namespace topofront
