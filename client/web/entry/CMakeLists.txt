# The native build compiles this too, though it cannot link it, so that it is checked with the rest.
if(NOT MOONROOM_CLIENT)
  return()
endif()
moonroom_module(page USES controller render framing qr)
