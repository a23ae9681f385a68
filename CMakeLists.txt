cmake_minimum_required(VERSION 3.25)
project(topofront VERSION 0.2.0 DESCRIPTION "A design-space optimizer for cluster networks" LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

option(TOPOFRONT_PYTHON "Build the Python module" OFF)
option(TOPOFRONT_BENCHMARKS "Build the benchmarks" OFF)
option(TOPOFRONT_FUZZ "Build the fuzzer, which needs Clang" OFF)
# Most of a file's time goes to its headers and their templates, which a batch of files reads once.
option(CMAKE_UNITY_BUILD "Compile source files in batches" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 24 CACHE STRING "Source files in a batch")

include(cmake/Dependencies.cmake)
include(cmake/Folders.cmake)

topofront_library(engine PUBLIC fmt::fmt TBB::tbb tsl::robin_map PRIVATE Boost::locale Eigen3::Eigen
  EXPAT::EXPAT hwy::hwy ICU::i18n ICU::uc nlohmann_json::nlohmann_json ${yaml_target} found::cgraph
  found::metis found::nettle found::zip found::nauty)
# These are compiled alone. Highway includes the first four once per vector width, nauty's macros have common
# names, and Eigen's intrinsics do not compile unoptimized after fmt 9's pragmas.
set_source_files_properties(engine/distances/reach_rows.cpp engine/flow/path_flow_lanes.cpp
  engine/flow/solver/sweep_lanes.cpp wiring/rotated_rows.cpp engine/graph/canonical_form.cpp engine/cuts/spectrum.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
target_include_directories(topofront_engine SYSTEM PRIVATE ${NAUTY_OWN_INCLUDE_DIR} ${SPECTRA_INCLUDE_DIR})
topofront_library(families PUBLIC topofront_engine)
topofront_library(mapping PUBLIC topofront_engine)
topofront_library(wiring PUBLIC topofront_families PRIVATE hwy::hwy)
topofront_library(search PUBLIC topofront_mapping topofront_wiring PRIVATE tomlplusplus::tomlplusplus
  nlohmann_json::nlohmann_json ${sqlite_target})
topofront_library(reports PUBLIC topofront_search PRIVATE nlohmann_json::nlohmann_json $<TARGET_NAME_IF_EXISTS:found::xlsxwriter>)
target_compile_definitions(topofront_reports PUBLIC TOPOFRONT_WRITES_WORKBOOKS=$<TARGET_EXISTS:found::xlsxwriter>)
if(NOT TARGET found::xlsxwriter)
  topofront_sources(workbook_sources reports/workbook)
  set_source_files_properties(${workbook_sources} PROPERTIES HEADER_FILE_ONLY ON)
endif()
include(cmake/Embed.cmake)
topofront_library(api PUBLIC topofront_families topofront_reports PRIVATE Boost::headers ${CMAKE_DL_LIBS})

topofront_sources(cli_sources cli)
add_executable(topofront ${cli_sources})
topofront_configure(topofront)
target_link_libraries(topofront PRIVATE topofront_api CLI11::CLI11)
# Plugins find the engine's functions in the program.
set_target_properties(topofront PROPERTIES ENABLE_EXPORTS ON)

# The installed library holds all the folders, and shows only what the installed headers declare.
add_library(topofront_library SHARED $<TARGET_OBJECTS:topofront_api>)
target_link_libraries(topofront_library PRIVATE topofront_families topofront_reports ${CMAKE_DL_LIBS})
topofront_show_symbols(topofront_library)
set_target_properties(topofront_library PROPERTIES OUTPUT_NAME topofront EXPORT_NAME topofront SOVERSION 1)

if(TOPOFRONT_PYTHON)
  add_subdirectory(python)
endif()
include(cmake/Install.cmake)
include(cmake/Package.cmake)

if(TOPOFRONT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(TOPOFRONT_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
if(TOPOFRONT_FUZZ)
  add_executable(topofront_fuzz tests/fuzz/fuzzer.cpp)
  topofront_configure(topofront_fuzz)
  target_link_libraries(topofront_fuzz PRIVATE topofront_api -fsanitize=fuzzer)
endif()
