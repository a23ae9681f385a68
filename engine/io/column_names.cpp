#include "engine/io/column_names.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "engine/base/text.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {
namespace {

using Side = ColumnName::Side;
using Subject = ColumnName::Subject;

constexpr size_t kMaxHeaderWords = 12;
constexpr size_t kMaxEndCandidates = 64;

/// The words for the two sides. The first three pairs are plain, and mix freely.
constexpr int kPlainPairings = 3;
constexpr std::array<std::array<std::string_view, 2>, 12> kSideWords = {{
    {"source src sender origin", "target tgt destination dest dst receiver recipient"},
    {"from", "to"},
    {"local near", "remote rem peer neighbor neighbour nbr far other connected partner"},
    {"a", "b z"},
    {"1 one first", "2 two second"},
    {"u", "v"},
    {"i", "j"},
    {"x", "y"},
    {"tail", "head"},
    {"start", ""},  // and "end", which alone is a side
    {"left", "right"},
    {"parent upstream", "child downstream"},
}};
constexpr int kStartPairing = 10;

/// A name with words of several subjects has the first of them: "port speed" is a speed.
constexpr std::array<std::pair<Subject, std::string_view>, 7> kSubjectWords = {{
    {Subject::other,
     "rack racks cabinet cab ru unit elevation position location loc site room hall pod zone label labels "
     "tag tags "
     "type kind class role model vendor manufacturer part sku serial sn asset length len meters metres "
     "distance "
     "color colour status state comment comments note notes remark remarks description descr desc guid lid "
     "mac ip "
     "address vlan media connector transceiver optic optics tenant owner date time timestamp created updated "
     "width lanes mode dist latency delay mtu duplex capability capabilities platform ttl holdtime key "
     "currency "
     "url "
     "supplier"},
    {Subject::speed, "speed rate bandwidth bw gbps mbps kbps gbit mbit gb mb kb"},
    {Subject::quantity, "qty quantity cables links"},
    {Subject::weight,
     "weight w cost value count capacity bytes byte octets size volume traffic amount messages msgs"},
    {Subject::port,
     "port ports portid interface intf intrfce iface if ifname int termination nic hca adapter"},
    {Subject::slot, "slot module card linecard blade"},
    {Subject::device,
     "device dev switch sw node host hostname system sysname sys vertex router equipment server chassis "
     "element "
     "endpoint leaf spine core tor agg aggregation rank process proc task"},
}};
constexpr std::string_view kIndexWords =
    "id index idx no nr num number row line item cable link edge unnamed level 0";
constexpr std::string_view kFillerWords =
    "side end name of the s n col column field data max maximum negotiated configured actual oper nominal ps "
    "per sec bps in active current operational operating high";

struct Word {
  Side side = Side::none;
  int pairing = 0;
  std::optional<Subject> subject = {};
};

const std::map<std::string_view, Word>& vocabulary() {
  static const std::map<std::string_view, Word> words = [] {
    std::map<std::string_view, Word> all;
    for (int i = 0; i < std::ssize(kSideWords); ++i) {
      for (const std::string_view word : split(kSideWords[i][0], " ")) all[word] = {Side::near, i + 1};
      for (const std::string_view word : split(kSideWords[i][1], " ")) all[word] = {Side::far, i + 1};
    }
    for (const auto& [subject, list] : kSubjectWords) {
      for (const std::string_view word : split(list, " ")) all[word].subject = subject;
    }
    for (const std::string_view word : split(kIndexWords, " ")) all[word].subject = Subject::index;
    for (const std::string_view word : split(kFillerWords, " ")) all[word] = {};
    return all;
  }();
  return words;
}

/// "srcport" is two words, and "BandWidth" is one.
void add_word(std::vector<std::string>& words, const std::string& word) {
  if (!words.empty() && !vocabulary().contains(words.back()) && vocabulary().contains(words.back() + word)) {
    words.back() += word;
    return;
  }
  for (size_t cut = 1; cut < word.size() && word.size() > 3 && !vocabulary().contains(word); ++cut) {
    if (word.substr(cut) == "s" || !vocabulary().contains(word.substr(0, cut)) ||
        !vocabulary().contains(word.substr(cut)))
      continue;
    words.insert(words.end(), {word.substr(0, cut), word.substr(cut)});
    return;
  }
  words.push_back(word);
}

/// Split at punctuation, between letters and digits, and before a capital that follows a small letter.
std::vector<std::string> words_of(std::string_view header) {
  const auto kind = [](char c) {
    if (is_digit(c)) return '0';
    if (c >= 'A' && c <= 'Z') return 'A';
    return (c >= 'a' && c <= 'z') || (c & 0x80) != 0 ? 'a' : ' ';
  };
  const std::string text = replace_all(header.substr(0, 200), "\u00A0", " ");
  std::vector<std::string> words;
  for (size_t start = 0, end = 1; start < text.size() && words.size() < kMaxHeaderWords; start = end++) {
    while (end < text.size() &&
           (kind(text[end]) == kind(text[end - 1]) || (kind(text[end - 1]) == 'A' && kind(text[end]) == 'a')))
      ++end;
    if (kind(text[start]) != ' ') add_word(words, lowercase(text.substr(start, end - start)));
  }
  return words;
}

/// How surely a column with a side holds an end, and not something about one.
int end_rank(const ColumnName& name, Ends kind) {
  const bool is_rank = name.has_any({"rank", "process", "proc", "task"});
  if (!name.is_known) return 0;
  if (!name.is_explicit) return name.has("id") ? 1 : (name.has("name") ? 2 : (name.is_plain ? 5 : 3));
  if (kind == Ends::ranks) return is_rank ? 6 : 2;
  return is_rank || name.has_any({"id", "chassis", "number", "no", "description", "desc"}) ? 2 : 5;
}

/// How well two columns make the ends; 0 if they do not.
int pair_rank(const ColumnName& near, const ColumnName& far, Ends kind) {
  if (far.side != Side::far) return 0;
  const bool goes_together = near.side == Side::near && near.pairing == far.pairing;
  const bool is_plain =
      far.is_plain && (near.side == Side::none || (near.side == Side::near && near.is_plain));
  if (!goes_together && !is_plain) return 0;
  return 1 + (is_plain ? 2 : 0) + (goes_together ? 1 : 0) + 2 * (end_rank(near, kind) + end_rank(far, kind));
}

/// The two columns of a sparse matrix's entries.
std::optional<EndColumns> row_and_column(std::span<const ColumnName> names) {
  for (size_t i = 0; i + 1 < names.size(); ++i) {
    if (names[i].words == std::vector<std::string>{"row"} && names[i + 1].words.size() == 1 &&
        names[i + 1].has_any({"col", "column"}))
      return EndColumns{{i, i + 1}, true, true};
  }
  return {};
}

}  // namespace

ColumnName::ColumnName(std::string_view header) : words(words_of(header)) {
  std::vector<Subject> subjects;
  for (const std::string& text : words) {
    const auto word = vocabulary().find(text);
    is_known = is_known && word != vocabulary().end();
    if (word == vocabulary().end()) continue;
    if (word->second.subject) subjects.push_back(*word->second.subject);
    if (word->second.side == Side::none || (side != Side::none && word->second.pairing >= pairing)) continue;
    side = word->second.side;
    pairing = word->second.pairing;
  }
  if (side == Side::none && has("end")) {
    side = Side::far;
    pairing = kStartPairing;
  }
  is_plain = side != Side::none && pairing <= kPlainPairings;
  is_explicit = std::ranges::count(subjects, Subject::device) > 0;
  for (const auto& entry : kSubjectWords) {
    if (subject == Subject::unknown && std::ranges::count(subjects, entry.first) > 0) subject = entry.first;
  }
  if (subject == Subject::device && !is_known && side == Side::none) subject = Subject::unknown;
  if (subject == Subject::speed && !is_known) subject = Subject::other;  // "Error rate"
  if (subject == Subject::speed && !has("speed") && has_any({"current", "active", "high"}))
    subject = Subject::other;  // "Current Mbps" is a load
  if (has("node") && has_any({"description", "desc"}))
    subject = Subject::device;  // InfiniBand's word for a name
  if (subject == Subject::port && has("termination") && words.back() == "device")
    subject = Subject::device;  // Nautobot's termination_a_device
  if (has("count") && has_any({"cable", "link"})) subject = Subject::quantity;
  if (subject != Subject::unknown || !is_known) return;
  if (side != Side::none && !has("unnamed")) {
    // "Source row" and "From U" are places in a room.
    subject = has("row") || (is_plain && has("u")) ? Subject::other : Subject::device;
  } else {
    subject = words.empty() || !subjects.empty() ? Subject::index : Subject::other;
  }
}

bool ColumnName::has(std::string_view word) const { return std::ranges::find(words, word) != words.end(); }

bool ColumnName::has_any(std::initializer_list<std::string_view> choices) const {
  return std::ranges::any_of(choices, [&](std::string_view word) { return has(word); });
}

bool ColumnName::hints_at_speed() const { return has_any({"speed", "bandwidth", "bw", "capacity", "gbps"}); }

std::vector<ColumnName> column_names(std::span<const std::string> header) {
  return std::vector<ColumnName>(header.begin(), header.end());
}

std::optional<EndColumns> find_ends(std::span<const ColumnName> names, Ends kind) {
  std::vector<size_t> devices;
  std::vector<size_t> explicit_devices;
  for (size_t i = 0; i < names.size() && devices.size() < kMaxEndCandidates; ++i) {
    if (names[i].subject == Subject::device) devices.push_back(i);
    if (names[i].subject == Subject::device && names[i].is_explicit && names[i].is_known)
      explicit_devices.push_back(i);
  }
  std::optional<EndColumns> best;
  int best_rank = 0;
  for (const size_t near : devices) {
    for (const size_t far : devices) {
      const int rank = pair_rank(names[near], names[far], kind);
      if (rank > best_rank) best = {{near, far}, true, names[far].is_plain};
      if (rank == best_rank && best) {
        best->is_unique = false;
        best->rivals.push_back({near, far});
      }
      best_rank = std::max(best_rank, rank);
    }
  }
  // In "Server, Switch 1, Switch 2" each row has two cables.
  if (best && !best->is_plain && names[best->columns[0]].is_explicit) {
    const auto is_third = [](const ColumnName& name) {
      return name.is_explicit && name.side == Side::none &&
             (name.subject == Subject::device || parse_integer(name.words.back()));
    };
    best->is_unique = best->is_unique && std::ranges::none_of(names, is_third);
  }
  if (best) {
    const auto is_bare = [&](size_t i) {
      return names[i].words.size() == 1 && names[i].pairing == names[best->columns[1]].pairing &&
             names[i].pairing < kPlainPairings;
    };
    best->is_beyond_doubt = std::ranges::all_of(best->columns, is_bare);
  }
  if (!best) best = row_and_column(names);
  // "Server, Switch", or "Device" twice.
  const bool has_better = best && (best->is_plain || names[best->columns[0]].is_explicit);
  if (has_better || explicit_devices.size() < 2) return best;
  return EndColumns{{explicit_devices[0], explicit_devices[1]}, explicit_devices.size() == 2, false};
}

std::optional<std::array<size_t, 2>> find_numbered_pair(std::span<const ColumnName> names) {
  const auto is_index = [](const ColumnName& name) {
    return name.subject == Subject::index && name.words.size() != 2;
  };
  const size_t first = std::ranges::find_if_not(names, is_index) - names.begin();
  if (first + 1 >= names.size() || first + 3 < names.size()) return {};
  const ColumnName& name = names[first];
  if (name.words.size() != 2 || !name.has_any({"0", "1"}) || name.subject == Subject::port ||
      name.subject == Subject::other)
    return {};
  const std::vector<std::string> next = {name.words[0], name.words[1] == "0" ? "1" : "2"};
  const auto is_third = [&](const ColumnName& other) {
    return other.has(name.words[0]) || other.subject == Subject::device;
  };
  if (names[first + 1].words != next || std::ranges::any_of(names.subspan(first + 2), is_third)) return {};
  return std::array{first, first + 1};
}

std::vector<std::optional<std::string>> split_columns(std::string_view text,
                                                      std::span<const std::string_view> roles) {
  std::vector<std::optional<std::string>> items(roles.size());
  for (size_t start = 0, place = 0; !text.empty() && start <= text.size(); ++place) {
    const size_t end = std::min(text.find(',', start), text.size());
    std::string_view item = text.substr(start, end - start);
    start = end + 1;
    const std::string key = identifier(item.substr(0, item.find('=')));
    if (const auto role = std::ranges::find(roles, key);
        role != roles.end() && item.find('=') != std::string_view::npos) {
      place = role - roles.begin();
      item.remove_prefix(item.find('=') + 1);
    }
    if (place >= roles.size() || items[place]) {
      throw InputError(
          fmt::format("--columns has {} too many; give {} in this order, or some of them as ROLE=NAME",
                      quote(item), fmt::join(roles, ",")));
    }
    items[place] = trim(item);
  }
  return items;
}

std::vector<std::optional<size_t>> given_columns(std::string_view text,
                                                 std::span<const std::string_view> roles,
                                                 std::span<const std::string> header, size_t width) {
  std::vector<std::optional<size_t>> places;
  for (const std::optional<std::string>& item : split_columns(text, roles)) {
    if (!item || item->empty()) {
      places.push_back(item ? std::optional(kNoColumn) : std::nullopt);
      continue;
    }
    // A name that is there twice is first the one, and then the other.
    size_t place = 0;
    while (place < header.size() &&
           (identifier(header[place]) != identifier(*item) || std::ranges::count(places, place) > 0))
      ++place;
    if (place == header.size()) place = static_cast<size_t>(parse_integer(*item).value_or(0) - 1);
    if (place >= std::max(width, header.size())) {
      throw InputError(fmt::format("there is no column {}; {}", quote(*item),
                                   header.empty()
                                       ? fmt::format("without a header, give numbers from 1 to {}", width)
                                       : "give a name or a number of " + list_columns(header)));
    }
    if (std::ranges::count(places, place) > 0)
      throw InputError(fmt::format("--columns names {} twice; name two different ones", quote(*item)));
    places.emplace_back(place);
  }
  return places;
}

std::string list_columns(std::span<const std::string> header) {
  constexpr size_t kMostListed = 40;
  std::vector<std::string> items;
  for (size_t i = 0; i < std::min(header.size(), kMostListed); ++i)
    items.push_back(fmt::format("{} {}", i + 1, quote(header[i])));
  return join(items, ", ") + (header.size() > kMostListed ? ", ..." : "");
}

std::string offer_columns(std::string_view example) {
  return fmt::format("give their names or numbers with --columns {0}, or write FILE,columns={0}", example);
}

}  // namespace topofront
