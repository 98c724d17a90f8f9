add_subdirectory(verifier)
moonroom_module(recording USES verifier platform)
