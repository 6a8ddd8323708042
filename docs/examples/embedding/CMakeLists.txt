cmake_minimum_required(VERSION 3.22)
project(calculator LANGUAGES CXX)

find_package(rewrite REQUIRED COMPONENTS library)

add_executable(calculator calculator.cpp)
target_link_libraries(calculator PRIVATE rewrite::rewrite)
