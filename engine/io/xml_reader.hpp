// XML as a stream of events, read with Expat.
#pragma once

#include <exception>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/plugin/error.hpp"
#include "engine/plugin/integer.hpp"

struct XML_ParserStruct;

namespace topofront {

/// Names come without their namespace prefixes. Entity declarations and deep nesting are refused.
class XmlReader {
 public:
  class Attributes {
   public:
    explicit Attributes(const char** pairs) : pairs_(pairs) {}
    /// Empty if there is none.
    std::string_view operator[](std::string_view name) const;

   private:
    const char** pairs_;
  };

  explicit XmlReader(std::string file);
  virtual ~XmlReader() = default;
  XmlReader(const XmlReader&) = delete;
  XmlReader& operator=(const XmlReader&) = delete;

  /// Reads a whole document that is UTF-8, whatever it declares.
  void parse(std::string_view text);
  /// Reads the next piece of one.
  void feed(std::string_view piece, bool is_last);

 protected:
  virtual void open(std::string_view name, const Attributes& attributes) = 0;
  /// `text` is what stands in the element after its last child.
  virtual void close(std::string_view /*name*/, std::string_view /*text*/) {}

  /// The name of the element around the one that opens or closes; empty for the root.
  [[nodiscard]] std::string_view parent() const { return path_.empty() ? std::string_view() : path_.back(); }
  /// For messages; that of the XML, unless a reader knows a better one.
  [[nodiscard]] virtual Count line() const;
  [[nodiscard]] Location where() const { return {file_, line()}; }
  [[noreturn]] void fail(const std::string& message) const { throw InputError(where(), message); }

 private:
  template <typename Action>
  static void guard(void* self, Action action);

  std::string file_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_ParserStruct*)> parser_;
  std::exception_ptr error_;
  std::vector<std::string> path_;
  std::string text_;
};

/// The name of a document's first element; empty if the text does not start like XML.
std::string_view xml_root(std::string_view text);

}  // namespace topofront
