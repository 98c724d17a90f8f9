# Apart from the recorder, so that the page can verify a throw with no operating system.
moonroom_module(verifier USES sim mrec)
