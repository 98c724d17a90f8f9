moonroom_module(support USES cli dialer session playback camera ctl PACKAGES cmocka)
if(MOONROOM_IMPORTER)
  target_link_libraries(moonroom_support PUBLIC moonroom_import)
endif()
target_compile_definitions(moonroom_support PUBLIC
                           SOURCE_DIR="${PROJECT_SOURCE_DIR}" BIN_DIR="${CMAKE_BINARY_DIR}/bin")
if(MOONROOM_SANITIZE)
  target_compile_definitions(moonroom_support PUBLIC SANITIZED)
endif()
