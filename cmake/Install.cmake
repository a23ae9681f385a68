# What is installed. Installed headers are a promise: add to them with care.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(plugin_headers error family integer lazy parameter plugin ranges rational space topology)
list(TRANSFORM plugin_headers REPLACE "(.+)" "engine/plugin/\\1.hpp")
install(FILES ${plugin_headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/topofront)
# The same layout in the build folder, for plugins that are built here.
foreach(header IN LISTS plugin_headers)
  cmake_path(GET header FILENAME name)
  file(CONFIGURE OUTPUT include/topofront/${name} CONTENT "#include \"${PROJECT_SOURCE_DIR}/${header}\"\n")
endforeach()

# The library's headers find each other, and those above, by their installed places.
function(topofront_install_header source installed)
  file(READ ${source} text)
  cmake_path(GET installed PARENT_PATH folder)
  string(REPLACE "\"engine/plugin/" "\"topofront/" text "${text}")
  string(REPLACE "\"api/" "\"topofront/api/" text "${text}")
  file(CONFIGURE OUTPUT include/${installed} CONTENT "${text}" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  install(FILES ${PROJECT_BINARY_DIR}/include/${installed} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/${folder})
endfunction()

topofront_install_header(api/topofront.hpp topofront/topofront.hpp)
topofront_install_header(api/api.hpp topofront/api.hpp)
file(STRINGS api/api.hpp api_includes REGEX "^#include")
foreach(line IN LISTS api_includes)
  string(REGEX MATCH "api/[a-z_]+\\.hpp" header "${line}")
  topofront_install_header(${header} topofront/${header})
endforeach()
target_compile_features(topofront_library INTERFACE cxx_std_17)
target_include_directories(topofront_library INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# conda's linker looks for a library's own libraries only within its environment.
if(TARGET found::xlsxwriter AND IS_DIRECTORY ${compiler_prefix}/conda-meta)
  cmake_path(GET XLSXWRITER_LIBRARY PARENT_PATH xlsxwriter_folder)
  target_link_options(topofront_library INTERFACE LINKER:-rpath-link,${xlsxwriter_folder})
endif()

# The same library, for programs that include api.hpp.
add_library(topofront_typed INTERFACE)
target_link_libraries(topofront_typed INTERFACE topofront_library)
target_compile_features(topofront_typed INTERFACE cxx_std_20)
set_target_properties(topofront_typed PROPERTIES EXPORT_NAME api)

add_library(topofront_plugin INTERFACE)
target_compile_features(topofront_plugin INTERFACE cxx_std_20)
target_include_directories(topofront_plugin INTERFACE
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(topofront_plugin PROPERTIES EXPORT_NAME plugin)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/topofront)
install(TARGETS topofront)
install(TARGETS topofront_plugin topofront_library topofront_typed EXPORT topofront)
install(EXPORT topofront NAMESPACE topofront:: FILE topofrontConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(topofrontConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/topofrontConfigVersion.cmake DESTINATION ${package_folder})

add_custom_command(OUTPUT topofront.1 topofront.bash DEPENDS topofront
  COMMAND topofront manual man > topofront.1
  COMMAND topofront manual bash > topofront.bash)
add_custom_target(topofront_manual ALL DEPENDS topofront.1 topofront.bash)
install(FILES ${PROJECT_BINARY_DIR}/topofront.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/topofront.bash RENAME topofront
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES README.md LICENSE CHANGELOG DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR} USE_SOURCE_PERMISSIONS
  PATTERN __pycache__ EXCLUDE)
