moonroom_module(base PACKAGES libcjson libuv)
target_link_libraries(moonroom_base PUBLIC m Threads::Threads)
