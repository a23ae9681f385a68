find_package(benchmark REQUIRED)
find_path(IGRAPH_INCLUDE_DIR igraph.h PATH_SUFFIXES igraph REQUIRED)
find_library(IGRAPH_LIBRARY igraph REQUIRED)

topofront_sources(bench_sources benchmarks)
add_executable(topofront_bench ${bench_sources})
topofront_configure(topofront_bench)
target_include_directories(topofront_bench SYSTEM PRIVATE ${IGRAPH_INCLUDE_DIR})
target_compile_definitions(topofront_bench PRIVATE
  TOPOFRONT_PROGRAM="$<TARGET_FILE:topofront>" TOPOFRONT_SOURCE="${PROJECT_SOURCE_DIR}")
target_link_libraries(topofront_bench PRIVATE topofront_api found::Clp found::CoinUtils
  benchmark::benchmark_main ${IGRAPH_LIBRARY})
add_dependencies(topofront_bench topofront)
