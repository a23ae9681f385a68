cmake_minimum_required(VERSION 3.25)
project(circulant LANGUAGES CXX)

find_package(topofront REQUIRED)
add_library(circulant MODULE circulant.cpp)
target_link_libraries(circulant PRIVATE topofront::plugin)
set_target_properties(circulant PROPERTIES PREFIX "")
