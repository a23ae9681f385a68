# Run by CPack. A package from a checkout has its commit's time in its version, so that apt takes it as newer.
execute_process(COMMAND ${CMAKE_COMMAND} -E env TZ=UTC
  git --git-dir ${CMAKE_CURRENT_LIST_DIR}/../.git log -1 --format=+%cd --date=format-local:%Y%m%d.%H%M%S
  OUTPUT_VARIABLE stamp OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
set(CPACK_DEBIAN_PACKAGE_VERSION ${CPACK_PACKAGE_VERSION}${stamp})
