moonroom_module(dice USES model)
