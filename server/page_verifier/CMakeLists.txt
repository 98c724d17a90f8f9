moonroom_module(page_verifier USES verifier)
