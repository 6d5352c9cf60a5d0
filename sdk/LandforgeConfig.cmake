# find_package(Landforge) gives the targets Landforge::static and Landforge::shared.
if(TARGET Landforge::static)
  return()
endif()

get_filename_component(_landforge "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
add_library(Landforge::static STATIC IMPORTED)
add_library(Landforge::shared SHARED IMPORTED)

if(WIN32)
  set(_landforge_static lib/landforge.lib)
  set(_landforge_shared bin/landforge.dll)
  set(_landforge_system kernel32 ntdll userenv ws2_32 dbghelp)
  set_property(TARGET Landforge::shared PROPERTY IMPORTED_IMPLIB "${_landforge}/lib/landforge.dll.lib")
elseif(APPLE)
  set(_landforge_static lib/liblandforge.a)
  set(_landforge_shared lib/liblandforge.dylib)
  set(_landforge_system m)
else()
  set(_landforge_static lib/liblandforge.a)
  set(_landforge_shared lib/liblandforge.so)
  set(_landforge_system gcc_s util rt pthread m dl)
endif()

set_target_properties(Landforge::static Landforge::shared PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${_landforge}/include")
set_target_properties(Landforge::static PROPERTIES
  IMPORTED_LOCATION "${_landforge}/${_landforge_static}"
  INTERFACE_LINK_LIBRARIES "${_landforge_system}")
set_target_properties(Landforge::shared PROPERTIES IMPORTED_LOCATION "${_landforge}/${_landforge_shared}")
