// An input as users name it: a path, and after it any options for its reader, as in
// cables.xlsx,sheet=Fabric,columns=A end,B end.
#pragma once

#include <array>
#include <string>
#include <string_view>

namespace topofront {

/// An empty one is not given.
struct ReadOptions {
  std::string from;     ///< the format
  std::string sheet;    ///< of a workbook
  std::string columns;  ///< of a table; see given_columns()
  std::string servers;  ///< the devices of a network that are no switches
  std::string exclude;  ///< devices, adapters and ports to leave out

  /// ",from=dot,servers=gpu*".
  [[nodiscard]] std::string suffix() const;
  /// Takes those of `defaults` that are not given here.
  void fill_from(const ReadOptions& defaults);
  /// Throws InputError, which says that the file is `what`, if any but the `allowed` keys is given.
  void allow_only(std::initializer_list<std::string_view> allowed, const std::string& file,
                  std::string_view what) const;
};

struct ReadOption {
  std::string_view key;
  std::string ReadOptions::*field;
};

inline constexpr std::array<ReadOption, 5> kReadOptions = {{{"from", &ReadOptions::from},
                                                            {"sheet", &ReadOptions::sheet},
                                                            {"columns", &ReadOptions::columns},
                                                            {"servers", &ReadOptions::servers},
                                                            {"exclude", &ReadOptions::exclude}}};

/// Ignores case; null if there is none.
const ReadOption* find_read_option(std::string_view key);

struct InputSource {
  std::string path;
  ReadOptions options = {};

  /// A file that has the whole text for its name is taken as it is. `folder` is where a relative path starts.
  static InputSource parse(std::string_view text, const std::string& folder = "");
  [[nodiscard]] std::string str() const { return path + options.suffix(); }
};

}  // namespace topofront
