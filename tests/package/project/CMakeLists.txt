cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(REWRITE_URL)
  include(FetchContent)
  FetchContent_Declare(rewrite GIT_REPOSITORY ${REWRITE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(rewrite)
else()
  find_package(rewrite 0.1 REQUIRED COMPONENTS library)
endif()

rewrite_add_library(prices SOURCES prices.ks RULES discount.rules NAMESPACE shop)
rewrite_add_library(areas SOURCES areas.ks NAMESPACE geometry)

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE prices areas rewrite::rewrite)
