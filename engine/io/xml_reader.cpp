#include "engine/io/xml_reader.hpp"

#include <expat.h>
#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.hpp"

namespace topofront {
namespace {

constexpr size_t kMaxXmlDepth = 64;

std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

}  // namespace

std::string_view XmlReader::Attributes::operator[](std::string_view name) const {
  for (const char** pair = pairs_; *pair != nullptr; pair += 2) {
    if (local_name(pair[0]) == name) return pair[1];
  }
  return "";
}

/// Exceptions must not unwind through Expat, which is C.
template <typename Action>
void XmlReader::guard(void* self, Action action) {
  auto& reader = *static_cast<XmlReader*>(self);
  if (reader.error_) return;
  try {
    action(reader);
  } catch (...) {
    reader.error_ = std::current_exception();
    XML_StopParser(reader.parser_.get(), XML_FALSE);
  }
}

XmlReader::XmlReader(std::string file)
    : file_(std::move(file)), parser_(XML_ParserCreate("UTF-8"), XML_ParserFree) {
  if (!parser_) throw std::bad_alloc();
  XML_SetUserData(parser_.get(), this);
  XML_SetStartElementHandler(parser_.get(), [](void* self, const char* name, const char** attributes) {
    guard(self, [&](XmlReader& reader) {
      if (reader.path_.size() == kMaxXmlDepth)
        reader.fail(fmt::format("elements are nested past the limit of {}", kMaxXmlDepth));
      reader.open(local_name(name), Attributes(attributes));
      reader.path_.emplace_back(local_name(name));
      reader.text_.clear();
    });
  });
  XML_SetEndElementHandler(parser_.get(), [](void* self, const char* name) {
    guard(self, [&](XmlReader& reader) {
      reader.path_.pop_back();
      reader.close(local_name(name), reader.text_);
      reader.text_.clear();
    });
  });
  XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int length) {
    guard(self, [&](XmlReader& reader) { reader.text_.append(text, length); });
  });
  XML_SetEntityDeclHandler(parser_.get(), [](void* self, const char*, int, const char*, int, const char*,
                                             const char*, const char*, const char*) {
    guard(self,
          [](XmlReader& reader) { reader.fail("entity declarations are not read; write their text out"); });
  });
}

void XmlReader::parse(std::string_view text) {
  // The declaration is blanked: it must come first, and may name an encoding that has been converted.
  if (const size_t end = text.find("?>"); trim(text).starts_with("<?xml ") && end != std::string_view::npos) {
    feed(std::string(std::count(text.data(), text.data() + end, '\n'), '\n'), false);
    text.remove_prefix(end + 2);
  }
  constexpr size_t kPiece = size_t{1} << 24U;
  for (; text.size() > kPiece; text.remove_prefix(kPiece)) feed(text.substr(0, kPiece), false);
  feed(text, true);
}

void XmlReader::feed(std::string_view piece, bool is_last) {
  const XML_Status status =
      XML_Parse(parser_.get(), piece.data(), static_cast<int>(piece.size()), is_last ? 1 : 0);
  if (error_) std::rethrow_exception(error_);
  if (status != XML_STATUS_OK)
    fail(fmt::format("this is not well-formed XML ({}); the file may be cut short",
                     XML_ErrorString(XML_GetErrorCode(parser_.get()))));
}

Count XmlReader::line() const { return static_cast<Count>(XML_GetCurrentLineNumber(parser_.get())); }

std::string_view xml_root(std::string_view text) {
  text = trim(text);
  if (!text.starts_with('<')) return "";
  while (text.starts_with("<?") || text.starts_with("<!"))
    text.remove_prefix(
        std::min(text.find('<', text.starts_with("<!--") ? text.find("-->") : 1), text.size()));
  return text.empty() ? text : local_name(text.substr(1, text.find_first_of(" \t\n/>") - 1));
}

}  // namespace topofront
