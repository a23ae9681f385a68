// file:PATH, a graph read from a file. Options for its reader follow the path, and are part of the name. Each
// file is read once in a run.
#include <fmt/format.h>

#include <map>
#include <mutex>

#include "engine/design/stored_shape.hpp"
#include "engine/io/graphs/graph_formats.hpp"
#include "engine/plugin/family.hpp"

namespace topofront {
namespace {

class FileFamily : public Family {
 public:
  explicit FileFamily(Count memory)
      : Family(
            {.name = "file",
             .summary = "your own network: a cabling sheet, a fabric dump, a Slurm topology or a graph file",
             .parameters = {{.name = "path",
                             .help = "the file; `paths` lists several in a search",
                             .kind = Parameter::Kind::path,
                             .alias = "paths"}},
             .example = "file:network.edges",
             .default_p = "1, or the servers that the file lists"}),
        memory_(memory) {}

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    const std::lock_guard lock(mutex_);
    std::shared_ptr<const StoredGraph>& file = files_[arguments[0].text()];
    if (!file) file = std::make_shared<const StoredGraph>(read_graph_file(arguments[0].text(), memory_));
    return stored_topology(file);
  }

  [[nodiscard]] Arguments canonical(Arguments arguments) const override {
    return {InputSource::parse(arguments[0].text()).str()};
  }

  void enumerate(Space& space) const override {
    for (const Argument& path : space.range(0).items()) {
      for (const std::string& note : build({path})->notes())
        space.note(fmt::format("{}: {}", path.text(), note));
      space.offer({path});
    }
  }

 private:
  Count memory_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::shared_ptr<const StoredGraph>> files_;
};

}  // namespace

std::shared_ptr<const Family> file_family(Count memory) { return std::make_shared<FileFamily>(memory); }

}  // namespace topofront
