# Of session it reads only the plain data of its status and its checks.
moonroom_module(present USES model results camera session translation)
