moonroom_module(platform USES base PACKAGES libuv)
target_link_libraries(moonroom_platform PUBLIC Threads::Threads)
