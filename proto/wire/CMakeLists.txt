moonroom_module(wire USES model)
