if(NOT MOONROOM_CLIENT)
  return()
endif()
moonroom_module(ui USES present PACKAGES sdl2 SDL2_ttf fontconfig epoxy)
