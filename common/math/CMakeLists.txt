moonroom_module(math USES base)
