moonroom_module(bake USES level platform)
