// What the build puts into the program: its version, and the files of reports/page.
#pragma once

#include <string_view>

namespace topofront {

std::string_view program_version();
/// page.html, with marks where the style, the script and the data go.
std::string_view page_html();
std::string_view page_css();
std::string_view page_script();

}  // namespace topofront
