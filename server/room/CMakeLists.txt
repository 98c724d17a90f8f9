moonroom_module(room USES sim)
