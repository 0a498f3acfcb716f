/* The released C interface: each member's offset and size, each constant, and each function's type.
 * Lines may be added, and never changed. */
#include <cine/lua.h>

#define IS(constant, value) _Static_assert((constant) == (value), #constant)
#define SIZE(type, bytes) _Static_assert(sizeof(type) == (bytes), #type)
#define GROWS(type, bytes) _Static_assert(sizeof(type) >= (bytes), #type)
#define AT(type, member, offset, bytes)                                                       \
  _Static_assert(offsetof(type, member) == (offset) && sizeof(((type*)0)->member) == (bytes), \
                 #type "." #member)

#if UINTPTR_MAX == UINT64_MAX
SIZE(cine_vec3, 24);
AT(cine_vec3, x, 0, 8);
AT(cine_vec3, y, 8, 8);
AT(cine_vec3, z, 16, 8);

SIZE(cine_quat, 32);
AT(cine_quat, x, 0, 8);
AT(cine_quat, y, 8, 8);
AT(cine_quat, z, 16, 8);
AT(cine_quat, w, 24, 8);

SIZE(cine_transform, 56);
AT(cine_transform, position, 0, 24);
AT(cine_transform, rotation, 24, 32);

SIZE(cine_camera, 64);
AT(cine_camera, position, 0, 24);
AT(cine_camera, rotation, 24, 32);
AT(cine_camera, fov, 56, 8);

SIZE(cine_color, 16);
AT(cine_color, r, 0, 4);
AT(cine_color, g, 4, 4);
AT(cine_color, b, 8, 4);
AT(cine_color, a, 12, 4);

GROWS(cine_asset_info, 72);
AT(cine_asset_info, size, 0, 4);
AT(cine_asset_info, kind, 4, 4);
AT(cine_asset_info, id, 8, 8);
AT(cine_asset_info, style, 16, 8);
AT(cine_asset_info, shortest, 24, 8);
AT(cine_asset_info, longest, 32, 8);
AT(cine_asset_info, longest_once, 40, 8);
AT(cine_asset_info, exact, 48, 1);
AT(cine_asset_info, starts_itself, 49, 1);
AT(cine_asset_info, members, 52, 4);
AT(cine_asset_info, marks, 56, 4);
AT(cine_asset_info, flags, 60, 4);
AT(cine_asset_info, entries, 64, 4);

SIZE(cine_values, 8);
AT(cine_values, first, 0, 4);
AT(cine_values, count, 4, 4);

GROWS(cine_member_info, 144);
AT(cine_member_info, size, 0, 4);
AT(cine_member_info, id, 8, 8);
AT(cine_member_info, name, 16, 8);
AT(cine_member_info, kind, 24, 8);
AT(cine_member_info, placed, 32, 1);
AT(cine_member_info, start, 40, 56);
AT(cine_member_info, skin, 96, 8);
AT(cine_member_info, portrait, 104, 8);
AT(cine_member_info, voice, 112, 8);
AT(cine_member_info, color, 120, 16);
AT(cine_member_info, equipment, 136, 8);

GROWS(cine_mark_info, 48);
AT(cine_mark_info, size, 0, 4);
AT(cine_mark_info, name, 8, 8);
AT(cine_mark_info, placed, 16, 1);
AT(cine_mark_info, point, 24, 24);

SIZE(cine_target, 40);
AT(cine_target, kind, 0, 4);
AT(cine_target, index, 4, 4);
AT(cine_target, name, 8, 8);
AT(cine_target, point, 16, 24);

GROWS(cine_value, 72);
AT(cine_value, size, 0, 4);
AT(cine_value, kind, 4, 4);
AT(cine_value, name, 8, 8);
AT(cine_value, number, 16, 8);
AT(cine_value, text, 24, 8);
AT(cine_value, target, 32, 40);

SIZE(cine_who, 24);
AT(cine_who, index, 0, 4);
AT(cine_who, id, 8, 8);
AT(cine_who, entity, 16, 8);

GROWS(cine_world, 56);
AT(cine_world, size, 0, 4);
AT(cine_world, user, 8, 8);
AT(cine_world, ground, 16, 8);
AT(cine_world, locate, 24, 8);
AT(cine_world, flag, 32, 8);
AT(cine_world, sweep, 40, 8);
AT(cine_world, navigate, 48, 8);

SIZE(cine_walk, 104);
AT(cine_walk, to, 0, 40);
AT(cine_walk, position, 40, 24);
AT(cine_walk, radius, 64, 8);
AT(cine_walk, gear, 72, 8);
AT(cine_walk, pace, 80, 8);

SIZE(cine_shot, 128);
AT(cine_shot, pos, 0, 40);
AT(cine_shot, look, 40, 40);
AT(cine_shot, fov, 80, 8);
AT(cine_shot, head, 88, 8);
AT(cine_shot, over, 96, 8);
AT(cine_shot, follows, 104, 4);
AT(cine_shot, body_frame, 108, 1);

SIZE(cine_line, 136);
AT(cine_line, speaker, 0, 24);
AT(cine_line, name, 24, 8);
AT(cine_line, portrait, 32, 8);
AT(cine_line, color, 40, 16);
AT(cine_line, key, 56, 8);
AT(cine_line, text, 64, 8);
AT(cine_line, audio, 72, 8);
AT(cine_line, length, 80, 4);
AT(cine_line, shown, 84, 4);
AT(cine_line, shown_bytes, 88, 4);
AT(cine_line, lasts, 96, 8);

SIZE(cine_blend, 32);
AT(cine_blend, curve, 0, 4);
AT(cine_blend, time, 8, 8);
AT(cine_blend, x1, 16, 4);
AT(cine_blend, y1, 20, 4);
AT(cine_blend, x2, 24, 4);
AT(cine_blend, y2, 28, 4);

SIZE(cine_camera_order, 128);
AT(cine_camera_order, op, 0, 4);
AT(cine_camera_order, vcam, 8, 8);
AT(cine_camera_order, blend, 16, 32);
AT(cine_camera_order, track, 48, 8);
AT(cine_camera_order, shot, 56, 4);
AT(cine_camera_order, speaker, 64, 24);
AT(cine_camera_order, listener, 88, 24);

GROWS(cine_event, 256);
AT(cine_event, size, 0, 4);
AT(cine_event, kind, 4, 4);
AT(cine_event, time, 8, 8);
AT(cine_event, asset, 16, 8);
AT(cine_event, node, 24, 8);
AT(cine_event, name, 32, 8);
AT(cine_event, index, 40, 4);
AT(cine_event, skipped, 44, 1);
AT(cine_event, who, 48, 24);
AT(cine_event, token, 72, 4);
AT(cine_event, limit, 80, 8);
AT(cine_event, as.end.reason, 120, 4);
AT(cine_event, as.task_ended.outcome, 120, 4);
AT(cine_event, as.step.by, 120, 8);
AT(cine_event, as.walk, 120, 104);
AT(cine_event, as.awaited.name, 120, 8);
AT(cine_event, as.awaited.sets, 128, 8);
AT(cine_event, as.staging.partner, 120, 24);
AT(cine_event, as.custom.kind, 120, 8);
AT(cine_event, as.custom.fields, 128, 8);
AT(cine_event, as.clip.name, 120, 8);
AT(cine_event, as.clip.rate, 128, 8);
AT(cine_event, as.clip.holds, 136, 1);
AT(cine_event, as.place.target, 120, 40);
AT(cine_event, as.place.position, 160, 24);
AT(cine_event, as.act.pose, 120, 8);
AT(cine_event, as.act.action, 128, 8);
AT(cine_event, as.act.item_usage, 136, 8);
AT(cine_event, as.act.equipment, 144, 8);
AT(cine_event, as.act.turns_head, 152, 1);
AT(cine_event, as.act.tilts_head, 153, 1);
AT(cine_event, as.act.head_yaw, 160, 8);
AT(cine_event, as.act.head_pitch, 168, 8);
AT(cine_event, as.line, 120, 136);
AT(cine_event, as.blip.voice, 120, 8);
AT(cine_event, as.blip.pitch, 128, 8);
AT(cine_event, as.blip.shown, 136, 4);
AT(cine_event, as.blip.shown_bytes, 140, 4);
AT(cine_event, as.choice.prompt, 120, 8);
AT(cine_event, as.choice.key, 128, 8);
AT(cine_event, as.choice.options, 136, 4);
AT(cine_event, as.chosen.option, 120, 4);
AT(cine_event, as.chosen.text, 128, 8);
AT(cine_event, as.chosen.key, 136, 8);
AT(cine_event, as.shot, 120, 128);
AT(cine_event, as.ramp.to, 120, 8);
AT(cine_event, as.ramp.over, 128, 8);
AT(cine_event, as.wait.on, 120, 8);
AT(cine_event, as.sound.name, 120, 8);
AT(cine_event, as.sound.where, 128, 40);
AT(cine_event, as.sound.position, 168, 24);
AT(cine_event, as.sound.volume, 192, 8);
AT(cine_event, as.sound.pitch, 200, 8);
AT(cine_event, as.particle.type, 120, 8);
AT(cine_event, as.particle.count, 128, 4);
AT(cine_event, as.particle.offset, 136, 24);
AT(cine_event, as.particle.speed, 160, 8);
AT(cine_event, as.named.name, 120, 8);
AT(cine_event, as.named.arg, 128, 8);
AT(cine_event, as.go.scene, 120, 8);
AT(cine_event, as.go.arrive, 128, 8);
AT(cine_event, as.go.kinds, 136, 8);
AT(cine_event, as.camera, 120, 128);
AT(cine_event, as.flag.name, 120, 8);
AT(cine_event, as.flag.value, 128, 4);
AT(cine_event, as.flag.by, 132, 4);
AT(cine_event, as.flag.boolean, 136, 1);

GROWS(cine_settings, 160);
AT(cine_settings, size, 0, 4);
AT(cine_settings, origin, 8, 56);
AT(cine_settings, speed, 64, 8);
AT(cine_settings, paused, 72, 1);
AT(cine_settings, settle, 80, 8);
AT(cine_settings, tremor_weights, 88, 24);
AT(cine_settings, tremor_rates, 112, 24);
AT(cine_settings, skip_step, 136, 8);
AT(cine_settings, text_speed, 144, 8);
AT(cine_settings, shake_scale, 152, 8);

GROWS(cine_option, 32);
AT(cine_option, size, 0, 4);
AT(cine_option, text, 8, 8);
AT(cine_option, key, 16, 8);
AT(cine_option, offered, 24, 1);

GROWS(cine_frame, 320);
AT(cine_frame, size, 0, 4);
AT(cine_frame, time, 8, 8);
AT(cine_frame, cue_time, 16, 8);
AT(cine_frame, has_camera, 24, 1);
AT(cine_frame, camera, 32, 64);
AT(cine_frame, shake, 96, 24);
AT(cine_frame, fade, 120, 8);
AT(cine_frame, bars, 128, 8);
AT(cine_frame, has_line, 136, 1);
AT(cine_frame, line, 144, 136);
AT(cine_frame, music, 280, 8);
AT(cine_frame, has_prepared, 288, 1);
AT(cine_frame, prepared, 296, 24);

GROWS(cine_orders, 144);
AT(cine_orders, size, 0, 4);
AT(cine_orders, token, 4, 4);
AT(cine_orders, walk, 8, 104);
AT(cine_orders, faces, 112, 1);
AT(cine_orders, facing, 120, 24);

GROWS(cine_restored, 16);
AT(cine_restored, size, 0, 4);
AT(cine_restored, exact, 4, 1);
AT(cine_restored, node, 8, 8);

GROWS(cine_output, 104);
AT(cine_output, size, 0, 4);
AT(cine_output, camera, 8, 64);
AT(cine_output, near_plane, 72, 8);
AT(cine_output, far_plane, 80, 8);
AT(cine_output, focus, 88, 8);
AT(cine_output, ortho_size, 96, 8);

GROWS(cine_request, 72);
AT(cine_request, size, 0, 4);
AT(cine_request, view, 8, 8);
AT(cine_request, priority, 16, 4);
AT(cine_request, duration, 24, 8);
AT(cine_request, blend, 32, 32);
AT(cine_request, source, 64, 4);
AT(cine_request, replaces, 68, 1);

GROWS(cine_impulse, 64);
AT(cine_impulse, size, 0, 4);
AT(cine_impulse, kind, 4, 4);
AT(cine_impulse, strength, 8, 8);
AT(cine_impulse, position, 16, 24);
AT(cine_impulse, radius, 40, 8);
AT(cine_impulse, pitch, 48, 8);
AT(cine_impulse, yaw, 56, 8);

SIZE(cine_candidate, 96);
AT(cine_candidate, shot, 0, 4);
AT(cine_candidate, camera, 8, 64);
AT(cine_candidate, valid, 72, 1);
AT(cine_candidate, score, 76, 4);

GROWS(cine_staging, 120);
AT(cine_staging, size, 0, 4);
AT(cine_staging, moves, 4, 1);
AT(cine_staging, first, 8, 56);
AT(cine_staging, second, 64, 56);

GROWS(cine_director_stats, 72);
AT(cine_director_stats, size, 0, 4);
AT(cine_director_stats, time, 8, 8);
AT(cine_director_stats, view, 16, 8);
AT(cine_director_stats, player_view, 24, 8);
AT(cine_director_stats, point_of_interest, 32, 8);
AT(cine_director_stats, request, 40, 4);
AT(cine_director_stats, blend, 48, 8);
AT(cine_director_stats, fov, 56, 8);
AT(cine_director_stats, in_sequence, 64, 1);

GROWS(cine_modifier_info, 56);
AT(cine_modifier_info, size, 0, 4);
AT(cine_modifier_info, name, 8, 8);
AT(cine_modifier_info, type, 16, 8);
AT(cine_modifier_info, view, 24, 8);
AT(cine_modifier_info, enabled, 32, 1);
AT(cine_modifier_info, weight, 40, 8);
AT(cine_modifier_info, share, 48, 8);

GROWS(cine_lua_host, 120);
AT(cine_lua_host, size, 0, 4);
AT(cine_lua_host, user, 8, 8);
AT(cine_lua_host, load, 16, 8);
AT(cine_lua_host, pack, 24, 8);
AT(cine_lua_host, world, 32, 8);
AT(cine_lua_host, set_flag, 40, 8);
AT(cine_lua_host, director, 48, 8);
AT(cine_lua_host, before_event, 56, 8);
AT(cine_lua_host, after_event, 64, 8);
AT(cine_lua_host, make_player, 72, 8);
AT(cine_lua_host, drop_player, 80, 8);
AT(cine_lua_host, on_error, 88, 8);
AT(cine_lua_host, describe_error, 96, 8);
AT(cine_lua_host, on_warning, 104, 8);
AT(cine_lua_host, environment, 112, 4);
#endif

IS(CINE_OK, 0);
IS(CINE_ERROR_ARGUMENT, 1);
IS(CINE_ERROR_FORMAT, 2);
IS(CINE_ERROR_VERSION, 3);
IS(CINE_ERROR_DAMAGED, 4);
IS(CINE_ERROR_NOT_FOUND, 5);
IS(CINE_ERROR_MEMORY, 6);
IS(CINE_ERROR_STATE, 7);
IS(CINE_ERROR_CAST_MISSING, 8);
IS(CINE_ERROR_OTHER_ASSET, 9);
IS(CINE_ERROR_NODE_GONE, 10);
IS(CINE_ERROR_FULL, 11);

IS(CINE_ASSET_SCENE, 0);
IS(CINE_ASSET_CUES, 1);
IS(CINE_ASSET_DIALOGUE, 2);
IS(CINE_ASSET_RIG, 3);
IS(CINE_ASSET_TRACK, 4);

IS(CINE_TARGET_NONE, 0);
IS(CINE_TARGET_MEMBER, 1);
IS(CINE_TARGET_MARK, 2);
IS(CINE_TARGET_ON_GROUND, 3);
IS(CINE_TARGET_ABOVE_GROUND, 4);

IS(CINE_VALUE_NULL, 0);
IS(CINE_VALUE_BOOL, 1);
IS(CINE_VALUE_NUMBER, 2);
IS(CINE_VALUE_TEXT, 3);
IS(CINE_VALUE_TARGET, 4);

IS(CINE_EVENT_START, 1);
IS(CINE_EVENT_END, 2);
IS(CINE_EVENT_RESET, 3);
IS(CINE_EVENT_NODE, 4);
IS(CINE_EVENT_TASK_ENDED, 5);
IS(CINE_EVENT_STEP, 6);
IS(CINE_EVENT_WALK, 10);
IS(CINE_EVENT_AWAIT, 11);
IS(CINE_EVENT_STAGING, 12);
IS(CINE_EVENT_CUSTOM, 13);
IS(CINE_EVENT_PLAY, 20);
IS(CINE_EVENT_GESTURE, 21);
IS(CINE_EVENT_ANIMATE, 22);
IS(CINE_EVENT_FACE, 23);
IS(CINE_EVENT_ACT, 24);
IS(CINE_EVENT_SAY, 30);
IS(CINE_EVENT_LINE, 31);
IS(CINE_EVENT_BLIP, 32);
IS(CINE_EVENT_LINE_COMPLETE, 33);
IS(CINE_EVENT_CHOICE, 34);
IS(CINE_EVENT_CHOSEN, 35);
IS(CINE_EVENT_SHOT, 40);
IS(CINE_EVENT_FADE, 41);
IS(CINE_EVENT_BARS, 42);
IS(CINE_EVENT_SHAKE, 43);
IS(CINE_EVENT_WAIT, 44);
IS(CINE_EVENT_PAUSE, 45);
IS(CINE_EVENT_SOUND, 50);
IS(CINE_EVENT_MUSIC, 51);
IS(CINE_EVENT_PARTICLE, 52);
IS(CINE_EVENT_VFX, 53);
IS(CINE_EVENT_PREPARE, 54);
IS(CINE_EVENT_UNPREPARE, 55);
IS(CINE_EVENT_CAMERA, 56);
IS(CINE_EVENT_SCRIPT, 57);
IS(CINE_EVENT_SIGNAL, 58);
IS(CINE_EVENT_FLAG, 59);
IS(CINE_EVENT_ADD, 60);
IS(CINE_EVENT_GO, 61);
IS(CINE_EVENT_TRACK_ENDED, 70);
IS(CINE_EVENT_POINT_OF_INTEREST, 71);

IS(CINE_TASK_DONE, 0);
IS(CINE_TASK_TIMED_OUT, 1);
IS(CINE_TASK_CANCELLED, 2);
IS(CINE_TASK_RELEASED, 3);

IS(CINE_END_FINISHED, 0);
IS(CINE_END_STUCK, 1);

IS(CINE_CURVE_UNSET, 0);
IS(CINE_CURVE_CUT, 1);
IS(CINE_CURVE_LINEAR, 2);
IS(CINE_CURVE_EASE_IN, 3);
IS(CINE_CURVE_EASE_OUT, 4);
IS(CINE_CURVE_EASE_IN_OUT, 5);
IS(CINE_CURVE_CUSTOM, 6);

IS(CINE_CAMERA_ACTIVATE, 0);
IS(CINE_CAMERA_BLEND_TO, 1);
IS(CINE_CAMERA_PLAY_TRACK, 2);
IS(CINE_CAMERA_RELEASE, 3);
IS(CINE_CAMERA_COVER, 4);

IS(CINE_COVER_SPEAKER, 0);
IS(CINE_COVER_LISTENER, 1);
IS(CINE_COVER_SIDE, 2);

IS(CINE_STATE_IDLE, 0);
IS(CINE_STATE_AWAITING_CAST, 1);
IS(CINE_STATE_PLAYING, 2);
IS(CINE_STATE_AWAITING_PRESS, 3);
IS(CINE_STATE_AWAITING_CHOICE, 4);
IS(CINE_STATE_DONE, 5);

IS(CINE_SOURCE_PLAYER, 0);
IS(CINE_SOURCE_VOLUME, 1);
IS(CINE_SOURCE_SCRIPT, 2);
IS(CINE_SOURCE_SEQUENCE, 3);

IS(CINE_IMPULSE_SHAKE, 0);
IS(CINE_IMPULSE_RECOIL, 1);
IS(CINE_IMPULSE_LANDING, 2);

IS(CINE_SECOND, 705600000);
IS(CINE_NO_TIME, -1);
IS(CINE_NONE, 4294967295);
IS(CINE_PLAYER_PRIORITY, 10);
IS(CINE_OWN_PRIORITY, -2147483648);
IS(CINE_CANDIDATES, 6);

const char* (*const keeps_version)(void) = cine_version;
const char* (*const keeps_status_text)(cine_status) = cine_status_text;
cine_time (*const keeps_from_seconds)(double) = cine_from_seconds;
double (*const keeps_to_seconds)(cine_time) = cine_to_seconds;
cine_status (*const keeps_pack_open)(const void*, size_t, const cine_pack**) = cine_pack_open;
uint32_t (*const keeps_pack_count)(const cine_pack*) = cine_pack_count;
const cine_asset* (*const keeps_pack_asset)(const cine_pack*, uint32_t) = cine_pack_asset;
const cine_asset* (*const keeps_pack_find)(const cine_pack*, const char*) = cine_pack_find;
cine_status (*const keeps_asset_describe)(const cine_asset*,
                                          cine_asset_info*) = cine_asset_describe;
cine_status (*const keeps_asset_member)(const cine_asset*, uint32_t,
                                        cine_member_info*) = cine_asset_member;
cine_status (*const keeps_asset_mark)(const cine_asset*, uint32_t,
                                      cine_mark_info*) = cine_asset_mark;
const char* (*const keeps_asset_flag)(const cine_asset*, uint32_t) = cine_asset_flag;
const char* (*const keeps_asset_entry)(const cine_asset*, uint32_t) = cine_asset_entry;
cine_status (*const keeps_asset_value)(const cine_asset*, cine_values, uint32_t,
                                       cine_value*) = cine_asset_value;
cine_vec3 (*const keeps_placed)(const cine_world*, cine_vec3, cine_time) = cine_placed;
cine_vec3 (*const keeps_rooted)(const cine_world*, cine_vec3, cine_time) = cine_rooted;
size_t (*const keeps_player_size)(const cine_asset*) = cine_player_size;
cine_status (*const keeps_player_create)(void*, size_t, const cine_asset*, const cine_world*,
                                         cine_player**) = cine_player_create;
const cine_asset* (*const keeps_player_asset)(const cine_player*) = cine_player_asset;
cine_status (*const keeps_player_bind)(cine_player*, const char*, uint64_t) = cine_player_bind;
cine_status (*const keeps_player_place_mark)(cine_player*, const char*,
                                             cine_vec3) = cine_player_place_mark;
cine_status (*const keeps_player_settings)(const cine_player*,
                                           cine_settings*) = cine_player_settings;
cine_status (*const keeps_player_configure)(cine_player*,
                                            const cine_settings*) = cine_player_configure;
cine_state (*const keeps_player_state)(const cine_player*) = cine_player_state;
cine_status (*const keeps_player_start)(cine_player*, const char*) = cine_player_start;
cine_status (*const keeps_player_start_when_ready)(cine_player*,
                                                   const char*) = cine_player_start_when_ready;
cine_status (*const keeps_player_reset)(cine_player*) = cine_player_reset;
cine_status (*const keeps_player_advance)(cine_player*, cine_time) = cine_player_advance;
bool (*const keeps_player_next)(cine_player*, cine_event*) = cine_player_next;
cine_time (*const keeps_player_time)(const cine_player*) = cine_player_time;
cine_time (*const keeps_player_due)(const cine_player*) = cine_player_due;
cine_status (*const keeps_player_finish)(cine_player*, cine_token) = cine_player_finish;
cine_status (*const keeps_player_finish_at)(cine_player*, cine_token,
                                            cine_time) = cine_player_finish_at;
cine_status (*const keeps_player_answer)(cine_player*, cine_token, const char*,
                                         int32_t) = cine_player_answer;
int32_t (*const keeps_player_flag)(const cine_player*, const char*) = cine_player_flag;
cine_status (*const keeps_player_press)(cine_player*) = cine_player_press;
cine_status (*const keeps_player_choice)(const cine_player*, cine_event*) = cine_player_choice;
cine_status (*const keeps_player_option)(const cine_player*, uint32_t,
                                         cine_option*) = cine_player_option;
cine_status (*const keeps_player_choose)(cine_player*, uint32_t) = cine_player_choose;
cine_status (*const keeps_player_skip)(cine_player*) = cine_player_skip;
cine_status (*const keeps_player_stop_skipping)(cine_player*) = cine_player_stop_skipping;
cine_status (*const keeps_player_seek)(cine_player*, cine_time) = cine_player_seek;
cine_status (*const keeps_player_release_camera)(cine_player*) = cine_player_release_camera;
cine_status (*const keeps_player_frame)(const cine_player*, cine_frame*) = cine_player_frame;
bool (*const keeps_player_pose)(const cine_player*, cine_camera*) = cine_player_pose;
bool (*const keeps_player_view)(const cine_player*, const cine_shot*,
                                cine_camera*) = cine_player_view;
cine_vec3 (*const keeps_player_shaken)(const cine_player*) = cine_player_shaken;
bool (*const keeps_player_resolve)(const cine_player*, const cine_target*,
                                   cine_vec3*) = cine_player_resolve;
bool (*const keeps_player_actor)(const cine_player*, uint32_t, cine_transform*) = cine_player_actor;
cine_status (*const keeps_player_orders)(const cine_player*, uint32_t,
                                         cine_orders*) = cine_player_orders;
bool (*const keeps_player_task)(const cine_player*, uint32_t, cine_event*) = cine_player_task;
cine_status (*const keeps_player_save)(const cine_player*, void*, size_t,
                                       size_t*) = cine_player_save;
cine_status (*const keeps_player_restore)(cine_player*, const void*, size_t,
                                          cine_restored*) = cine_player_restore;
size_t (*const keeps_director_size)(const cine_asset*, uint32_t) = cine_director_size;
cine_status (*const keeps_director_create)(void*, size_t, const cine_asset*, uint32_t,
                                           const cine_world*,
                                           cine_director**) = cine_director_create;
cine_status (*const keeps_director_bind)(cine_director*, const char*,
                                         uint64_t) = cine_director_bind;
cine_status (*const keeps_director_set_origin)(cine_director*,
                                               const cine_transform*) = cine_director_set_origin;
cine_status (*const keeps_director_advance)(cine_director*, cine_time) = cine_director_advance;
bool (*const keeps_director_output)(const cine_director*, cine_output*) = cine_director_output;
bool (*const keeps_director_next)(cine_director*, cine_event*) = cine_director_next;
cine_time (*const keeps_director_quiet_for)(const cine_director*) = cine_director_quiet_for;
cine_status (*const keeps_director_follow)(cine_director*,
                                           const cine_event*) = cine_director_follow;
cine_status (*const keeps_director_sequence)(cine_director*,
                                             const cine_camera*) = cine_director_sequence;
cine_status (*const keeps_request_init)(cine_request*, const char*) = cine_request_init;
cine_status (*const keeps_director_request)(cine_director*, const cine_request*,
                                            uint32_t*) = cine_director_request;
cine_status (*const keeps_director_release)(cine_director*, uint32_t,
                                            cine_time) = cine_director_release;
cine_status (*const keeps_director_release_view)(cine_director*, const char*,
                                                 cine_time) = cine_director_release_view;
cine_status (*const keeps_director_set_player_view)(cine_director*,
                                                    const char*) = cine_director_set_player_view;
cine_status (*const keeps_director_enable_view)(cine_director*, const char*,
                                                bool) = cine_director_enable_view;
cine_status (*const keeps_director_enable_volume)(cine_director*, const char*,
                                                  bool) = cine_director_enable_volume;
cine_status (*const keeps_director_play_track)(cine_director*, const char*, const cine_asset*,
                                               const char*) = cine_director_play_track;
cine_status (*const keeps_director_look)(cine_director*, double, double) = cine_director_look;
cine_status (*const keeps_director_impulse)(cine_director*,
                                            const cine_impulse*) = cine_director_impulse;
cine_status (*const keeps_director_add_trauma)(cine_director*, double) = cine_director_add_trauma;
cine_status (*const keeps_director_add_recoil)(cine_director*, double,
                                               double) = cine_director_add_recoil;
cine_status (*const keeps_director_look_at)(cine_director*, const char*) = cine_director_look_at;
cine_status (*const keeps_director_set_zoomed)(cine_director*, bool) = cine_director_set_zoomed;
cine_status (*const keeps_director_set_lean)(cine_director*, double) = cine_director_set_lean;
cine_status (*const keeps_director_enable_modifier)(cine_director*, const char*,
                                                    bool) = cine_director_enable_modifier;
cine_status (*const keeps_director_weigh_modifier)(cine_director*, const char*,
                                                   double) = cine_director_weigh_modifier;
cine_status (*const keeps_director_write_focus)(cine_director*, bool) = cine_director_write_focus;
cine_status (*const keeps_director_set_fov_offset)(cine_director*,
                                                   double) = cine_director_set_fov_offset;
cine_status (*const keeps_director_candidates)(const cine_director*, const cine_who*,
                                               const cine_who*,
                                               cine_candidate*) = cine_director_candidates;
cine_status (*const keeps_director_cover)(cine_director*, const cine_who*, const cine_who*,
                                          cine_cover_shot) = cine_director_cover;
cine_status (*const keeps_director_uncover)(cine_director*) = cine_director_uncover;
cine_status (*const keeps_director_stage)(const cine_director*, const cine_who*, const cine_who*,
                                          cine_staging*) = cine_director_stage;
cine_status (*const keeps_director_describe)(const cine_director*,
                                             cine_director_stats*) = cine_director_describe;
bool (*const keeps_director_is_blending)(const cine_director*) = cine_director_is_blending;
bool (*const keeps_director_request_at)(const cine_director*, uint32_t, cine_request*,
                                        uint32_t*) = cine_director_request_at;
bool (*const keeps_director_modifier_at)(const cine_director*, uint32_t,
                                         cine_modifier_info*) = cine_director_modifier_at;
cine_status (*const keeps_director_save)(const cine_director*, void*, size_t,
                                         size_t*) = cine_director_save;
cine_status (*const keeps_director_restore)(cine_director*, const void*, size_t,
                                            const cine_asset* const*, uint32_t,
                                            cine_restored*) = cine_director_restore;
cine_status (*const keeps_lua_open)(struct lua_State*, const cine_lua_host*) = cine_lua_open;
cine_status (*const keeps_lua_set_director)(struct lua_State*,
                                            cine_director*) = cine_lua_set_director;
cine_status (*const keeps_lua_advance)(struct lua_State*, cine_time) = cine_lua_advance;
cine_time (*const keeps_lua_time)(struct lua_State*) = cine_lua_time;
cine_time (*const keeps_lua_due)(struct lua_State*) = cine_lua_due;
cine_status (*const keeps_lua_start)(struct lua_State*, const cine_asset*,
                                     const char*) = cine_lua_start;
cine_status (*const keeps_lua_restore)(struct lua_State*, const cine_asset*, const void*, size_t,
                                       cine_restored*) = cine_lua_restore;
cine_player* (*const keeps_lua_dialogue)(struct lua_State*) = cine_lua_dialogue;
cine_player* (*const keeps_lua_cutscene)(struct lua_State*) = cine_lua_cutscene;
cine_status (*const keeps_lua_tell)(struct lua_State*, const cine_player*,
                                    const cine_event*) = cine_lua_tell;
