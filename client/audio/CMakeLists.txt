moonroom_module(audio USES model)
