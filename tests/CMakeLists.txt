# Every test_*.c and test_*.py is a test of its own. Those named test_app_* need the window client.
add_subdirectory(support)

file(GLOB c_tests CONFIGURE_DEPENDS unit/test_*.c scenario/test_*.c)
file(GLOB python_tests CONFIGURE_DEPENDS e2e/test_*.py)
if(NOT MOONROOM_CLIENT)
  list(FILTER c_tests EXCLUDE REGEX "/test_app_")
  list(FILTER python_tests EXCLUDE REGEX "/test_app_")
endif()
if(WIN32) # these need EGL, /proc, links or limits on files
  list(FILTER c_tests EXCLUDE REGEX "/test_(app_(drawing|evening|search|watching)|recording_disk)")
endif()
if(NOT MOONROOM_IMPORTER)
  list(FILTER c_tests EXCLUDE REGEX "/test_session_upload")
endif()

# A program that tests or benchmarks run, outside bin/.
function(moonroom_test_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE moonroom_support)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests)
endfunction()

foreach(source ${c_tests})
  cmake_path(GET source STEM name)
  moonroom_test_program(${name} ${source})
  if(name MATCHES "^test_app_")
    target_link_libraries(${name} PRIVATE moonroom_app)
  endif()
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS c TIMEOUT 600 SKIP_RETURN_CODE 77)
endforeach()

target_link_options(test_transport PRIVATE LINKER:--wrap=enet_linked_version,--wrap=enet_socket_set_option)
target_link_options(test_screens_watching PRIVATE LINKER:--wrap=session_set_viewpoint)
target_link_options(test_cheating_room PRIVATE
                    LINKER:--wrap=broadcast_to_table,--wrap=broadcast_to_all,--wrap=world_step)

# Debian's own Python is the one that sees Debian's Python packages.
find_program(PYTHON python3 HINTS /usr/bin REQUIRED)
if(WIN32)
  add_test(NAME windows_package COMMAND ${PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/windows/test_package.py)
  set_tests_properties(windows_package PROPERTIES TIMEOUT 3000 RUN_SERIAL ON
                       ENVIRONMENT PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/e2e)
  return()
endif()

file(GLOB tools CONFIGURE_DEPENDS e2e/*.c)
foreach(source ${tools})
  cmake_path(GET source STEM name)
  moonroom_test_program(${name} ${source})
endforeach()

foreach(source ${python_tests})
  cmake_path(GET source STEM name)
  add_test(NAME e2e_${name} COMMAND ${PYTHON} -B ${source})
  set_tests_properties(e2e_${name} PROPERTIES LABELS e2e TIMEOUT 600
                       ENVIRONMENT MOONROOM_BUILD=${CMAKE_BINARY_DIR})
endforeach()

add_subdirectory(compat)

# These reach every thread that the server and moonroom-ctl start.
set(threaded test_ops test_recording_disk test_transfer)
set_property(TEST ${threaded} e2e_test_host e2e_test_upload APPEND PROPERTY LABELS threads)
add_custom_target(threaded_tests DEPENDS
                  ${threaded} relay moonroom-server moonroom-import moonroom-ctl)

if(MOONROOM_FUZZ)
  file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/fuzz_*.c)
  foreach(source ${fuzzers})
    cmake_path(GET source STEM name)
    moonroom_test_program(${name} ${source})
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    list(APPEND fuzz_targets ${name})
  endforeach()
  add_custom_target(fuzzers DEPENDS ${fuzz_targets})
endif()

if(MOONROOM_BENCH)
  enable_language(CXX)
  file(GLOB benchmarks CONFIGURE_DEPENDS bench/bench_*.c bench/bench_*.cpp)
  foreach(source ${benchmarks})
    cmake_path(GET source STEM name)
    moonroom_test_program(${name} ${source})
    if(source MATCHES "\\.cpp$")
      moonroom_use(${name} bullet)
    endif()
    list(APPEND bench_targets ${name})
  endforeach()
  add_custom_target(benchmarks DEPENDS ${bench_targets} relay)
endif()
