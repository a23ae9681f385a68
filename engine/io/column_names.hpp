// What the names in a header mean, in a table whose rows each join two ends: cables, or traffic.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace topofront {

struct ColumnName {
  enum class Side { none, near, far };
  enum class Subject {
    unknown,  ///< it has a word that is not known
    device,   ///< or nothing but a side: "Source", "A end"
    port,
    slot,
    speed,
    quantity,
    weight,
    index,  ///< a row's number or ID, or a column without a name
    other,  ///< a rack, a label, a length and the like
  };

  std::vector<std::string> words;  ///< "SrcPort_1" has src, port and 1
  Side side = Side::none;
  Subject subject = Subject::unknown;
  int pairing = 0;           ///< sides that go together have the same: from and to, a and b
  bool is_plain = false;     ///< its side is a word that no device would be called
  bool is_explicit = false;  ///< it says "device", "switch" or the like

  bool is_known = true;  ///< all of its words are

  explicit ColumnName(std::string_view header);
  [[nodiscard]] bool has(std::string_view word) const;
  [[nodiscard]] bool has_any(std::initializer_list<std::string_view> choices) const;
  /// Whether it may hold a link's speed, even if its subject is another.
  [[nodiscard]] bool hints_at_speed() const;
};

std::vector<ColumnName> column_names(std::span<const std::string> header);

struct EndColumns {
  std::array<size_t, 2> columns;
  bool is_unique;                                  ///< no other pair is as likely
  bool is_plain;                                   ///< these cannot be the names of two devices
  bool is_beyond_doubt = false;                    ///< they are just source and target, or from and to
  std::vector<std::array<size_t, 2>> rivals = {};  ///< the other pairs that are as likely
};

enum class Ends { devices, ranks };

/// The columns that most likely hold the two ends; nothing if no pair of names says so.
std::optional<EndColumns> find_ends(std::span<const ColumnName> names, Ends kind = Ends::devices);

/// The first two of three columns after any index, if they are such as "city1" and "city2". That is too faint
/// to make a row a header.
std::optional<std::array<size_t, 2>> find_numbered_pair(std::span<const ColumnName> names);

/// Marks a role that the user has said no column has.
inline constexpr size_t kNoColumn = SIZE_MAX;

/// The items of --columns: names or numbers from 1, split by commas, for the roles in order or as ROLE=NAME.
/// There is one per role: nothing where the text leaves it open, and empty where it has an empty item.
std::vector<std::optional<std::string>> split_columns(std::string_view text,
                                                      std::span<const std::string_view> roles);

/// Their places in the header, which may be empty. Throws InputError for one that is not there.
std::vector<std::optional<size_t>> given_columns(std::string_view text,
                                                 std::span<const std::string_view> roles,
                                                 std::span<const std::string> header, size_t width);

/// "1 'Rack', 2 'A end'", for a message.
std::string list_columns(std::span<const std::string> header);

/// The end of a message that asks for `example` as --columns.
std::string offer_columns(std::string_view example);

}  // namespace topofront
