moonroom_module(collide USES math)
