if(NOT MOONROOM_CLIENT)
  return()
endif()
moonroom_module(app USES session playback camera render audio present bake discovery
                PACKAGES sdl2 SDL2_ttf fontconfig)
moonroom_program(moonroom-client app client)
