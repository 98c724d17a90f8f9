moonroom_module(snapshot USES wire)
