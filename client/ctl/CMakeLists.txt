moonroom_module(ctl USES dial bake discovery)
moonroom_program(moonroom-ctl ctl server)
