moonroom_module(support USES controller cli dialer session playback camera ctl PACKAGES cmocka)
if(MOONROOM_IMPORTER)
  target_link_libraries(moonroom_support PUBLIC moonroom_import)
endif()
if(WIN32)
  set(drive Z:) # as Wine shows the root
  target_compile_options(moonroom_support PUBLIC -include ${PROJECT_SOURCE_DIR}/tests/windows/posix_calls.h)
endif()
target_compile_definitions(moonroom_support PUBLIC SOURCE_DIR="${drive}${PROJECT_SOURCE_DIR}"
                           BIN_DIR="${drive}${CMAKE_BINARY_DIR}/bin")
if(MOONROOM_SANITIZE)
  target_compile_definitions(moonroom_support PUBLIC SANITIZED)
endif()
