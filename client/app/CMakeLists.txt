moonroom_module(app USES link camera
                PACKAGES sdl2 SDL2_ttf epoxy fontconfig libpng libturbojpeg libwebp)
moonroom_program(moonroom-client app client)
