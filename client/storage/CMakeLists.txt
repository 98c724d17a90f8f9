moonroom_module(storage USES transfer platform)
