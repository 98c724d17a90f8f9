moonroom_module(messages USES wire)
