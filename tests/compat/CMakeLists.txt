# Today's programs beside those of the last release. Unoptimised, the release builds in a third of
# the time, and gives the same bits.
set(MOONROOM_RELEASED ${CMAKE_BINARY_DIR}/released CACHE PATH
    "Where the last release is built; several build folders can share one")
add_test(NAME compat_build_released
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/build_released.sh ${MOONROOM_RELEASED} all
                 -DCMAKE_BUILD_TYPE=None -DMOONROOM_TESTS=OFF -DMOONROOM_CLIENT=${MOONROOM_CLIENT})
set_tests_properties(compat_build_released PROPERTIES FIXTURES_SETUP released COST 1000 TIMEOUT 1200)

file(GLOB compat_tests CONFIGURE_DEPENDS test_*.py)
if(NOT MOONROOM_CLIENT)
  list(FILTER compat_tests EXCLUDE REGEX "/test_app_")
endif()
foreach(source ${compat_tests})
  cmake_path(GET source STEM name)
  add_test(NAME compat_${name} COMMAND ${PYTHON} -B ${source})
  set_tests_properties(compat_${name} PROPERTIES FIXTURES_REQUIRED released TIMEOUT 600 ENVIRONMENT
                       "MOONROOM_BUILD=${CMAKE_BINARY_DIR};MOONROOM_RELEASED=${MOONROOM_RELEASED};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/e2e")
endforeach()
get_property(all DIRECTORY PROPERTY TESTS)
set_tests_properties(${all} PROPERTIES LABELS compat SKIP_RETURN_CODE 77)
