moonroom_module(link USES proto)
