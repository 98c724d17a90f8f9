moonroom_module(camera USES character)
# cglm is used as inline functions only.
find_path(CGLM_INCLUDE_DIR cglm/cglm.h REQUIRED)
target_include_directories(moonroom_camera SYSTEM PUBLIC ${CGLM_INCLUDE_DIR})
