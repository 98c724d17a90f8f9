moonroom_module(recording USES sim mrec platform)
