moonroom_module(model USES level character)
