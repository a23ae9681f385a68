# What is installed and packaged. Installed headers are a promise: add to them with care.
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

file(READ api/topofront.hpp library_header)
string(REPLACE "engine/plugin/error.hpp" "error.hpp" library_header "${library_header}")
file(CONFIGURE OUTPUT include/topofront/topofront.hpp CONTENT "${library_header}" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS api/topofront.hpp)
install(FILES ${PROJECT_BINARY_DIR}/include/topofront/topofront.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/topofront)
target_compile_features(topofront_library INTERFACE cxx_std_17)
target_include_directories(topofront_library INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

add_library(topofront_plugin INTERFACE)
target_compile_features(topofront_plugin INTERFACE cxx_std_20)
target_include_directories(topofront_plugin INTERFACE
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(topofront_plugin PROPERTIES EXPORT_NAME plugin)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/topofront)
install(TARGETS topofront)
install(TARGETS topofront_plugin topofront_library EXPORT topofront)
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
install(FILES README.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR} USE_SOURCE_PERMISSIONS)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The topofront authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
