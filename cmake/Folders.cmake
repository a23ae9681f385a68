# Each source folder is one target, built with the same warnings.

function(topofront_sources variable folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

function(topofront_configure target)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  # Counts are signed and index containers everywhere, hence no sign-conversion. Results must not
  # depend on whether the processor fuses multiplication with addition, hence fp-contract.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
    -Wno-sign-conversion -Wno-missing-field-initializers -ffp-contract=off -fno-semantic-interposition)
  # GCC raises these inside correct code from the standard library and Boost.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_compile_options(${target} PRIVATE -Wno-stringop-overflow -Wno-stringop-overread -Wno-stringop-truncation
      -Wno-restrict -Wno-array-bounds -Wno-maybe-uninitialized)
  endif()
  # Beside batches they cost as much as they save.
  if(NOT CMAKE_UNITY_BUILD)
    target_precompile_headers(${target} PRIVATE <algorithm> <filesystem> <functional> <map> <memory>
      <mutex> <optional> <set> <span> <string> <variant> <vector> <fmt/format.h>)
  endif()
endfunction()

# The remaining arguments go to target_link_libraries.
function(topofront_library folder)
  topofront_sources(sources ${folder})
  add_library(topofront_${folder} STATIC ${sources})
  topofront_configure(topofront_${folder})
  target_link_libraries(topofront_${folder} ${ARGN})
endfunction()

# A shared library shows only what library.map lists.
function(topofront_show_symbols target)
  target_link_options(${target} PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/library.map)
  set_property(TARGET ${target} PROPERTY LINK_DEPENDS ${PROJECT_SOURCE_DIR}/cmake/library.map)
endfunction()
