enable_language(CXX)
find_package(meshoptimizer REQUIRED)

moonroom_module(import USES level character EXCEPT "^courtyard/"
                PACKAGES draco assimp libpng libturbojpeg libwebp libzip)
target_link_libraries(moonroom_import PUBLIC meshoptimizer::meshoptimizer)
moonroom_program(moonroom-import import server)
