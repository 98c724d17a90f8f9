# What every target needs when it is built for Windows.

# MinGW's printf knows C99, and Microsoft's does not.
add_compile_definitions(__USE_MINGW_ANSI_STDIO=1 _POSIX_THREAD_SAFE_FUNCTIONS _WIN32_WINNT=0x0A00
                        WIN32_LEAN_AND_MEAN NOMINMAX NOGDI)
# gcc cannot align the stack to 32 bytes here, so AVX code must not rely on it.
add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-Wa,-muse-unaligned-vector-move>")
include_directories(SYSTEM ${MOONROOM_LIBRARIES}/include)
link_directories(${MOONROOM_LIBRARIES}/lib)
# A thread gets as much stack as on Linux.
add_link_options(-static LINKER:--gc-sections,--stack,8388608)
set(CMAKE_C_STANDARD_LIBRARIES "-liconv -lws2_32 -liphlpapi ${CMAKE_C_STANDARD_LIBRARIES}")
set(CMAKE_CXX_STANDARD_LIBRARIES ${CMAKE_C_STANDARD_LIBRARIES})

set(icon_pictures)
foreach(size 16 32 48 256)
  add_custom_command(OUTPUT icon-${size}.png DEPENDS ${CMAKE_CURRENT_LIST_DIR}/../moonroom.svg
                     COMMAND rsvg-convert -w ${size} -o icon-${size}.png
                             ${CMAKE_CURRENT_LIST_DIR}/../moonroom.svg)
  list(APPEND icon_pictures icon-${size}.png)
endforeach()
add_custom_command(OUTPUT moonroom.ico DEPENDS ${icon_pictures}
                   COMMAND icotool --create -o moonroom.ico ${icon_pictures})

enable_language(RC)
configure_file(${CMAKE_CURRENT_LIST_DIR}/moonroom.rc.in moonroom.rc @ONLY)
set_source_files_properties(${PROJECT_BINARY_DIR}/moonroom.rc PROPERTIES OBJECT_DEPENDS
                            "${PROJECT_BINARY_DIR}/moonroom.ico;${CMAKE_CURRENT_LIST_DIR}/moonroom.manifest")
add_library(windows_resources OBJECT ${PROJECT_BINARY_DIR}/moonroom.rc)
link_libraries($<TARGET_OBJECTS:windows_resources>)
