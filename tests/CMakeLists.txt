include(Catch)

topofront_sources(test_sources tests)
list(FILTER test_sources INCLUDE REGEX "(_test|/support/[a-z_]+)\\.cpp$")
add_executable(topofront_tests ${test_sources})
topofront_configure(topofront_tests)
target_compile_options(topofront_tests PRIVATE -O0)
target_compile_definitions(topofront_tests PRIVATE
  TOPOFRONT_PROGRAM="$<TARGET_FILE:topofront>" TOPOFRONT_SOURCE="${PROJECT_SOURCE_DIR}"
  TOPOFRONT_BUILD="${PROJECT_BINARY_DIR}" TOPOFRONT_FLAGS="${CMAKE_CXX_FLAGS}"
  TOPOFRONT_GENERATOR="${CMAKE_GENERATOR}" TOPOFRONT_CATCH_VERSION=${Catch2_VERSION_MAJOR})
target_link_libraries(topofront_tests PRIVATE topofront_api found::Clp found::CoinUtils Boost::headers hwy::hwy
  nlohmann_json::nlohmann_json $<TARGET_NAME_IF_EXISTS:found::xlsxwriter>)
if(Catch2_VERSION_MAJOR EQUAL 2)
  # Its main takes long to compile, so it is built once, on its own.
  add_library(topofront_test_main OBJECT main.cpp)
  target_link_libraries(topofront_test_main PUBLIC Catch2::Catch2)
  target_compile_options(topofront_test_main PRIVATE -O0)
  target_link_libraries(topofront_tests PRIVATE topofront_test_main)
else()
  target_link_libraries(topofront_tests PRIVATE Catch2::Catch2WithMain)
endif()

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
set(seconds 900)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
  set(seconds 3600)
endif()
catch_discover_tests(topofront_tests TEST_SPEC "~[tools]"
  PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:" TIMEOUT ${seconds})
catch_discover_tests(topofront_tests TEST_SPEC "[tools]" PROPERTIES LABELS tools TIMEOUT 900)

if(NOT TOPOFRONT_PYTHON)
  return()
endif()
add_dependencies(topofront_tests topofront_python)
set(environment TOPOFRONT=$<TARGET_FILE:topofront> TOPOFRONT_BUILD=${PROJECT_BINARY_DIR}
  PYTHONPATH=${PROJECT_BINARY_DIR}/python PYTHONDONTWRITEBYTECODE=1)
file(GLOB python_tests CONFIGURE_DEPENDS python/test_*.py tools/test_*.py)
foreach(file IN LISTS python_tests)
  string(REGEX REPLACE ".*/([a-z]+)/test_([a-z_]+)\\.py" "\\1: \\2" name ${file})
  if(name MATCHES "^python")
    add_test(NAME ${name} COMMAND Python::Interpreter -m pytest -q -p no:cacheprovider ${file})
  else()
    # These drive other people's programs; each reports a skip if its tool is missing.
    add_test(NAME ${name} COMMAND Python::Interpreter ${file})
    set_tests_properties(${name} PROPERTIES LABELS tools SKIP_RETURN_CODE 77)
  endif()
  set_tests_properties(${name} PROPERTIES TIMEOUT 1200 ENVIRONMENT "${environment}")
endforeach()
