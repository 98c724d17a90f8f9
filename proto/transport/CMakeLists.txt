moonroom_module(transport USES base)
