# From the SDK's folder: cmake -S example -B build && cmake --build build
cmake_minimum_required(VERSION 3.16)
project(LandforgeExample C CXX)

find_package(Landforge REQUIRED HINTS "${CMAKE_CURRENT_LIST_DIR}/..")

add_executable(bake bake.c)
target_link_libraries(bake PRIVATE Landforge::static)

add_executable(bake-cpp bake.cpp)
target_compile_features(bake-cpp PRIVATE cxx_std_17)
target_link_libraries(bake-cpp PRIVATE Landforge::shared)
if(WIN32)
  add_custom_command(TARGET bake-cpp POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:Landforge::shared> $<TARGET_FILE_DIR:bake-cpp>)
endif()
