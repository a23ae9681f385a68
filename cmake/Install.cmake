# The program, and the headers that a plugin needs. Installed headers are a promise: add to them with care.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(plugin_headers error family integer lazy parameter plugin rational space topology)
list(TRANSFORM plugin_headers REPLACE "(.+)" "engine/\\1.hpp")
install(FILES ${plugin_headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/topofront)
# The same layout in the build folder, for plugins that are built here.
foreach(header IN LISTS plugin_headers)
  cmake_path(GET header FILENAME name)
  file(CONFIGURE OUTPUT include/topofront/${name} CONTENT "#include \"${PROJECT_SOURCE_DIR}/${header}\"\n")
endforeach()

add_library(topofront_plugin INTERFACE)
target_compile_features(topofront_plugin INTERFACE cxx_std_20)
target_include_directories(topofront_plugin INTERFACE
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(topofront_plugin PROPERTIES EXPORT_NAME plugin)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/topofront)
install(TARGETS topofront)
install(TARGETS topofront_plugin EXPORT topofront)
install(EXPORT topofront NAMESPACE topofront:: FILE topofrontConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(topofrontConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/topofrontConfigVersion.cmake DESTINATION ${package_folder})
