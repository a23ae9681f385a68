# The module is put together in python/topofront of the build folder, which can be imported from.
set(package ${CMAKE_CURRENT_BINARY_DIR}/topofront)
set(TOPOFRONT_PYTHON_DIR lib/python3/dist-packages CACHE STRING "Where the component `python` is installed")

topofront_sources(core_sources python)
Python_add_library(topofront_python MODULE WITH_SOABI ${core_sources})
topofront_configure(topofront_python)
target_link_libraries(topofront_python PRIVATE topofront_api pybind11::headers)
# The bindings are large and cold.
target_compile_options(topofront_python PRIVATE $<$<CONFIG:Release>:-O1>)
topofront_show_symbols(topofront_python)
set_target_properties(topofront_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package}
  CXX_VISIBILITY_PRESET hidden)

file(GLOB python_files CONFIGURE_DEPENDS topofront/*.py topofront/*.pyi topofront/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(file IN LISTS python_files)
  cmake_path(GET file FILENAME name)
  file(CREATE_LINK ${file} ${package}/${name} SYMBOLIC)
endforeach()

set(destination DESTINATION ${TOPOFRONT_PYTHON_DIR}/topofront COMPONENT python EXCLUDE_FROM_ALL)
install(TARGETS topofront_python ${destination})
install(FILES ${python_files} ${destination})
