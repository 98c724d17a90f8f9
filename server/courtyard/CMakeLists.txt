moonroom_module(courtyard USES level)
