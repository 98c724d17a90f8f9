moonroom_module(storage USES socket key_file transfer platform)
