#include "python/core/job.hpp"

#include <filesystem>
#include <sstream>
#include <utility>

#include "engine/base/memory.hpp"
#include "engine/io/output_file.hpp"

namespace topofront::python {

Job::Job(const Job& parent, const Options& options)
    : seed_(options.count("--seed", 0, kUnbounded - 1).value_or(parent.seed_)),
      context_(parent.context_, context_options(options)) {
  const std::lock_guard lock(parent.mail_->mutex);
  mail_->inputs = parent.mail_->inputs;
  note_inputs(options.all("--cache"));
}

api::ContextOptions Job::context_options(const Options& options) const {
  const std::optional<std::string> memory = options.text("--memory");
  return {.plugins = options.all("--plugin"),
          .threads = options.count("--threads", 1, api::kMaxThreads),
          .memory = memory ? std::optional(parse_bytes(*memory)) : std::nullopt,
          .seed = seed_,
          .cache = options.text("--cache"),
          .on_progress =
              [mail = mail_](std::string_view task, std::string_view stage, double share) {
                const std::lock_guard lock(mail->mutex);
                mail->progress.emplace(task, stage, share);
              },
          .on_note =
              [mail = mail_](const api::Note& note) {
                const std::lock_guard lock(mail->mutex);
                mail->notes.push_back(note);
              },
          .is_cancelled = [mail = mail_] { return mail->is_cancelled.load(); }};
}

std::pair<api::Notes, std::optional<Job::Progress>> Job::collect() {
  const std::lock_guard lock(mail_->mutex);
  return {std::exchange(mail_->notes, {}), std::exchange(mail_->progress, {})};
}

api::Model Job::model(const Options& options) const {
  const std::optional<std::string> file = options.text("--plan");
  api::Model made = file ? api::Model::of_plan(context_, *file, options.settings())
                         : api::Model(context_, options.plan() ? options.plan()->model() : api::Model(),
                                      options.settings());
  note_inputs(made.files());
  return made;
}

api::Design Job::design(const Options& options, const DesignArgument& given) const {
  const std::optional<Count> p = options.count("--p", 1);
  const auto* name = std::get_if<std::string>(&given);
  const api::Design made =
      name != nullptr ? api::Design(context_, *name, p) : *std::get<const api::Design*>(given);
  if (const auto file = made.source()) note_inputs({*file});
  return p && name == nullptr ? made.with_p(*p) : made;
}

std::vector<api::Design> Job::designs(const Options& options,
                                      const std::vector<DesignArgument>& given) const {
  std::vector<api::Design> made;
  made.reserve(given.size());
  for (const DesignArgument& one : given) made.push_back(design(options, one));
  return made;
}

api::ServerNames Job::servers(const Options& options, const api::Design& design,
                              const api::Model& model) const {
  if (options.has("names")) return {design, options.all("names")};
  note_inputs(options.all("--hosts"));
  const std::optional<std::string> hosts = options.text("--hosts");
  return hosts ? api::ServerNames::read(design, *hosts, model) : api::ServerNames::of(design);
}

void Job::note_inputs(const std::vector<std::string>& paths) const {
  const std::lock_guard lock(mail_->mutex);
  std::error_code unknown;
  for (const std::string& path : paths) mail_->inputs.insert(std::filesystem::absolute(path, unknown));
}

void Job::check_output(const std::string& path) const {
  if (path == "-") throw InputError("there is no standard output here; leave out the path to get the text");
  TakenFiles files;
  const std::lock_guard lock(mail_->mutex);
  for (const std::string& input : mail_->inputs) files.take(input);
  files.take_for_output(path);
}

std::string Job::write(const Options& options, const std::function<void(std::ostream&)>& write) const {
  const std::optional<std::string> path = options.text("--output");
  if (!path) {
    std::ostringstream text;
    text.exceptions(std::ios::badbit);
    write(text);
    return std::move(text).str();
  }
  check_output(*path);
  OutputFile file(*path);
  write(file.stream());
  file.finish();
  file.commit();
  return "";
}

}  // namespace topofront::python
