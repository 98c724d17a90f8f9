moonroom_module(framing USES transport)
