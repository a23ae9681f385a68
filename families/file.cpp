// file:PATH, a graph read from a file. Each file is read once in a run.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "engine/io/graph_formats.hpp"
#include "engine/plugin/family.hpp"

namespace topofront {
namespace {

class StoredGraph : public Topology {
 public:
  explicit StoredGraph(std::shared_ptr<const GraphFile> file)
      : Topology({.nodes = file->graph.nodes(),
                  .default_p = file->endpoints.empty()
                                   ? 1
                                   : *std::max_element(file->endpoints.begin(), file->endpoints.end()),
                  .hosts = file->graph.hosts(),
                  .has_parallel_links = true}),
        file_(std::move(file)),
        degrees_(file_->graph.degrees()) {}

  void neighbours(Count node, std::vector<Link>& out) const override {
    for (const Node next : file_->graph.neighbours(static_cast<Node>(node))) out.push_back({next});
  }
  [[nodiscard]] std::optional<Degrees> degrees() const override { return degrees_; }
  [[nodiscard]] std::span<const Count> attached() const override { return file_->endpoints; }
  [[nodiscard]] std::vector<std::string> notes() const override { return file_->notes; }

  [[nodiscard]] std::vector<Coordinate> coordinates(Count node) const override {
    return {
        {"name", file_->names.empty() ? Argument(node + file_->first_number) : Argument(file_->names[node])}};
  }

 private:
  std::shared_ptr<const GraphFile> file_;
  Degrees degrees_;
};

class FileFamily : public Family {
 public:
  explicit FileFamily(Count memory)
      : Family({.name = "file",
                .summary =
                    "your own network: an edge list, METIS, Matrix Market, GraphML or an ibnetdiscover dump",
                .parameters = {{.name = "path",
                                .help = "the file; `paths` lists several in a search",
                                .kind = Parameter::Kind::path,
                                .alias = "paths"}},
                .example = "file:network.edges",
                .default_p = "1, or the adapters that a dump lists"}),
        memory_(memory) {}

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    const std::lock_guard lock(mutex_);
    std::shared_ptr<const GraphFile>& file = files_[arguments[0].text()];
    if (!file) file = std::make_shared<const GraphFile>(read_graph_file(arguments[0].text(), memory_));
    return std::make_unique<StoredGraph>(file);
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
  mutable std::map<std::string, std::shared_ptr<const GraphFile>> files_;
};

}  // namespace

std::shared_ptr<const Family> file_family(Count memory) { return std::make_shared<FileFamily>(memory); }

}  // namespace topofront
