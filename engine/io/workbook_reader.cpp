#include "engine/io/workbook_reader.hpp"

#include <fmt/format.h>
#include <zip.h>

#include <array>
#include <filesystem>
#include <functional>
#include <map>

#include "engine/base/text.hpp"
#include "engine/io/sheet_cells.hpp"

namespace topofront {
namespace {

/// The XML of a sheet is many times its text.
constexpr Count kXmlPerTextByte = 40;

using Attributes = XmlReader::Attributes;

/// For the parts whose attributes are all that matters.
class ElementReader : public XmlReader {
 public:
  using Visit = std::function<void(std::string_view name, std::string_view parent, const Attributes&)>;

  ElementReader(const std::string& file, Visit visit) : XmlReader(file), visit_(std::move(visit)) {}

 private:
  void open(std::string_view name, const Attributes& attributes) override {
    visit_(name, parent(), attributes);
  }
  [[nodiscard]] Count line() const override { return 0; }

  Visit visit_;
};

struct Package {
  zip_t* archive;
  const std::string& file;
  Count max_bytes;

  [[noreturn]] void fail(std::string_view cause) const {
    throw InputError({file},
                     fmt::format("this is not a whole .xlsx workbook ({}); save it again as .xlsx or as "
                                 "CSV, or unpack it if it is an archive",
                                 cause));
  }

  void read(const std::string& part, XmlReader& reader) const {
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> stream(
        zip_fopen(archive, part.c_str(), ZIP_FL_NOCASE), zip_fclose);
    if (!stream) fail(fmt::format("{}: {}", quote(part), zip_strerror(archive)));
    std::array<char, 65536> buffer{};
    for (Count total = 0, got = 1; got > 0; total += got) {
      got = zip_fread(stream.get(), buffer.data(), buffer.size());
      if (got < 0) fail(zip_file_strerror(stream.get()));
      if (total / kXmlPerTextByte > max_bytes)
        throw InputError({file}, fmt::format("the workbook unpacks past the limit of {}; shorten or split it",
                                             counted(max_bytes * kXmlPerTextByte, "byte")));
      reader.feed({buffer.data(), static_cast<size_t>(got)}, got == 0);
    }
  }

  void visit(const std::string& part, const ElementReader::Visit& each) const {
    ElementReader reader(file, each);
    read(part, reader);
  }

  /// The parts that one refers to: each by its id, and by the last word of its type.
  [[nodiscard]] std::map<std::string, std::string> related(const std::filesystem::path& part) const {
    std::map<std::string, std::string> parts;
    visit(part.parent_path() / "_rels" / (part.filename().string() + ".rels"),
          [&](std::string_view /*name*/, std::string_view /*parent*/, const Attributes& link) {
            const std::string target =
                (part.parent_path() / link["Target"]).lexically_normal().relative_path();
            const std::string_view type = link["Type"].substr(link["Type"].rfind('/') + 1);
            parts[std::string(type)] = target;
            if (type == "worksheet") parts[fmt::format("#{}", link["Id"])] = target;
          });
    return parts;
  }
};

/// Whether a number format has a day, month, year or hour outside its quotes and brackets.
bool shows_date(std::string_view code) {
  for (size_t at = 0; at < code.size(); ++at) {
    if (std::string_view("dmyhDMYH").find(code[at]) != std::string_view::npos) return true;
    if (code[at] == '"' || code[at] == '[') {
      at = std::min(code.find(code[at] == '"' ? '"' : ']', at + 1), code.size());
    } else if (code[at] == '\\' || code[at] == '_' || code[at] == '*') {
      ++at;
    }
  }
  return false;
}

std::vector<bool> date_styles(const Package& package, const std::string& part) {
  std::map<Count, bool> own_formats;
  std::vector<bool> styles;
  package.visit(part, [&](std::string_view name, std::string_view parent, const Attributes& attributes) {
    const Count id = parse_integer(attributes["numFmtId"]).value_or(0);
    if (name == "numFmt" && parent == "numFmts") own_formats[id] = shows_date(attributes["formatCode"]);
    const bool is_built_in_date =
        (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58);
    if (name == "xf" && parent == "cellXfs")
      styles.push_back(own_formats.contains(id) ? own_formats[id] : is_built_in_date);
  });
  return styles;
}

}  // namespace

WorkbookReader::WorkbookReader(std::string file, std::string_view bytes, Count max_bytes)
    : file_(std::move(file)), max_bytes_(max_bytes), archive_(nullptr, zip_discard) {
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  if (source == nullptr) throw std::bad_alloc();
  archive_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
  const Package package{archive_.get(), file_, max_bytes_};
  if (!archive_) {
    zip_source_free(source);
    package.fail("it is cut short or damaged");
  }
  const std::string book = package.related("")["officeDocument"];
  std::map<std::string, std::string> parts = package.related(book);
  package.visit(book, [&](std::string_view name, std::string_view /*parent*/, const Attributes& sheet) {
    if (const auto part = parts.find(fmt::format("#{}", sheet["id"])); name == "sheet" && part != parts.end())
      sheets_.push_back({std::string(sheet["name"]), part->second, sheet["state"].ends_with("idden")});
  });
  if (sheets_.empty()) package.fail("it has no sheets");
  if (parts.contains("styles")) date_styles_ = date_styles(package, parts["styles"]);
  if (!parts.contains("sharedStrings")) return;
  SharedStrings shared(file_);
  package.read(parts["sharedStrings"], shared);
  strings_ = std::move(shared.strings);
}

TextFile WorkbookReader::read(const Sheet& sheet) const {
  const std::string name = sheets_.size() > 1 ? fmt::format("{}[{}]", file_, sheet.name) : file_;
  SheetCells cells(name, strings_, date_styles_, max_bytes_);
  Package{archive_.get(), file_, max_bytes_}.read(sheet.part, cells);
  return {name, cells.csv(), true, sheet.name};
}

}  // namespace topofront
