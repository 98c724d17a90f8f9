moonroom_module(base PACKAGES libcjson libutf8proc)
target_link_libraries(moonroom_base PUBLIC m)
