moonroom_module(playback USES mrec)
