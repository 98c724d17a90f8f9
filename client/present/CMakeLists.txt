moonroom_module(present USES model)
