/* WebAssembly cannot point to a JavaScript function, but it can to one that it imports. */
#include <cine/cine.h>

#define FROM_HOST(name) __attribute__((import_module("host"), import_name(#name)))

FROM_HOST(ground) double host_ground(void* user, double x, double z, cine_time time);
FROM_HOST(flag) int32_t host_flag(void* user, const char* name);
FROM_HOST(sweep)
double host_sweep(void* user, const cine_vec3* from, const cine_vec3* to, double radius,
                  cine_time time);
FROM_HOST(navigate) bool host_navigate(void* user, const cine_who* who, cine_vec3* spot);

/* Fills in a world. Its `user` is its cast, by which world.js knows it. */
void cine_web_world(cine_world* world, cine_cast* cast, bool has_ground) {
  *world = (cine_world){.size = sizeof *world,
                        .user = cast,
                        .ground = has_ground ? host_ground : NULL,
                        .flag = host_flag,
                        .navigate = host_navigate,
                        .sweep_between = host_sweep,
                        .cast = cast};
}
