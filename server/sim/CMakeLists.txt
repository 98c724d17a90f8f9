moonroom_module(sim USES bobing dice witness)
