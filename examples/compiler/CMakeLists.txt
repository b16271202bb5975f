cmake_minimum_required(VERSION 3.25)
project(TinyCompiler LANGUAGES CXX)

find_package(Ulpine 0.1 REQUIRED)
add_executable(tiny-compiler tiny-compiler.cpp)
target_link_libraries(tiny-compiler PRIVATE Ulpine::Passes)
