#include "api/plugins.hpp"

#define BOOST_DLL_USE_STD_FS
#include <dlfcn.h>
#include <fmt/format.h>

#include <boost/dll/shared_library.hpp>
#include <filesystem>

#include "engine/base/error_text.hpp"
#include "engine/design/guarded_family.hpp"
#include "engine/plugin/plugin.hpp"

namespace topofront {
namespace {

/// A plugin calls the engine's functions. If this code was itself loaded privately, as Python loads a module,
/// they must first be shown to the process.
void share_engine() {
  Dl_info own{};
  if (dladdr(reinterpret_cast<void*>(&share_engine), &own) != 0)
    dlopen(own.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);
}

boost::dll::shared_library open_library(const std::string& path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error))
    throw InputError("there is no such file; check the path");
  share_engine();
  // Its code must outlive its families and whatever they throw, so it is never unloaded. Binding is
  // lazy so that a plugin of another version is told by its number, not by a missing function.
  const auto mode = static_cast<boost::dll::load_mode::type>(RTLD_LAZY | RTLD_NODELETE);
  boost::dll::shared_library library(std::filesystem::absolute(path), error, mode);
  if (!error) return library;
  const char* cause = dlerror();
  throw InputError(
      fmt::format("it cannot be loaded ({}); build it as a shared library against this topofront's headers",
                  cause == nullptr ? error.message() : cause));
}

FamilyList families_in(const std::string& path) {
  const boost::dll::shared_library library = open_library(path);
  const auto require = [&](const char* symbol) {
    if (!library.has(symbol))
      throw InputError(
          fmt::format("it lacks the symbol {}; end its source with TOPOFRONT_PLUGIN(YourFamily)", symbol));
    return symbol;
  };
  if (const int version = library.get<int()>(require("topofront_plugin_version"))();
      version != kPluginVersion) {
    throw InputError(fmt::format(
        "it was built for plugin interface version {}, and this topofront has version {}; compile it again",
        version, kPluginVersion));
  }
  FamilyList families;
  library.get<void(FamilyList&)>(require("topofront_plugin_families"))(families);
  if (families.empty()) throw InputError("it has no families; name one in TOPOFRONT_PLUGIN");
  return families;
}

}  // namespace

void load_plugin(const std::string& path, Registry& registry) {
  try {
    for (auto& family : families_in(path)) registry.add(guard_family(std::move(family), path));
  } catch (const InputError& error) {
    throw InputError(fmt::format("plugin {}: {}", path, error.what()));
  } catch (...) {
    throw InputError(fmt::format("plugin {}: it threw while making its families: {}; correct it", path,
                                 current_error_text()));
  }
}

}  // namespace topofront
