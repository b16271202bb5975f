cmake_minimum_required(VERSION 3.25)
project(Softcap LANGUAGES CXX)

find_package(Ulpine 0.1 REQUIRED)
add_executable(softcap softcap.cpp)
target_link_libraries(softcap PRIVATE Ulpine::Kernels)
