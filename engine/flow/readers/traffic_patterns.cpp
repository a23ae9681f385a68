#include "engine/flow/readers/traffic_patterns.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <map>

#include "engine/base/memory.hpp"
#include "engine/base/option_values.hpp"
#include "engine/base/text.hpp"

namespace topofront {
namespace {

constexpr Count kPatternBytesPerFlow = 64;

/// One way to divide a training job. The first varies fastest in the ranks.
struct Parallelism {
  std::string_view name;
  std::string_view alias;
  Count weight;  // unless given
  bool is_ring;  // else a chain, in both directions
};

constexpr std::array kParallelisms = {Parallelism{"tensor", "tp", 100, true},
                                      Parallelism{"data", "dp", 10, true},
                                      Parallelism{"pipeline", "pp", 1, false}};

using PatternOptions = std::map<std::string, std::string>;

PatternOptions pattern_options(std::string_view text, const std::vector<std::string>& known) {
  PatternOptions options;
  for (const std::string_view item : split(text, ",")) {
    const size_t equals = item.find('=');
    std::string name = lowercase(trim(item.substr(0, equals)));
    if (name == "n" || name == "size") name = "ranks";
    for (const Parallelism& kind : kParallelisms) name = name == kind.alias ? kind.name : name;
    if (equals == std::string_view::npos)
      throw InputError(fmt::format("{} is not name=value; write a pattern like ring:ranks=64", quote(item)));
    if (std::find(known.begin(), known.end(), name) == known.end())
      throw InputError(unknown_name("pattern option", name, known));
    if (!options.emplace(name, lowercase(trim(item.substr(equals + 1)))).second)
      throw InputError(fmt::format("{} is given twice; remove one", name));
  }
  return options;
}

void require_flows(Count ranks, Count partners, Count memory) {
  if (ranks > kMaxRanks || mul_capped(ranks, partners) > kMaxFlows) {
    throw InputError(fmt::format("the pattern is past the limit of {} or {}; make it smaller",
                                 counted(kMaxRanks, "rank"), counted(kMaxFlows, "pair")));
  }
  require_memory(ranks * partners * kPatternBytesPerFlow, memory, "this traffic pattern");
}

/// Each rank sends to the one before and the one after it along each side.
Count add_stencil(TrafficBuilder& builder, const std::vector<Count>& sides, bool is_periodic, Count memory) {
  Count ranks = 1;
  for (const Count side : sides) ranks = mul_capped(ranks, side);
  require_flows(ranks, 2 * std::ssize(sides), memory);
  for (Count rank = 0; rank < ranks; ++rank) {
    Count stride = 1;
    for (const Count side : sides) {
      const Count x = rank / stride % side;
      for (const Count y : {x - 1, x + 1}) {
        if (side > 1 && (is_periodic || (y >= 0 && y < side)))
          builder.add(rank, rank + (modulo(y, side) - x) * stride, 1, 0);
      }
      stride *= side;
    }
  }
  return ranks;
}

Count add_shift(TrafficBuilder& builder, PatternOptions& options, Count ranks, Count memory) {
  if (!options.contains("by")) throw InputError("a shift needs its distance in ranks, as in shift:by=64");
  const Count by = parse_count(options["by"], "by", -kMaxNodes, kMaxNodes);
  if (by % ranks == 0)
    throw InputError(
        fmt::format("a shift by {} of {} sends each to itself; change by", by, counted(ranks, "rank")));
  require_flows(ranks, 1, memory);
  for (Count rank = 0; rank < ranks; ++rank) builder.add(rank, modulo(rank + by, ranks), 1, 0);
  return ranks;
}

Count add_training(TrafficBuilder& builder, PatternOptions& options, std::optional<Count> default_ranks,
                   Count memory) {
  const auto option = [&](const std::string& name, Count usual, Count least = 1, Count most = kMaxRanks) {
    return options.contains(name) ? parse_count(options[name], name, least, most) : usual;
  };
  const Count replica = mul_capped(option("tensor", 1), option("pipeline", 1));
  if (!options.contains("data") && !default_ranks)
    throw InputError("training needs its size here, as in training:data=16,tensor=8,pipeline=4");
  const Count data = option("data", std::max<Count>(1, default_ranks.value_or(0) / replica));
  const Count ranks = mul_capped(replica, data);
  require_flows(ranks, 4, memory);
  Count stride = 1;
  for (const Parallelism& kind : kParallelisms) {
    const std::string name(kind.name);
    const Count side = name == "data" ? data : option(name, 1);
    const auto weight = static_cast<long double>(option(name + "_weight", kind.weight, 0, kMaxNodes));
    for (Count rank = 0; rank < ranks && side > 1; ++rank) {
      const Count place = rank / stride % side;
      const Count next = rank + ((place + 1) % side - place) * stride;
      if (kind.is_ring || next > rank) builder.add(rank, next, weight, 0);
      if (!kind.is_ring && next > rank) builder.add(next, rank, weight, 0);
    }
    stride *= side;
  }
  return ranks;
}

Count add_pattern(TrafficBuilder& builder, const std::string& name, PatternOptions& options,
                  std::optional<Count> default_ranks, Count memory) {
  if (name == "training") return add_training(builder, options, default_ranks, memory);
  if (name == "stencil") {
    if (!options.contains("dims")) throw InputError("a stencil needs its sides, as in stencil:dims=16x16x16");
    const bool is_periodic = !options.contains("periodic") || truth_option(options["periodic"], "periodic");
    return add_stencil(
        builder, parse_argument({.name = "dims", .kind = Parameter::Kind::list}, options["dims"]).list(),
        is_periodic, memory);
  }
  if (!options.contains("ranks") && !default_ranks)
    throw InputError(
        fmt::format("{0} needs its size here, as in {0}:ranks=64{1}", name, name == "shift" ? ",by=8" : ""));
  Count ranks =
      options.contains("ranks") ? parse_count(options["ranks"], "ranks", 2, kMaxRanks) : *default_ranks;
  if (name == "ring") return add_stencil(builder, {ranks}, true, memory);
  if (name == "shift") return add_shift(builder, options, ranks, memory);
  if (name == "butterfly") {
    const auto power = static_cast<Count>(std::bit_floor(static_cast<std::uint64_t>(ranks)));
    if (power != ranks && options.contains("ranks"))
      throw InputError(fmt::format("a butterfly's ranks are a power of 2; use {} or {}", power, 2 * power));
    return add_stencil(builder, std::vector<Count>(std::countr_zero(static_cast<std::uint64_t>(power)), 2),
                       false, memory);
  }
  require_flows(ranks, ranks - 1, memory);
  for (Count pair = 0; pair < ranks * ranks; ++pair)
    builder.add(pair / ranks, pair % ranks, pair / ranks == pair % ranks ? 0 : 1, 0);
  return ranks;
}

}  // namespace

std::optional<Traffic> pattern_traffic(std::string_view text, std::optional<Count> default_ranks,
                                       Count memory, bool ignores_weights) {
  const size_t colon = std::min(text.find(':'), text.size());
  const std::string name = replace_all(identifier(text.substr(0, colon)), "_", "");
  const std::vector<std::string> names = {"stencil", "shift", "ring", "alltoall", "butterfly", "training"};
  if (std::find(names.begin(), names.end(), name) == names.end()) {
    if (colon < text.size() && text.find('=') != std::string_view::npos)
      throw InputError(unknown_name("pattern", text.substr(0, colon), names));
    return {};
  }
  std::vector<std::string> known = {"ranks", "shuffle"};
  if (name == "stencil") known = {"dims", "periodic", "shuffle"};
  if (name == "training")
    known = {"data", "tensor", "pipeline", "data_weight", "tensor_weight", "pipeline_weight", "shuffle"};
  if (name == "shift") known.emplace_back("by");
  PatternOptions options = pattern_options(text.substr(std::min(colon + 1, text.size())), known);
  TrafficBuilder builder(name, ignores_weights || name != "training");
  Traffic traffic = builder.finish(add_pattern(builder, name, options, default_ranks, memory));
  return options.contains("shuffle")
             ? shuffled(std::move(traffic), parse_count(options["shuffle"], "shuffle", 0, kMaxNodes))
             : traffic;
}

}  // namespace topofront
