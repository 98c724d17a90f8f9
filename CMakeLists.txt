cmake_minimum_required(VERSION 3.25)

file(STRINGS common/base/version.h version_line REGEX "MOONROOM_VERSION")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(moonroom VERSION ${version} LANGUAGES C
        DESCRIPTION "A deterministic 3D room server with Bo Bing dice")

option(MOONROOM_CLIENT "Build the window client, which needs SDL and OpenGL" ON)
option(MOONROOM_IMPORTER "Build moonroom-import" ON)
option(MOONROOM_TESTS "Build the tests" ON)
option(MOONROOM_BENCH "Build the benchmarks, which need Bullet" OFF)
option(MOONROOM_FUZZ "Build the libFuzzer targets, which need clang" OFF)
option(MOONROOM_WERROR "Treat warnings as errors" OFF)
set(MOONROOM_SANITIZE "" CACHE STRING "A list for -fsanitize=")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
set(CMAKE_C_FLAGS_RELEASE "-O2")

# Determinism rests on -ffp-contract=off. Without errno, sqrtf is one instruction.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow -Wvla -Wformat=2
                    -Wno-missing-field-initializers -Wno-format-nonliteral
                    $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>
                    $<$<BOOL:${MOONROOM_WERROR}>:-Werror>)
# Assertions stay on in every build, whatever its type.
add_compile_options(-UNDEBUG)
add_compile_definitions(_GNU_SOURCE _FILE_OFFSET_BITS=64)
add_link_options(LINKER:--as-needed)
if(MOONROOM_SANITIZE)
  add_compile_options(-fsanitize=${MOONROOM_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${MOONROOM_SANITIZE})
endif()
if(MOONROOM_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

if(WIN32)
  include(server/ops/package/windows/windows.cmake)
endif()

find_package(PkgConfig QUIET REQUIRED)
find_package(Threads REQUIRED)

# Links `target` to system libraries by their pkg-config names.
function(moonroom_use target)
  foreach(package ${ARGN})
    if(NOT TARGET PkgConfig::${package})
      pkg_check_modules(${package} QUIET IMPORTED_TARGET GLOBAL ${package})
      if(NOT TARGET PkgConfig::${package})
        message(FATAL_ERROR "The library ${package} is missing. On Debian, ./dev build installs it.")
      endif()
    endif()
    target_link_libraries(${target} PUBLIC PkgConfig::${package})
  endforeach()
endfunction()

# Makes the current folder, less its main.c, the library moonroom_<name>. Its headers are visible,
# by their path from the top, only to targets that name it under USES: so a dependency that points
# the wrong way fails to compile. Sources whose paths start with an EXCLUDE are left out.
function(moonroom_module name)
  cmake_parse_arguments(ARG "" "" "USES;PACKAGES;EXCLUDE" ${ARGN})
  set(target moonroom_${name})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c *.cpp)
  list(FILTER sources EXCLUDE REGEX "^main\\.c$|node_modules/|^package/")
  foreach(prefix ${ARG_EXCLUDE})
    list(FILTER sources EXCLUDE REGEX "^${prefix}")
  endforeach()
  file(GLOB inner_modules RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
  foreach(inner ${inner_modules})
    cmake_path(GET inner PARENT_PATH inner)
    list(FILTER sources EXCLUDE REGEX "^${inner}/")
  endforeach()
  set(kernels ${sources})
  list(FILTER kernels INCLUDE REGEX "_lanes\\.c$")
  list(FILTER sources EXCLUDE REGEX "_lanes\\.c$")
  add_library(${target} STATIC ${sources})

  set(widths 1 4)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND widths 8)
  endif()
  if(kernels)
    foreach(width ${widths})
      add_library(${target}_x${width} OBJECT ${kernels})
      target_compile_definitions(${target}_x${width} PRIVATE LANES=${width})
      target_compile_options(${target}_x${width} PRIVATE "$<$<EQUAL:${width},8>:-mavx2;-mbmi;-mbmi2>")
      target_include_directories(${target}_x${width} PRIVATE
                                 $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
      target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_x${width}>)
    endforeach()
  endif()

  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  set(headers ${CMAKE_BINARY_DIR}/include/${name})
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY ${headers}/${parent})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${headers}/${folder} SYMBOLIC)
  target_include_directories(${target} PUBLIC ${headers})

  list(JOIN ARG_USES " " used)
  set_property(GLOBAL APPEND_STRING PROPERTY MOONROOM_MODULES "${name} ${folder} ${used}\n")
  list(TRANSFORM ARG_USES PREPEND moonroom_)
  target_link_libraries(${target} PUBLIC ${ARG_USES})
  moonroom_use(${target} ${ARG_PACKAGES})
endfunction()

# Makes the current folder's main.c a program, installed with `component`.
function(moonroom_program program module component)
  add_executable(${program} main.c)
  target_link_libraries(${program} PRIVATE moonroom_${module})
  install(TARGETS ${program} COMPONENT ${component})
  if(NOT CMAKE_CROSSCOMPILING)
    set(page ${CMAKE_BINARY_DIR}/${program}.1.gz)
    set(writer ${PROJECT_SOURCE_DIR}/server/ops/package/manual_page.sh)
    add_custom_command(OUTPUT ${page} DEPENDS ${program} ${writer}
                       COMMAND sh ${writer} $<TARGET_FILE:${program}> ${page})
    add_custom_target(${program}-manual ALL DEPENDS ${page})
    install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT ${component})
  endif()
endfunction()

include(GNUInstallDirs)
file(GLOB modules CONFIGURE_DEPENDS common/*/CMakeLists.txt proto/*/CMakeLists.txt
     proto/*/*/CMakeLists.txt server/*/CMakeLists.txt client/*/CMakeLists.txt
     client/storage/disk/CMakeLists.txt client/web/entry/CMakeLists.txt)
foreach(module ${modules})
  cmake_path(GET module PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
# For the test of the structure: a line a module, with its name, its folder and what it uses.
get_property(module_list GLOBAL PROPERTY MOONROOM_MODULES)
file(WRITE ${CMAKE_BINARY_DIR}/modules.txt ${module_list})
include(server/ops/package/package.cmake)
if(MOONROOM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
