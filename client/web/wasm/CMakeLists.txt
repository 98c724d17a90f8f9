# The core as WebAssembly. It reads the same module files as the native build, and takes only the
# modules that its two programs reach: so a module of the core that came to need the operating
# system would stop this build.
cmake_minimum_required(VERSION 3.25)
project(moonroom_wasm LANGUAGES C)

cmake_path(SET top NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS ON) # libsodium's source of random bytes is inline JavaScript
set(CMAKE_EXECUTABLE_SUFFIX .mjs)
set(MOONROOM_CLIENT ON)
set(CGLM_INCLUDE_DIR ${CMAKE_BINARY_DIR}/library-headers CACHE PATH "")
add_compile_options(-O2 -ffp-contract=off -fno-math-errno)
add_compile_definitions(_GNU_SOURCE)
include(libraries.cmake)

file(GLOB module_files CONFIGURE_DEPENDS ${top}/*/*/CMakeLists.txt ${top}/*/*/*/CMakeLists.txt)
list(FILTER module_files INCLUDE REGEX "^${top}/?(common|proto|server|client)/")
foreach(module_file ${module_files})
  file(READ ${module_file} text)
  if(text MATCHES "(^|\n)moonroom_module\\(([a-z0-9_]+)")
    cmake_path(GET module_file PARENT_PATH folder_of_${CMAKE_MATCH_2})
  endif()
endforeach()

function(add_module name)
  if(NOT TARGET moonroom_${name})
    add_subdirectory(${folder_of_${name}} modules/${name} EXCLUDE_FROM_ALL)
  endif()
endfunction()

# Stands in for the function of the native build.
function(moonroom_module name)
  cmake_parse_arguments(ARG "" "" "USES;PACKAGES" ${ARGN})
  if(platform IN_LIST ARG_USES)
    message(FATAL_ERROR "The module ${name} is part of the page, and so cannot use platform.")
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  list(FILTER sources EXCLUDE REGEX "/node_modules/")
  file(GLOB inner_modules */CMakeLists.txt)
  foreach(inner ${inner_modules})
    cmake_path(GET inner PARENT_PATH inner)
    list(FILTER sources EXCLUDE REGEX "^${inner}/")
  endforeach()
  add_library(moonroom_${name} STATIC ${sources})
  target_include_directories(moonroom_${name} PUBLIC ${top})
  # WebAssembly's SIMD needs iOS 16.4, so the kernels have one lane.
  target_compile_definitions(moonroom_${name} PRIVATE LANES=1)
  target_compile_options(moonroom_${name} PRIVATE -Werror=implicit-function-declaration)
  foreach(used ${ARG_USES})
    add_module(${used})
    target_link_libraries(moonroom_${name} PUBLIC moonroom_${used})
  endforeach()
  target_link_libraries(moonroom_${name} PUBLIC ${ARG_PACKAGES})
endfunction()

# Makes NAME.mjs and NAME.wasm, which export the functions of `module` that are marked EXPORTED.
function(wasm_program name module)
  add_module(${module})
  add_executable(${name} $<TARGET_OBJECTS:moonroom_${module}>)
  target_link_libraries(${name} PRIVATE moonroom_${module})
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE C)
  target_link_options(${name} PRIVATE -O2 --no-entry -sMODULARIZE -sEXPORT_ES6
                      -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=web,worker -sFILESYSTEM=0
                      -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=2MB -sDYNAMIC_EXECUTION=0
                      -sEXPORTED_FUNCTIONS=_malloc,_free ${ARGN})
endfunction()

wasm_program(verifier page_verifier)
wasm_program(play page -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sEXPORTED_RUNTIME_METHODS=GL
             --js-library=${CMAKE_CURRENT_SOURCE_DIR}/imports.js)
set_target_properties(play PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/imports.js)
