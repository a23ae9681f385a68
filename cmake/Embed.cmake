# Puts the HTML page's source files and the example catalogue into the program. A change to one of them
# configures again.
function(topofront_read variable folder)
  set(text "")
  foreach(name IN LISTS ARGN)
    set(path ${PROJECT_SOURCE_DIR}/${folder}/${name})
    file(READ ${path} content)
    string(APPEND text "${content}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  endforeach()
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

topofront_read(page_html reports/page page.html)
topofront_read(page_css reports/page page.css)
topofront_read(page_script reports/page format.js chart.js model.js filter.js words.js plot.js table.js comparison.js
  controls.js)
configure_file(reports/embedded.cpp.in embedded.cpp @ONLY)
target_sources(topofront_reports PRIVATE ${PROJECT_BINARY_DIR}/embedded.cpp)

topofront_read(example_parts examples ai_parts.csv)
configure_file(engine/hardware/example_parts.cpp.in example_parts.cpp @ONLY)
target_sources(topofront_engine PRIVATE ${PROJECT_BINARY_DIR}/example_parts.cpp)
