#include "api/export.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "api/internal/call.hpp"
#include "api/internal/states.hpp"
#include "engine/base/text.hpp"
#include "reports/exports/export.hpp"

namespace topofront::api {
namespace {

/// `what` is the caller's word for the name.
const topofront::ExportFormat& format_named(std::string_view what, std::string_view name) {
  std::vector<std::string> known;
  for (const topofront::ExportFormat& format : topofront::export_formats()) {
    if (same_name(known.emplace_back(format.name), name)) return format;
  }
  throw InputError(unknown_name(what, name, known));
}

ExportFormat described(const topofront::ExportFormat& format) {
  return {std::string(format.name), std::string(format.extension), format.is_table};
}

std::vector<std::string> one_copy_notes(const Cluster& cluster) {
  std::vector<std::string> notes;
  if (cluster.copies().count() > 1)
    notes.push_back(
        fmt::format("this is one of {} copies, that of the first plane and rail; cables, astra-sim and simai "
                    "hold them all",
                    cluster.copies().count()));
  if (const Count last = cluster.network().topology().nodes() - 1; cluster.whole_node(last) != last)
    notes.emplace_back(
        "this is what stands, so the switches without endpoints have other numbers than in cables");
  return notes;
}

/// Passes text on, and fails once the call is cancelled. Every export stops when its stream fails.
class CancellableOutput : public std::streambuf {
 public:
  CancellableOutput(detail::Call& call, std::ostream& out) : call_(call), out_(out) {}

 private:
  static constexpr std::streamsize kBytesPerPoll = 65536;

  std::streamsize xsputn(const char* text, std::streamsize size) override {
    unpolled_ += size;
    if (unpolled_ >= kBytesPerPoll) {
      unpolled_ = 0;
      if (call_.is_cancelled()) return 0;
    }
    return out_.write(text, size) ? size : 0;
  }

  int_type overflow(int_type letter) override {
    const char byte = traits_type::to_char_type(letter);
    return xsputn(&byte, 1) == 1 ? letter : traits_type::eof();
  }

  detail::Call& call_;
  std::ostream& out_;
  std::streamsize unpolled_ = 0;
};

}  // namespace

std::vector<ExportFormat> export_formats() {
  std::vector<ExportFormat> formats;
  std::ranges::transform(topofront::export_formats(), std::back_inserter(formats), described);
  return formats;
}

ExportFormat export_format(const std::optional<std::string>& name, const std::string& path) {
  if (name) return described(format_named("--to", *name));
  const std::string extension = lowercase(std::filesystem::path(path).extension().string());
  std::vector<std::string> known;
  for (const ExportFormat& format : export_formats()) {
    if (!extension.empty() && format.extension == extension) return format;
    known.push_back(format.name);
  }
  throw InputError(fmt::format("say which format to write: --to {}", join(known, "|")));
}

Notes export_design(const Context& context, const Design& design, std::string_view format, std::ostream& out,
                    const ExportOptions& options) {
  const topofront::ExportFormat& chosen = format_named("export format", format);
  if (options.since != 0 && chosen.name != "cables")
    throw InputError("only a list of cables can show a step; export cables, or leave out --since");
  detail::Call call(context.state());
  call.carry(design.notes());
  const Settings settings = call.settings(options.model.state().model);
  const auto write_table = [&](const Table& table, std::ostream& to) {
    Report(detail::ReportState{table}).write(to, options.table_format, options.table_options);
  };
  call.run([&] {
    const topofront::Design exported = detail::design_in(context, design.state());
    Analysis analysis(exported.shape, settings);
    const Cluster cluster = Cluster::checked(analysis, exported);
    cluster.require_earlier_size(options.since);
    options.servers.require(design.endpoints());
    require_memory(analysis.topology().table_bytes(), call.memory(), design.name());
    const ExportJob job{cluster,     cluster.network(), cluster.p(), options.servers.list(),
                        write_table, options.since};
    for (std::string& text : chosen.holds_copies ? std::vector<std::string>() : one_copy_notes(cluster))
      call.tell({Note::Level::note, Note::Topic::run, std::move(text)});
    for (const auto& [text, warns] : chosen.caveats == nullptr ? Caveats() : chosen.caveats(job))
      call.tell({warns ? Note::Level::warning : Note::Level::note, Note::Topic::run, text});
    if (chosen.name == "cables" && options.table_format == Format::text)
      call.tell(
          {Note::Level::note, Note::Topic::run, "aligned text does not read back; CSV, JSON and .xlsx do"});
    CancellableOutput buffer(call, out);
    std::ostream watched(&buffer);
    watched.exceptions(out.exceptions());
    chosen.write(job, context.state()->options.is_cancelled ? watched : out);
  });
  call.check_cancelled();
  return call.take_notes();
}

}  // namespace topofront::api
