moonroom_module(sim USES bobing)
