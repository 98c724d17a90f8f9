if(NOT MOONROOM_CLIENT)
  return()
endif()
moonroom_module(render_loader USES render platform PACKAGES libpng libturbojpeg libwebp)
