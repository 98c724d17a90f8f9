moonroom_module(ops USES room web enet discovery qr PACKAGES libmicrohttpd libcurl miniupnpc)
target_link_libraries(moonroom_ops PUBLIC natpmp) # it has no pkg-config file
target_compile_definitions(moonroom_ops PRIVATE NATPMP_STATICLIB) # matters only on Windows
