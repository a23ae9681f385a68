# Finds the libraries, and names all that are missing in one message.

# A conda environment's compiler has its own C library, so nothing may come from the system.
cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH compiler_prefix)
cmake_path(GET compiler_prefix PARENT_PATH compiler_prefix)
if(IS_DIRECTORY ${compiler_prefix}/conda-meta)
  list(APPEND CMAKE_PREFIX_PATH ${compiler_prefix})
  list(APPEND CMAKE_IGNORE_PREFIX_PATH / /usr /usr/local)
  list(APPEND CMAKE_INSTALL_RPATH ${compiler_prefix}/lib)
endif()
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

set(missing "")
macro(topofront_package name)
  find_package(${name} ${ARGN} QUIET)
  if(NOT ${name}_FOUND)
    list(APPEND missing ${name})
  endif()
endmacro()

# For a library without a CMake package. This gives the target found::NAME.
function(topofront_find name header)
  string(TOUPPER ${name} prefix)
  find_path(${prefix}_INCLUDE_DIR ${header} ${ARGN})
  find_library(${prefix}_LIBRARY ${name} ${ARGN})
  if(NOT ${prefix}_INCLUDE_DIR OR NOT ${prefix}_LIBRARY)
    set(missing ${missing} ${name} PARENT_SCOPE)
    return()
  endif()
  add_library(found::${name} UNKNOWN IMPORTED)
  set_target_properties(found::${name} PROPERTIES IMPORTED_LOCATION ${${prefix}_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${${prefix}_INCLUDE_DIR})
endfunction()

topofront_find(xlsxwriter xlsxwriter.h HINTS ${XLSXWRITER_ROOT} ENV XLSXWRITER_ROOT PATH_SUFFIXES include lib lib64)
list(REMOVE_ITEM missing xlsxwriter)
if(NOT TARGET found::xlsxwriter)
  message(WARNING "libxlsxwriter was not found, so this build will read workbooks but write none. "
    "If you have it, set XLSXWRITER_ROOT to the folder that holds its include/ and lib/.")
endif()

topofront_package(Boost 1.74 CONFIG COMPONENTS locale)
topofront_package(ICU COMPONENTS i18n uc)
foreach(name CLI11 Eigen3 EXPAT fmt hwy nlohmann_json SQLite3 TBB tomlplusplus tsl-robin-map yaml-cpp)
  topofront_package(${name})
endforeach()
topofront_find(cgraph cgraph.h PATH_SUFFIXES graphviz)
topofront_find(metis metis.h)
topofront_find(nettle nettle/sha2.h)
topofront_find(zip zip.h)
topofront_find(nauty nausparse.h PATH_SUFFIXES nauty)
# Debian keeps this one apart, as it depends on the processor.
find_path(NAUTY_OWN_INCLUDE_DIR nauty.h PATH_SUFFIXES nauty)
# Newer versions rename these two targets.
set(yaml_target $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
set(sqlite_target $<IF:$<TARGET_EXISTS:SQLite3::SQLite3>,SQLite3::SQLite3,SQLite::SQLite3>)

# The tests are built wherever their packages are installed, unless the option says otherwise.
find_package(Catch2 QUIET)
find_path(CLP_INCLUDE_DIR ClpSimplex.hpp PATH_SUFFIXES coin coin-or)
if(Catch2_FOUND AND CLP_INCLUDE_DIR)
  set(has_test_packages ON)
endif()
option(TOPOFRONT_TESTS "Build the tests" ${has_test_packages})

set(groups build)
if(TOPOFRONT_TESTS)
  list(APPEND groups test)
  topofront_package(Catch2)
endif()
# The tests and the benchmarks hold the flow solver against linear programs.
if(TOPOFRONT_TESTS OR TOPOFRONT_BENCHMARKS)
  topofront_find(Clp ClpSimplex.hpp PATH_SUFFIXES coin coin-or)
  topofront_find(CoinUtils CoinPackedMatrix.hpp PATH_SUFFIXES coin coin-or)
endif()
if(TOPOFRONT_PYTHON)
  list(APPEND groups python)
  topofront_package(Python 3.10 COMPONENTS Interpreter Development.Module)
  topofront_package(pybind11 2.10 CONFIG)
endif()
if(missing)
  list(JOIN missing ", " missing)
  list(JOIN groups " " groups)
  message(FATAL_ERROR "These were not found: ${missing}. In a checkout, `scripts/install-packages ${groups}` "
    "installs them, with or without root. See docs/install.md.")
endif()

find_path(SPECTRA_INCLUDE_DIR Spectra/SymEigsSolver.h HINTS ENV SPECTRA_INCLUDE_DIR)
if(NOT EXISTS ${SPECTRA_INCLUDE_DIR}/Spectra/SymEigsSolver.h)
  unset(SPECTRA_INCLUDE_DIR CACHE)
  message(FATAL_ERROR "Spectra was not found. It is only headers: unpack version 1.0 or later from "
    "https://spectralib.org, and set SPECTRA_INCLUDE_DIR to the folder that holds Spectra/SymEigsSolver.h, "
    "in the environment or as a CMake variable.")
endif()
