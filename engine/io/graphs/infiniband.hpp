// What the InfiniBand tools' outputs share: each lists a cable at both ends, and gives devices descriptions.
#pragma once

#include "engine/io/graphs/fabric.hpp"
#include "engine/io/lines.hpp"

namespace topofront {

class InfinibandDump {
 public:
  explicit InfinibandDump(const TextFile& file) : fabric(file.name), lines(file.text) {}

  [[noreturn]] void fail(const std::string& message) const {
    throw InputError({fabric.file, lines.number()}, message);
  }

  /// Moves to the next line that is not a comment, a warning, the progress that -s shows, or the command.
  bool next_line();
  /// Whether `test` holds for one of the first such lines.
  static bool has_top_line(const TextFile& file, bool (*test)(std::string_view line));

  /// Gives a device its role and, from its description, its name. An aggregation node is no server.
  void describe(Node device, Fabric::Role role, std::string_view description);
  /// Throws InputError unless it is a number from 1 to `most`.
  Fabric::End port(Node device, std::string_view number, Count most = kMaxFileNodes);
  /// One end's view of a cable. `speed` is such as 4xHDR; of anything else only the width is known.
  void add(const Fabric::End& near, const Fabric::End& far, std::string_view speed);

  /// Keeps the description of a far end that may be an adapter, in case it has no lines of its own.
  void mention_adapter(Node device, std::string_view description);
  /// Takes those for adapters, if no adapter has any.
  void allow_unlisted_adapters();
  /// Throws InputError unless both ends of each cable agree.
  StoredGraph finish(const ReadOptions& options);

  Fabric fabric;
  Lines lines;

 private:
  void rate_bare_widths();

  std::vector<std::pair<size_t, Count>> bare_widths_;  // each cable of an unknown lane rate, and its lanes
  KeyMap<size_t> listed_at_;
  std::vector<bool> is_mentioned_;
  std::vector<bool> is_unlisted_;
};

}  // namespace topofront
