moonroom_module(transfer USES secure)
