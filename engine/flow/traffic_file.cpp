#include "engine/flow/traffic_file.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <map>

#include "engine/base/text.hpp"
#include "engine/flow/traffic_patterns.hpp"
#include "engine/flow/traffic_table.hpp"
#include "engine/io/lines.hpp"
#include "engine/io/matrix_market.hpp"
#include "engine/io/metis_file.hpp"

namespace topofront {
namespace {

namespace fs = std::filesystem;

/// A table of numbers takes many times its text in memory.
constexpr Count kMemoryPerTrafficByte = 20;

Traffic matrix_traffic(const TextFile& file, bool ignores_weights) {
  const SparseMatrix matrix = read_matrix_market(file);
  TrafficBuilder builder(file.name, ignores_weights);
  for (const SparseMatrix::Entry& entry : matrix.entries) {
    builder.add(entry.row, entry.column, entry.value, entry.line);
    if (matrix.is_mirrored && entry.row != entry.column)
      builder.add(entry.column, entry.row, matrix.is_skew ? -entry.value : entry.value, entry.line);
  }
  return builder.finish(matrix.size);
}

Traffic metis_traffic(const TextFile& file, bool ignores_weights) {
  const MetisFile metis = read_metis(file);
  TrafficBuilder builder(file.name, ignores_weights);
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
  return traffic;
}

}  // namespace

Traffic parse_traffic(const TextFile& file, bool ignores_weights) {
  const std::string extension = lowercase(fs::path(file.name).extension().string());
  const std::string_view text = trim(file.text);
  if (same_name(text.substr(0, 14), "%%MatrixMarket") || extension == ".mtx")
    return matrix_traffic(file, ignores_weights);
  if (is_metis_name(file.name)) return metis_traffic(file, ignores_weights);
  if (extension != ".prof" && !text.starts_with("# POINT TO POINT"))
    return parse_traffic_table(file, ignores_weights);
  TrafficBuilder builder(file.name, ignores_weights);
  add_profile(file, builder);
  return builder.finish(0);
}

Traffic load_traffic(const std::string& source, bool ignores_weights, Count memory,
                     std::optional<Count> default_ranks, const std::string& folder) {
  const fs::path path = (fs::path(folder) / source).lexically_normal();
  std::error_code error;
  if (!fs::exists(path, error)) {
    if (auto traffic = pattern_traffic(source, default_ranks, memory)) return *std::move(traffic);
  }
  const Count max_bytes = memory / kMemoryPerTrafficByte;
  const bool has_siblings = profile_rank(path) && fs::exists(path, error);
  if (fs::is_directory(path, error) || has_siblings) return profile_traffic(path, ignores_weights, max_bytes);
  return parse_traffic(read_text_file(path, max_bytes), ignores_weights);
}

}  // namespace topofront
