#include "engine/flow/readers/qaplib.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/io/lines.hpp"

namespace topofront {
namespace {

constexpr Count kMaxQaplibSize = 1000;

/// Rows may run over several lines, so the numbers are only counted.
struct Instance {
  Count size = 0;
  std::vector<long double> numbers;
  std::vector<Count> row_lines;
  Lines lines;
  std::string_view stray;

  explicit Instance(const TextFile& file) : lines(file.text) {
    if (!lines.next_content("#")) return;
    // Some copies have the best known value after the size.
    const auto first = split(lines.line().substr(0, 100), " \t");
    if (first.empty() || first.size() > 2 || !std::all_of(first.begin(), first.end(), parse_integer)) return;
    size = *parse_integer(first[0]);
    while (size > 1 && size <= kMaxQaplibSize && std::ssize(numbers) <= 2 * size * size &&
           lines.next_content("#")) {
      Words words(lines.line());
      for (std::string_view word = words.next(); !word.empty(); word = words.next()) {
        const auto number = parse_real(word);
        if (!number) stray = word;
        if (!number) return;
        if (std::ssize(numbers) % size == 0) row_lines.push_back(lines.number());
        numbers.push_back(*number);
      }
    }
  }

  [[nodiscard]] bool is_whole() const {
    return stray.empty() && size > 1 && size <= kMaxQaplibSize && std::ssize(numbers) == 2 * size * size;
  }
  [[nodiscard]] long double at(Count matrix, Count row, Count column) const {
    return numbers[(matrix * size + row) * size + column];
  }

  /// 2 if the matrix counts the hops in a graph, 1 if it is any other metric, and 0 if it is none.
  [[nodiscard]] int distance_rank(Count matrix) const {
    bool counts_hops = true;
    for (Count i = 0; i < size; ++i) {
      for (Count j = 0; j <= i; ++j) {
        const long double direct = at(matrix, i, j);
        if (direct != at(matrix, j, i) || (i == j ? direct != 0 : direct <= 0)) return 0;
        bool has_step = i == j;
        for (Count k = 0; k < size; ++k) {
          // Distances in a plane are rounded.
          if (at(matrix, i, k) + at(matrix, j, k) + 1 < direct) return 0;
          has_step = has_step || (at(matrix, i, k) == 1 && at(matrix, j, k) == direct - 1);
        }
        counts_hops = counts_hops && has_step;
      }
    }
    return counts_hops ? 2 : 1;
  }
};

}  // namespace

bool is_qaplib(const TextFile& file) {
  const Instance instance(file);
  // A list of pairs below their count has three numbers for each, and a matrix below its size has half as
  // many.
  const Count numbers = std::ssize(instance.numbers);
  const bool is_cut = lowercase(file.name).ends_with(".dat") && instance.size > 3 &&
                      instance.size <= kMaxQaplibSize && numbers > instance.size * instance.size &&
                      numbers < 2 * instance.size * instance.size;
  return is_cut || (instance.is_whole() &&
                    split(first_line(file.text, "#"), " \t").size() + (instance.size > 2 ? 0 : 1) <= 2);
}

Traffic parse_qaplib(const TextFile& file, const ReadOptions& options, TrafficBuilder& builder) {
  const Instance instance(file);
  const Count size = instance.size;
  const Location end{file.name, instance.lines.number()};
  if (size < 2 || size > kMaxQaplibSize)
    throw InputError(
        end, fmt::format("a QAPLIB file starts with its size, from 2 to {}", with_commas(kMaxQaplibSize)));
  if (!instance.stray.empty())
    throw InputError(end, fmt::format("{} is not a number; correct it", quote(instance.stray)));
  if (!instance.is_whole())
    throw InputError(
        end, fmt::format("two matrices of size {} have {} numbers, and the file has {}; it may be cut short",
                         size, with_commas(2 * size * size), with_commas(std::ssize(instance.numbers))));
  Count flows = options.from.ends_with('1') ? 0 : 1;
  if (!options.from.ends_with('1') && !options.from.ends_with('2')) {
    const int lead = instance.distance_rank(0) - instance.distance_rank(1);
    if (lead == 0)
      throw InputError({file.name, instance.row_lines[0]},
                       "it is not clear which of the two matrices holds the flows, and which the "
                       "distances; name the flows with --from qaplib-1 or --from qaplib-2");
    flows = lead > 0 ? 1 : 0;
  }
  for (Count from = 0; from < size; ++from) {
    for (Count to = 0; to < size; ++to)
      builder.add(from, to, instance.at(flows, from, to), instance.row_lines[flows * size + from]);
  }
  Traffic traffic = builder.finish(size);
  traffic.columns =
      fmt::format("the flows in the {} matrix, and the design's distances in place of the other",
                  flows == 0 ? "first" : "second");
  return traffic;
}

}  // namespace topofront
