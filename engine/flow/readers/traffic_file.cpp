#include "engine/flow/readers/traffic_file.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <map>

#include "engine/base/text.hpp"
#include "engine/flow/readers/qaplib.hpp"
#include "engine/flow/readers/traffic_patterns.hpp"
#include "engine/flow/readers/traffic_table.hpp"
#include "engine/io/column_names.hpp"
#include "engine/io/file_format.hpp"
#include "engine/io/graphs/graph_file.hpp"
#include "engine/io/graphs/matrix_market.hpp"
#include "engine/io/graphs/metis_file.hpp"
#include "engine/io/input_file.hpp"
#include "engine/io/lines.hpp"
#include "engine/io/square_table.hpp"

namespace topofront {
namespace {

namespace fs = std::filesystem;

/// A table of numbers takes many times its text in memory.
constexpr Count kMemoryPerTrafficByte = 20;

Traffic matrix_traffic(const TextFile& file, const ReadOptions& /*options*/, TrafficBuilder& builder) {
  const SparseMatrix matrix = read_matrix_market(file);
  for (const SparseMatrix::Entry& entry : matrix.entries) {
    builder.add(entry.row, entry.column, entry.value, entry.line);
    if (matrix.is_mirrored && entry.row != entry.column)
      builder.add(entry.column, entry.row, matrix.is_skew ? -entry.value : entry.value, entry.line);
  }
  return builder.finish(matrix.size);
}

Traffic metis_traffic(const TextFile& file, const ReadOptions& /*options*/, TrafficBuilder& builder) {
  const MetisFile metis = read_metis(file);
  for (const MetisFile::Entry& link : metis.links) {
    builder.add(link.from, link.to, static_cast<long double>(link.weight), link.line);
    builder.add(link.to, link.from, static_cast<long double>(link.weight), link.line);
  }
  return builder.finish(metis.nodes);
}

// Lines are "KIND rank peer N bytes M msgs sent". E and I are messages, the library's own included, and
// S and R are one-sided puts and gets. The section on collectives repeats what E and I hold.
void add_profile(const TextFile& file, TrafficBuilder& builder) {
  Lines lines(file.text);
  while (lines.next_content("#")) {
    Words words(lines.line());
    const std::string_view kind = words.next();
    if (kind == "C" || kind == "D" || kind == "O2A" || kind == "A2O" || kind == "A2A") continue;
    const auto rank = parse_integer(words.next());
    const auto peer = parse_integer(words.next());
    const auto bytes = parse_real(words.next());
    if (kind.size() != 1 || std::string_view("EISR").find(kind) == std::string_view::npos || !rank || !peer ||
        !bytes || words.next() != "bytes" || *bytes < 0) {
      throw InputError({file.name, lines.number()},
                       fmt::format("{} is not a line of Open MPI monitoring; the file may be cut short",
                                   quote(lines.line())));
    }
    builder.add(kind == "R" ? *peer : *rank, kind == "R" ? *rank : *peer, *bytes, lines.number());
  }
}

/// The rank of NAME.RANK.prof.
std::optional<Count> profile_rank(const fs::path& path) {
  const std::string number = path.stem().extension().string();
  return path.extension() == ".prof" && !number.empty() ? parse_integer(number.substr(1)) : std::nullopt;
}

Traffic profile_traffic(const fs::path& given, bool ignores_weights, Count max_bytes) {
  std::error_code error;
  const bool is_folder = fs::is_directory(given, error);
  const fs::path folder = is_folder ? given : given.parent_path();
  std::map<Count, fs::path> files;
  for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, error)) {
    const auto rank = profile_rank(entry.path());
    if (!rank || (!is_folder && entry.path().stem().stem() != given.stem().stem())) continue;
    if (!files.emplace(*rank, folder / entry.path().filename()).second) {
      throw InputError(
          {given}, "this folder holds the profiles of several runs; name one file of the run that you mean");
    }
  }
  if (files.empty())
    throw InputError({given}, "there are no files named NAME.RANK.prof here; check the path");
  TrafficBuilder builder(given, ignores_weights);
  Count expected = 0;
  for (const auto& [rank, path] : files) {
    if (rank != expected++)
      throw InputError(
          {given}, fmt::format("the profile of rank {} is missing; put it beside the others", expected - 1));
    add_profile(read_text_file(path, max_bytes), builder);
  }
  Traffic traffic = builder.finish(expected);
  if (traffic.ranks > expected)
    throw InputError({given},
                     fmt::format("the profile of rank {} is missing; put it beside the others", expected));
  traffic.notes.push_back(fmt::format("read {}", counted(expected, "profile")));
  for (const auto& entry : files) traffic.files.push_back(entry.second);
  return traffic;
}

Traffic one_profile(const TextFile& file, const ReadOptions& /*options*/, TrafficBuilder& builder) {
  add_profile(file, builder);
  return builder.finish(0);
}

struct TrafficFormat : FileFormat {
  Traffic (*parse)(const TextFile& file, const ReadOptions& options, TrafficBuilder& builder);
};

bool seems_matrix_market(const TextFile& file) {
  return is_matrix_market(file) || lowercase(file.name).ends_with(".mtx");
}
bool has_metis_name(const TextFile& file) { return is_metis_name(file.name); }
bool seems_profile(const TextFile& file) {
  return trim(file.text).starts_with("# POINT TO POINT") || lowercase(file.name).ends_with(".prof");
}

constexpr std::array<TrafficFormat, 7> kTrafficFormats = {{
    {{"mtx", "matrix-market", "a Matrix Market file", "", seems_matrix_market}, matrix_traffic},
    {{"metis", "chaco", "a METIS graph", "", has_metis_name}, metis_traffic},
    {{"openmpi", "prof", "an Open MPI profile", "", seems_profile}, one_profile},
    {{"qaplib", "qaplib-1 qaplib-2", "a QAPLIB instance", "", is_qaplib}, parse_qaplib},
    {{"pairs", "", "pairs with their weights", "", is_traffic_equations}, parse_traffic_equations},
    {{"matrix", "dense", "a matrix with a row per sender", "", is_traffic_matrix}, parse_traffic_matrix},
    {{"list", "table csv edges", "a list", "", is_traffic_list, true}, parse_traffic_list},
}};

}  // namespace

Traffic parse_traffic(const TextFile& file, bool ignores_weights, const ReadOptions& options) {
  const TrafficFormat* format = choose_format<TrafficFormat>(
      kTrafficFormats, file, options.from.empty() && !options.columns.empty() ? "list" : options.from);
  if (format == nullptr) {
    require_square_table(file, "give a row and a column per rank, add the header src,dst,bytes, or " +
                                   offer_columns("SRC,DST,BYTES"));
    throw InputError({file.name, 1}, "this is in no format of traffic that is known; name one with --from");
  }
  options.allow_only({"from", "sheet", format->has_columns ? "columns" : ""}, file.name,
                     fmt::format("traffic, as {}", format->what));
  TrafficBuilder builder(file.name, ignores_weights);
  Traffic traffic = format->parse(file, options, builder);
  traffic.notes.insert(
      traffic.notes.begin(),
      fmt::format("{}: {} and {}", format->reading_of(file, traffic.columns), counted(traffic.ranks, "rank"),
                  counted(std::ssize(traffic.flows), "pair")));
  return traffic;
}

Traffic load_traffic(const std::string& source, bool ignores_weights, Count memory,
                     std::optional<Count> default_ranks, const std::string& folder) {
  const InputSource input = InputSource::parse(source, folder);
  std::error_code error;
  if (!fs::exists(input.path, error)) {
    if (auto traffic = pattern_traffic(source, default_ranks, memory, ignores_weights))
      return *std::move(traffic);
  }
  const Count max_bytes = memory / kMemoryPerTrafficByte;
  const bool has_siblings = profile_rank(input.path) && fs::exists(input.path, error);
  if (fs::is_directory(input.path, error) || has_siblings) {
    input.options.allow_only({"from"}, input.path, "a run's Open MPI profiles");
    return profile_traffic(input.path, ignores_weights, max_bytes);
  }

  Traffic traffic =
      parse_traffic(read_input(input, max_bytes, {has_traffic_header}), ignores_weights, input.options);
  traffic.files = {input.path};
  return traffic;
}

}  // namespace topofront
