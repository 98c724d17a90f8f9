if(NOT MOONROOM_CLIENT)
  return()
endif()
moonroom_module(render USES model camera platform PACKAGES epoxy libpng libturbojpeg libwebp)
