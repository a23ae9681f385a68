cmake_minimum_required(VERSION 3.25)
project(example LANGUAGES CXX)

find_package(topofront REQUIRED)
add_executable(example main.cpp)
target_link_libraries(example PRIVATE topofront::api)
add_executable(short_cuts short_cuts.cpp)
target_link_libraries(short_cuts PRIVATE topofront::topofront)
