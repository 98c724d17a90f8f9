if(NOT MOONROOM_IMPORTER)
  return()
endif()
enable_language(CXX)

moonroom_module(import USES level character bake
                PACKAGES assimp libpng libturbojpeg libwebp libzip stb)
# The second has no pkg-config file, and the first has a broken one in Debian 13.
target_link_libraries(moonroom_import PUBLIC draco meshoptimizer)
# Tests link this with the C compiler, which brings neither C++ runtime.
if(WIN32)
  target_link_libraries(moonroom_import PUBLIC stdc++) # the whole list names a DLL
else()
  target_link_libraries(moonroom_import PUBLIC ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
endif()
target_compile_options(moonroom_import PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-sanitize=vptr>)
moonroom_program(moonroom-import import server)
