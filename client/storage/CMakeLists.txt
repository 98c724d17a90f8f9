moonroom_module(storage USES transfer)
add_subdirectory(disk)
