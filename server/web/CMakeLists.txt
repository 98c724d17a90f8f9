moonroom_module(web USES websocket secure PACKAGES libmicrohttpd zlib)

# The files of the page become part of the program, through the assembler.
set(MOONROOM_PAGE_DIR "" CACHE PATH "The built page, which the server embeds")
set(files "")
if(MOONROOM_PAGE_DIR)
  file(GLOB files LIST_DIRECTORIES false CONFIGURE_DEPENDS ${MOONROOM_PAGE_DIR}/*)
  list(FILTER files EXCLUDE REGEX "\\.gz$")
endif()
if(NOT files)
  message(STATUS "The server will have no page for browsers: MOONROOM_PAGE_DIR is unset or empty")
endif()
set(script ${CMAKE_CURRENT_SOURCE_DIR}/embed_page.cmake)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded_page.c)
add_custom_command(OUTPUT ${embedded} DEPENDS ${script} ${files} VERBATIM
                   COMMAND ${CMAKE_COMMAND} "-DFOLDER=${MOONROOM_PAGE_DIR}" "-DFILES=${files}"
                           "-DOUTPUT=${embedded}" -P ${script})
target_sources(moonroom_web PRIVATE ${embedded})
