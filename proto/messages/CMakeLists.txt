moonroom_module(messages USES wire snapshot witness)
