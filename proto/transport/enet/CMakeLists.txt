moonroom_module(enet USES socket PACKAGES libenet)
