moonroom_module(websocket USES framing socket PACKAGES libmd libsodium)
target_link_libraries(moonroom_websocket PUBLIC wslay) # it has no pkg-config file
