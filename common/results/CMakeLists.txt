moonroom_module(results USES witness)
