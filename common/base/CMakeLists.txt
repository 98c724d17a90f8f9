moonroom_module(base PACKAGES libcjson)
target_link_libraries(moonroom_base PUBLIC m)
