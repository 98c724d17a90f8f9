if(NOT MOONROOM_CLIENT)
  return()
endif()
moonroom_module(render USES model camera PACKAGES epoxy)
