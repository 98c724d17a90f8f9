moonroom_module(ctl USES link)
moonroom_program(moonroom-ctl ctl server)
