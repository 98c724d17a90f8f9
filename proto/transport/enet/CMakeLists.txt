moonroom_module(enet USES transport platform PACKAGES libenet)
