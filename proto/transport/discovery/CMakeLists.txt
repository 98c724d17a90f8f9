moonroom_module(discovery USES secure platform PACKAGES libenet)
