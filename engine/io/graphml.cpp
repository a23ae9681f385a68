// GraphML, read as a stream with Expat. A node whose "host" attribute is false carries no endpoints.
#include <expat.h>
#include <fmt/format.h>

#include <exception>
#include <memory>

#include "engine/base/text.hpp"
#include "engine/io/graph_assembly.hpp"

namespace topofront {
namespace {

constexpr size_t kMaxXmlDepth = 64;

class GraphmlReader {
 public:
  explicit GraphmlReader(const TextFile& file)
      : file_(file), parser_(XML_ParserCreate("UTF-8"), XML_ParserFree) {
    if (!parser_) throw std::bad_alloc();
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(
        parser_.get(),
        [](void* self, const char* name, const char** attributes) {
          guard(self, [&](GraphmlReader& r) { r.open(name, attributes); });
        },
        [](void* self, const char* /*name*/) { guard(self, [](GraphmlReader& r) { r.close(); }); });
    XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int length) {
      guard(self, [&](GraphmlReader& r) {
        if (r.in_host_data_) r.data_.append(text, length);
      });
    });
    XML_SetEntityDeclHandler(parser_.get(), [](void* self, const char*, int, const char*, int, const char*,
                                               const char*, const char*, const char*) {
      guard(self, [](GraphmlReader& r) { r.fail("entity declarations are not read; write their text out"); });
    });
  }

  StoredGraph read() {
    parse();
    if (graphs_ == 0) fail("there is no <graph> element; is this a GraphML file?");
    check_node_count(names_.size(), names_.size(), {file_.name, line()});
    std::vector<std::string> names = names_.list();
    for (size_t node = 0; node < names.size(); ++node) {
      if (undeclared_at_[node] != 0) {
        throw InputError(
            {file_.name, undeclared_at_[node]},
            fmt::format("an edge names {}, which no <node> declares; add that node", quote(names[node])));
      }
    }
    StoredGraph result;
    const Count hosts = put_hosts_first(pairs_, names, is_host_);
    link_pairs(result, std::move(pairs_), std::ssize(names), hosts,
               any_directed_ ? Reversed::same_link : Reversed::other_link);
    result.names = std::move(names);
    return result;
  }

 private:
  /// Exceptions must not unwind through Expat, which is C.
  template <typename Action>
  static void guard(void* self, Action action) {
    auto& reader = *static_cast<GraphmlReader*>(self);
    if (reader.error_) return;
    try {
      action(reader);
    } catch (...) {
      reader.error_ = std::current_exception();
      XML_StopParser(reader.parser_.get(), XML_FALSE);
    }
  }

  [[nodiscard]] Count line() const { return static_cast<Count>(XML_GetCurrentLineNumber(parser_.get())); }
  [[noreturn]] void fail(const std::string& message) const {
    throw InputError({file_.name, line()}, message);
  }

  void parse() {
    // The declaration is blanked: it must come first, and may name an encoding that has been converted.
    std::string_view rest = file_.text;
    if (const size_t end = rest.find("?>");
        trim(rest).starts_with("<?xml ") && end != std::string_view::npos) {
      const std::string breaks(std::count(rest.data(), rest.data() + end, '\n'), '\n');
      feed(breaks, false);
      rest.remove_prefix(end + 2);
    }
    constexpr size_t kPiece = size_t{1} << 24U;
    for (; rest.size() > kPiece; rest.remove_prefix(kPiece)) feed(rest.substr(0, kPiece), false);
    feed(rest, true);
  }

  void feed(std::string_view piece, bool is_last) {
    const XML_Status status =
        XML_Parse(parser_.get(), piece.data(), static_cast<int>(piece.size()), is_last ? 1 : 0);
    if (error_) std::rethrow_exception(error_);
    if (status != XML_STATUS_OK)
      fail(fmt::format("this is not well-formed XML ({}); the file may be cut short",
                       XML_ErrorString(XML_GetErrorCode(parser_.get()))));
  }

  Node node_named(std::string_view name, std::string_view what) {
    if (name.empty()) fail(fmt::format("{} is missing; add it", what));
    const Node node = names_.number(name);
    if (node == undeclared_at_.size()) {
      undeclared_at_.push_back(line());
      is_host_.push_back(1);
    }
    return node;
  }

  void open(std::string_view name, const char** attributes) {
    const auto attribute = [&](std::string_view key) -> std::string_view {
      for (const char** pair = attributes; *pair != nullptr; pair += 2) {
        if (key == pair[0]) return pair[1];
      }
      return "";
    };
    name = name.substr(name.find(':') + 1);
    const std::string parent = path_.empty() ? "" : path_.back();
    if (path_.size() == kMaxXmlDepth)
      fail(fmt::format("elements are nested past the limit of {}", kMaxXmlDepth));
    path_.emplace_back(name);
    if (name == "graph" && parent != "data") {
      if (++graphs_ > 1) fail("this is a second or nested <graph>; keep one flat graph in the file");
      directed_by_default_ = attribute("edgedefault") == "directed";
    } else if (name == "key" && attribute("attr.name") == "host" && attribute("attr.type") == "boolean") {
      host_key_ = attribute("id");
    } else if (name == "node" && parent == "graph") {
      node_ = node_named(attribute("id"), "the node's id");
      if (std::exchange(undeclared_at_[node_], 0) == 0)
        fail(fmt::format("node {} is declared twice; remove one", quote(attribute("id"))));
    } else if (name == "edge" && parent == "graph") {
      const Node source = node_named(attribute("source"), "the edge's source");
      pairs_.emplace_back(source, node_named(attribute("target"), "the edge's target"));
      any_directed_ = any_directed_ || attribute("directed") == "true" ||
                      (directed_by_default_ && attribute("directed") != "false");
    } else if (name == "hyperedge") {
      fail("a hyperedge is not a link; write it as edges");
    }
    in_host_data_ = name == "data" && parent == "node" && !is_host_.empty() && !host_key_.empty() &&
                    attribute("key") == host_key_;
    data_.clear();
  }

  void close() {
    if (in_host_data_) is_host_[node_] = same_name(trim(data_), "false") || trim(data_) == "0" ? 0 : 1;
    in_host_data_ = false;
    path_.pop_back();
  }

  const TextFile& file_;
  std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_;
  std::exception_ptr error_;
  std::vector<std::string> path_;
  int graphs_ = 0;
  bool directed_by_default_ = false;
  bool any_directed_ = false;
  std::string host_key_;
  bool in_host_data_ = false;
  std::string data_;
  Node node_ = 0;
  NodeNames names_;
  std::vector<Count> undeclared_at_;  // the line of a node's first mention; 0 once it is declared
  std::vector<Count> is_host_;
  std::vector<Edge> pairs_;
};

}  // namespace

StoredGraph parse_graphml(const TextFile& file) { return GraphmlReader(file).read(); }

}  // namespace topofront
