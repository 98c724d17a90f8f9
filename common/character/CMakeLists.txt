moonroom_module(character USES collide)
