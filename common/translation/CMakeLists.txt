moonroom_module(translation USES base)
