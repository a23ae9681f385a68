// Wraps a plugin's family, so that whatever it throws becomes an error that says where it came from.
#pragma once

#include <memory>
#include <string>

#include "engine/plugin/family.hpp"

namespace topofront {

std::shared_ptr<const Family> guard_family(std::shared_ptr<const Family> family, const std::string& plugin);

}  // namespace topofront
