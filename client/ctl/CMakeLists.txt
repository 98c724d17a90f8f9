moonroom_module(ctl USES session bake discovery)
moonroom_program(moonroom-ctl ctl server)
