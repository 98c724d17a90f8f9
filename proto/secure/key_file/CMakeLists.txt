moonroom_module(key_file USES secure platform)
