if(NOT MOONROOM_IMPORTER)
  return()
endif()
enable_language(CXX)
find_package(meshoptimizer REQUIRED)

moonroom_module(import USES level character bake
                PACKAGES draco assimp libpng libturbojpeg libwebp libzip)
target_link_libraries(moonroom_import PUBLIC meshoptimizer::meshoptimizer)
# Tests link this with the C compiler, which brings neither C++ runtime.
target_link_libraries(moonroom_import PUBLIC ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
target_compile_options(moonroom_import PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-sanitize=vptr>)
moonroom_program(moonroom-import import server)
