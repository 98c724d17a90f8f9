moonroom_module(socket USES transport platform)
