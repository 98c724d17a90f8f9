moonroom_module(ops USES room)
