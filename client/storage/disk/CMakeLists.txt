moonroom_module(disk_storage USES storage key_file platform)
