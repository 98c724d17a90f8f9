moonroom_module(discovery USES secure socket PACKAGES libenet)
