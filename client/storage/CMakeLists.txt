moonroom_module(storage USES transfer)
