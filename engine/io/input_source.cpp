#include "engine/io/input_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "engine/base/text.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {

std::string ReadOptions::suffix() const {
  std::string text;
  for (const auto& [key, field] : kReadOptions) {
    if (!(this->*field).empty()) text += fmt::format(",{}={}", key, this->*field);
  }
  return text;
}

void ReadOptions::fill_from(const ReadOptions& defaults) {
  for (const ReadOption& option : kReadOptions) {
    if ((this->*option.field).empty()) this->*option.field = defaults.*option.field;
  }
}

void ReadOptions::allow_only(std::initializer_list<std::string_view> allowed, const std::string& file,
                             std::string_view what) const {
  for (const auto& [key, field] : kReadOptions) {
    if ((this->*field).empty() || std::ranges::count(allowed, key) > 0) continue;
    throw InputError({file},
                     fmt::format("this is {0}, to which --{1} does not apply; leave it out, or give it "
                                 "to the file that it is meant for, as in FILE,{1}={2}",
                                 what, key, this->*field));
  }
}

const ReadOption* find_read_option(std::string_view key) {
  const auto* found = std::ranges::find_if(
      kReadOptions, [&](const ReadOption& option) { return same_name(option.key, key); });
  return found == kReadOptions.end() ? nullptr : found;
}

InputSource InputSource::parse(std::string_view text, const std::string& folder) {
  namespace fs = std::filesystem;
  const auto placed = [&](std::string_view name) {
    return folder.empty() ? std::string(name) : (fs::path(folder) / name).lexically_normal().string();
  };
  InputSource source{placed(text)};
  if (std::error_code missing; fs::exists(source.path, missing)) return source;
  for (size_t comma = text.rfind(','); comma != std::string_view::npos && comma > 0;
       comma = text.rfind(',', comma - 1)) {
    const std::string_view tail = text.substr(comma + 1);
    const size_t equals = tail.substr(0, 16).find('=');
    const ReadOption* option =
        equals == std::string_view::npos ? nullptr : find_read_option(trim(tail.substr(0, equals)));
    if (option == nullptr) continue;
    std::string& value = source.options.*option->field;
    if (!value.empty()) throw InputError(fmt::format("{} is given twice; remove one", option->key));
    value = trim(tail.substr(equals + 1));
    if (value.empty())
      throw InputError(fmt::format("{} is empty; give it a value, or leave it out", option->key));
    text = text.substr(0, comma);
  }
  source.path = placed(text);
  return source;
}

}  // namespace topofront
