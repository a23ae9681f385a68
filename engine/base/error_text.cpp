#include "engine/base/error_text.hpp"

#include <exception>

namespace topofront {

std::string current_error_text() {
  try {
    throw;
  } catch (const std::exception& error) {
    return error.what();
  } catch (...) {
    return "an exception that is no std::exception";
  }
}

}  // namespace topofront
