#include "client/camera/camera_view.h"

#include "client/camera/camera_math.h"

camera_view camera_view_at(v3 eye, float yaw_degrees, float pitch_degrees, float fov_degrees)
{
    versor yaw, pitch, orientation;
    glm_quatv(yaw, glm_rad(yaw_degrees), GLM_YUP);
    glm_quatv(pitch, glm_rad(-pitch_degrees), GLM_XUP);
    glm_quat_mul(yaw, pitch, orientation);
    mat3 axes;
    glm_quat_mat3(orientation, axes);
    return (camera_view){.eye = eye,
                         .right = v3_negate(v3_from(axes[0])),
                         .up = v3_from(axes[1]),
                         .forward = v3_from(axes[2]),
                         .fov_degrees = fov_degrees,
                         .near_m = 0.1f,
                         .avatar_opacity = 1};
}

bool camera_view_project(const camera_view *view, float aspect, v3 point, float *x, float *y)
{
    v3 offset = v3_sub(point, view->eye);
    float depth = v3_dot(offset, view->forward);
    if (!(depth >= view->near_m))
        return false;
    float height = 2 * depth * tanf(glm_rad(view->fov_degrees) / 2);
    *x = 0.5f + v3_dot(offset, view->right) / (height * aspect);
    *y = 0.5f - v3_dot(offset, view->up) / height;
    return true;
}
