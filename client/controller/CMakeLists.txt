moonroom_module(controller USES present session playback camera audio dice)
