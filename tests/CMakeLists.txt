find_package(Catch2 2.13 REQUIRED)
include(Catch)

# Catch2's main takes long to compile, so it is built once, on its own.
add_library(topofront_test_main OBJECT main.cpp)
target_link_libraries(topofront_test_main PRIVATE Catch2::Catch2)
target_compile_options(topofront_test_main PRIVATE -O0)

topofront_sources(test_sources tests)
list(FILTER test_sources INCLUDE REGEX "(_test|/support/[a-z_]+)\\.cpp$")
add_executable(topofront_tests ${test_sources})
topofront_configure(topofront_tests)
target_precompile_headers(topofront_tests PRIVATE <catch2/catch.hpp>)
target_compile_options(topofront_tests PRIVATE -O0)
target_compile_definitions(topofront_tests PRIVATE
  TOPOFRONT_PROGRAM="$<TARGET_FILE:topofront>" TOPOFRONT_SOURCE="${PROJECT_SOURCE_DIR}"
  TOPOFRONT_BUILD="${PROJECT_BINARY_DIR}" TOPOFRONT_FLAGS="${CMAKE_CXX_FLAGS}"
  TOPOFRONT_GENERATOR="${CMAKE_GENERATOR}")
target_link_libraries(topofront_tests PRIVATE topofront_test_main topofront_api topofront_clp
  Catch2::Catch2 Boost::headers hwy::hwy nlohmann_json::nlohmann_json)

add_library(faulty MODULE plugins/faulty.cpp)
add_library(symbolless MODULE plugins/faulty.cpp)
target_compile_definitions(symbolless PRIVATE TOPOFRONT_TEST_NO_SYMBOLS)
# A test builds the example against the installed headers; this target is for the lint step.
add_library(circulant MODULE EXCLUDE_FROM_ALL ../examples/plugin/circulant.cpp)
add_executable(library_example EXCLUDE_FROM_ALL ../examples/library/main.cpp)
add_executable(short_cuts_example EXCLUDE_FROM_ALL ../examples/library/short_cuts.cpp)
target_link_libraries(library_example PRIVATE topofront_library)
target_link_libraries(short_cuts_example PRIVATE topofront_library)
foreach(plugin faulty symbolless circulant library_example short_cuts_example)
  target_link_libraries(${plugin} PRIVATE topofront_plugin)
endforeach()

# The second has the name of a family that came later.
foreach(name prism kautz)
  add_library(released_${name} MODULE released/plugin.cpp)
  target_include_directories(released_${name} PRIVATE released/include)
  target_compile_definitions(released_${name} PRIVATE FAMILY_NAME="${name}")
endforeach()

add_dependencies(topofront_tests topofront topofront_library topofront_manual faulty symbolless released_prism
  released_kautz)
# These drive other people's programs, through Debian's Python; each reports a skip if its tool is missing.
foreach(name page page_layout workbook sheets simulators)
  add_test(NAME "tools: ${name}" COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/tools/test_${name}.py)
  set_tests_properties("tools: ${name}" PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900
    ENVIRONMENT TOPOFRONT=$<TARGET_FILE:topofront>)
endforeach()
catch_discover_tests(topofront_tests PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:" TIMEOUT 900)
