/* cine's camera director: decides which of a rig's cameras one player sees, blends to it, and runs
 * the modifiers. C99. The conventions of <cine/cine.h> hold here too. A game that never calls this
 * links none of it.
 *
 * Each frame, after the game has moved:
 *
 *     cine_director_advance(director, cine_from_seconds(dt));
 *     if (cine_director_output(director, &output)) place_camera(&output);
 *
 * Every other call takes effect at once, at the director's present time. To give a dialogue's
 * camera orders their exact time, advance the director to each event before it follows that event.
 */
#ifndef CINE_DIRECTOR_H
#define CINE_DIRECTOR_H

#include "cine.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Making and running ---------------------------------------------------------------------- */

typedef struct cine_director cine_director;

/* The memory for a director of this rig with room for `requests` at once (at most 65535), at any
 * alignment; 0 if the asset is no rig. Volumes and coverage have room of their own. */
CINE_API size_t cine_director_size(const cine_asset* rig, uint32_t requests);

/* Make one for each local player. `world` is copied, and may be NULL. Its `locate` is asked about
 * the rig's members, which are its targets and its parents; and about a conversation's
 * speakers, whose index it gets as CINE_NONE. The best of the player's view and the live cameras
 * cuts in. Each live camera takes one of the `requests`; too few are CINE_ERROR_FULL. */
CINE_API cine_status cine_director_create(void* memory, size_t size, const cine_asset* rig,
                                          uint32_t requests, const cine_world* world,
                                          cine_director** director);

CINE_API cine_status cine_director_bind(cine_director* director, const char* subject,
                                        uint64_t entity);

/* Puts the rig, and the tracks that it rides, at a place in the world, as a player's `origin` does
 * a piece. Only the turn about the vertical counts. If it changes, the picture cuts there. */
CINE_API cine_status cine_director_set_origin(cine_director* director,
                                              const cine_transform* origin);

/* Moves time on, and takes in where the subjects are now. */
CINE_API cine_status cine_director_advance(cine_director* director, cine_time elapsed);

typedef struct cine_output {
  uint32_t size;
  cine_camera camera;
  /* Each is 0 where nothing gives it, and the game's camera should keep its own. */
  double near_plane, far_plane, focus;
  double ortho_size; /* 0 for perspective. */
  /* When the picture last jumped, on the director's clock. The frame in which this changes is the
   * first after a cut. */
  cine_time last_cut;
} cine_output;

/* False while there is no view to show, and while a sequence has the camera. */
CINE_API bool cine_director_output(const cine_director* director, cine_output* output);

/* Takes the next of the director's own events: a track has ended, or the best point of interest
 * has changed. They wait until they are taken. */
CINE_API bool cine_director_next(cine_director* director, cine_event* event);

/* How long it is until a track ends or a request runs out: 0 while an event waits to be taken, and
 * CINE_NEVER if neither is ahead. Advance by no more to meet each at its exact time. */
CINE_API cine_time cine_director_quiet_for(const cine_director* director);

/* Does what a player's event asks: a camera order, or at an end or a reset the release of the
 * coverage that the same asset ordered. Any other event is let pass. */
CINE_API cine_status cine_director_follow(cine_director* director, const cine_event* event);

/* Give it a scene's or a cue sheet's camera on every frame that has one, and NULL otherwise. It
 * steps aside, keeps tracking requests and volumes, and then blends back from the last pose. */
CINE_API cine_status cine_director_sequence(cine_director* director, const cine_camera* camera);

/* ---- Requests -------------------------------------------------------------------------------- */

#define CINE_PLAYER_PRIORITY 10
#define CINE_OWN_PRIORITY INT32_MIN /* Stands for the camera's own. */

typedef int32_t cine_source;
enum {
  CINE_SOURCE_PLAYER = 0,
  CINE_SOURCE_VOLUME = 1,
  CINE_SOURCE_SCRIPT = 2,
  CINE_SOURCE_SEQUENCE = 3
};

typedef struct cine_request {
  uint32_t size;
  const char* view;
  int32_t priority;   /* The highest shows, and of equals the newest. */
  cine_time duration; /* 0 lasts until it is released. */
  cine_blend blend;
  cine_source source; /* Only for the debug view. */
  bool replaces;      /* The view's earlier requests go, as when a dialogue activates it. */
} cine_request;

/* A script's request for `view`, with every default. Begin with this: a zeroed request has a
 * priority too low to show. `view` may be NULL, to be set later. */
CINE_API cine_status cine_request_init(cine_request* request, const char* view);

/* `id`, which may be NULL, gets the request's number; 0 on failure. An unknown or disabled view is
 * CINE_ERROR_NOT_FOUND, and with no room the answer is CINE_ERROR_FULL. */
CINE_API cine_status cine_director_request(cine_director* director, const cine_request* request,
                                           uint32_t* id);

/* If what is released was showing, the next blend takes `blend_time`; pass CINE_NO_TIME for the
 * usual rules. To release a request that is not open is no error. */
CINE_API cine_status cine_director_release(cine_director* director, uint32_t id,
                                           cine_time blend_time);
CINE_API cine_status cine_director_release_view(cine_director* director, const char* view,
                                                cine_time blend_time);

/* NULL goes back to the rig's. */
CINE_API cine_status cine_director_set_player_view(cine_director* director, const char* view);

/* Disabling a view, or a volume, drops its requests. */
CINE_API cine_status cine_director_enable_view(cine_director* director, const char* view,
                                               bool enabled);
CINE_API cine_status cine_director_enable_volume(cine_director* director, const char* volume,
                                                 bool enabled);

/* Cuts `view` to the start of a track and rides it, opening a request if the view has none. The
 * track is the one that `source` holds under `path`, or with NULL its first, as for a track asset.
 * `source` must stay valid until the ride's time is up, even if the view is released before. */
CINE_API cine_status cine_director_play_track(cine_director* director, const char* view,
                                              const cine_asset* source, const char* path);

/* ---- Input and modifiers --------------------------------------------------------------------- */

/* Turns the showing first- or third-person view, in degrees: left and up are positive. A
 * first-person view takes only the pitch, as it faces where its subject does. */
CINE_API cine_status cine_director_look(cine_director* director, double yaw, double pitch);

typedef int32_t cine_impulse_kind;
enum { CINE_IMPULSE_SHAKE = 0, CINE_IMPULSE_RECOIL = 1, CINE_IMPULSE_LANDING = 2 };

typedef struct cine_impulse {
  uint32_t size;
  cine_impulse_kind kind;
  double strength;    /* A shake's trauma, from 0 to 1; a landing's speed in metres a second. */
  cine_vec3 position; /* A shake falls off to nothing at `radius` from here; 0 for no falloff. */
  double radius;
  double pitch, yaw; /* A recoil's degrees, up and left. */
} cine_impulse;

/* These reach the enabled modifiers of the showing view and of the director. */
CINE_API cine_status cine_director_impulse(cine_director* director, const cine_impulse* impulse);
CINE_API cine_status cine_director_add_trauma(cine_director* director, double trauma);
CINE_API cine_status cine_director_add_recoil(cine_director* director, double pitch, double yaw);

/* Turns to a point of interest; with NULL to the best one in range, as a look key would. */
CINE_API cine_status cine_director_look_at(cine_director* director, const char* point);

CINE_API cine_status cine_director_set_zoomed(cine_director* director, bool zoomed);

/* From -1, fully left, to 1. */
CINE_API cine_status cine_director_set_lean(cine_director* director, double lean);

/* The first of that name: the showing view's, or else the director's. */
CINE_API cine_status cine_director_enable_modifier(cine_director* director, const char* name,
                                                   bool enabled);
CINE_API cine_status cine_director_weigh_modifier(cine_director* director, const char* name,
                                                  double weight);

CINE_API cine_status cine_director_write_focus(cine_director* director, bool writes);

/* A player's own setting, in degrees. The output stays within 1 to 170. */
CINE_API cine_status cine_director_set_fov_offset(cine_director* director, double degrees);

/* ---- Conversations --------------------------------------------------------------------------- */

/* These answer CINE_ERROR_CAST_MISSING if the world cannot locate the speaker. */

#define CINE_CANDIDATES 6

/* Two cameras face the speaker, two the listener, and two look from the sides. */
typedef struct cine_candidate {
  cine_cover_shot shot;
  cine_camera camera;
  bool valid; /* The rays at the middle of its subject are clear; from the side, those at both. */
  uint32_t score; /* How clear the rest of its nine are, from 0 to 6. */
  uint64_t reserved[2];
} cine_candidate;

CINE_API cine_status cine_director_candidates(const cine_director* director,
                                              const cine_who* speaker, const cine_who* listener,
                                              cine_candidate candidates[CINE_CANDIDATES]);

/* Cuts to the best valid candidate of the wanted sort, or else to the best valid one, keeping to
 * one side of the line where it can. With none it changes nothing, and is CINE_ERROR_NOT_FOUND. */
CINE_API cine_status cine_director_cover(cine_director* director, const cine_who* speaker,
                                         const cine_who* listener, cine_cover_shot shot);

/* Releases that shot. A play's end does so only for a shot that the play itself ordered. */
CINE_API cine_status cine_director_uncover(cine_director* director);

typedef struct cine_staging {
  uint32_t size;
  bool moves; /* False if the two can be shot where they stand. */
  cine_transform first, second;
} cine_staging;

/* For a staging event: where the two should stand, facing each other. Walk them there, then finish
 * the event's task. CINE_ERROR_NOT_FOUND if they should move and no spots will do. */
CINE_API cine_status cine_director_stage(const cine_director* director, const cine_who* first,
                                         const cine_who* second, cine_staging* staging);

/* ---- The debug view -------------------------------------------------------------------------- */

typedef struct cine_director_stats {
  uint32_t size;
  cine_time time;
  const char* view; /* The winner: NULL for none, and "(coverage)" for that. */
  const char *player_view, *point_of_interest; /* Each may be NULL. */
  uint32_t request;                            /* The winner's id; the player's view is 0. */
  double blend;                                /* Its progress; 1 when none is running. */
  double fov;                                  /* Before the player's offset. */
  bool in_sequence;
} cine_director_stats;

CINE_API cine_status cine_director_describe(const cine_director* director,
                                            cine_director_stats* stats);
CINE_API bool cine_director_is_blending(const cine_director* director);

/* The open requests, the player's view first; `duration` is what is left. False past the last. */
CINE_API bool cine_director_request_at(const cine_director* director, uint32_t index,
                                       cine_request* request, uint32_t* id);

typedef struct cine_modifier_info {
  uint32_t size;
  const char* name; /* Or NULL. */
  const char* type;
  const char* view; /* NULL for the director's own. */
  bool enabled;
  double weight;
  double share; /* How strongly it is acting, from 0 to 1. */
} cine_modifier_info;

/* The showing view's modifiers, then the director's. False past the last. */
CINE_API bool cine_director_modifier_at(const cine_director* director, uint32_t index,
                                        cine_modifier_info* info);

/* ---- Snapshots ------------------------------------------------------------------------------- */

/* As cine_player_save. It holds the origin, but not one seat's own settings: the offset of the
 * field of view, and whether focus is written. */
CINE_API cine_status cine_director_save(const cine_director* director, void* buffer,
                                        size_t capacity, size_t* written);

/* As cine_player_restore; bind the subjects first. If the rig was edited, cameras are found by
 * name, requests for those that are gone are dropped, and modifiers that remain keep their
 * state. A ride that was under way goes on if its track is in the rig or in one of `sources`,
 * which may be NULL if `count` is 0. Otherwise it ends, and the restore is not exact. More requests
 * than there is room for are CINE_ERROR_FULL. */
CINE_API cine_status cine_director_restore(cine_director* director, const void* snapshot,
                                           size_t size, const cine_asset* const* sources,
                                           uint32_t count, cine_restored* restored);

#ifdef __cplusplus
}
#endif

#endif
