/* cine: plays baked cutscenes and dialogue. C99.
 *
 * Each frame, a host adds the time that has passed, takes events one by one and answers them, and
 * then asks what to draw:
 *
 *     cine_event event = {.size = sizeof event};
 *     cine_frame frame = {.size = sizeof frame};
 *     cine_player_advance(player, cine_from_seconds(dt));
 *     while (cine_player_next(player, &event)) handle(&event);
 *     cine_player_frame(player, &frame);
 *
 * Memory   The library allocates nothing, keeps no globals and does no I/O. Handles and strings
 *          point into the baked bytes, and are valid while those are. A text with values in it is
 *          in the player instead, and is valid until the next line or choice begins.
 * Threads  Any number of players, on any threads, may share a pack. One player is for one thread
 *          at a time.
 * Growth   A struct that begins with `size` may gain members at its end: set `size` to its sizeof
 *          before any call, for input and output alike. Members that the library does not know
 *          are ignored on input and zeroed on output. Any other struct keeps its size for good;
 *          leave its `reserved` members zero.
 *          Enumerations may gain values: ignore an event of a kind that you do not know.
 * Strings  UTF-8, ended by NUL. They are NULL only where a comment says so.
 * Pointers Never NULL unless a comment says so. A function that returns a status answers a NULL
 *          with CINE_ERROR_ARGUMENT; any other does nothing and returns zero.
 * Space    Right-handed, +Y up, in metres. A figure faces along its +Z; a camera looks along its
 *          -Z. Field of view is vertical, in degrees.
 */
#ifndef CINE_CINE_H
#define CINE_CINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(CINE_BUILDING_SHARED)
#define CINE_API __declspec(dllexport)
#elif defined(CINE_BUILDING_SHARED)
#define CINE_API __attribute__((visibility("default")))
#else
#define CINE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Basics ---------------------------------------------------------------------------------- */

#define CINE_VERSION_MAJOR 0
#define CINE_VERSION_MINOR 1
#define CINE_VERSION_PATCH 0

/* The version of the library that is linked, such as "0.1.0". */
CINE_API const char* cine_version(void);

typedef int32_t cine_status;
enum {
  CINE_OK = 0,
  CINE_ERROR_ARGUMENT = 1,     /* A NULL, an unset `size`, or a number out of range. */
  CINE_ERROR_FORMAT = 2,       /* The bytes are not a pack, or not a snapshot, at all. */
  CINE_ERROR_VERSION = 3,      /* They need a newer library. */
  CINE_ERROR_DAMAGED = 4,      /* They are cut short, altered or inconsistent. */
  CINE_ERROR_NOT_FOUND = 5,    /* No such name, index or running task. */
  CINE_ERROR_MEMORY = 6,       /* The buffer is too small. */
  CINE_ERROR_STATE = 7,        /* The call means nothing just now, and changed nothing. */
  CINE_ERROR_CAST_MISSING = 8, /* A member that is needed is not in the world. */
  CINE_ERROR_OTHER_ASSET = 9,  /* The snapshot is of an asset with another id. */
  CINE_ERROR_NODE_GONE = 10,   /* The snapshot's node is no longer in the asset. */
  CINE_ERROR_FULL = 11,        /* A director has no room for another request. */
  CINE_ERROR_CONFLICT = 12     /* A store has a variable of that name with another type. */
};

/* A sentence for the log. */
CINE_API const char* cine_status_text(cine_status status);

/* Time in flicks, which divide milliseconds and the common frame rates exactly. */
typedef int64_t cine_time;
#define CINE_SECOND INT64_C(705600000)
#define CINE_NEVER INT64_MAX
#define CINE_NO_TIME INT64_C(-1)

/* Rounds to the nearest flick. Negative numbers and NaN give 0. */
CINE_API cine_time cine_from_seconds(double seconds);
CINE_API double cine_to_seconds(cine_time time);

/* An index that refers to nothing. */
#define CINE_NONE UINT32_MAX

typedef struct cine_vec3 {
  double x, y, z;
} cine_vec3;

typedef struct cine_quat {
  double x, y, z, w;
} cine_quat;

typedef struct cine_transform {
  cine_vec3 position;
  cine_quat rotation;
} cine_transform;

typedef struct cine_camera {
  cine_vec3 position;
  cine_quat rotation;
  double fov;
} cine_camera;

typedef struct cine_color {
  float r, g, b, a;
} cine_color;

/* ---- Packs and assets ------------------------------------------------------------------------ */

typedef struct cine_pack cine_pack;
typedef struct cine_asset cine_asset;

/* Verifies the bytes of a .cine file, at any alignment, and opens them in place. They must not
 * change while the pack is in use. There is nothing to close. */
CINE_API cine_status cine_pack_open(const void* bytes, size_t size, const cine_pack** pack);

/* Assets are in the order of their ids. Both look-ups give NULL for one that is not there. */
CINE_API uint32_t cine_pack_count(const cine_pack* pack);
CINE_API const cine_asset* cine_pack_asset(const cine_pack* pack, uint32_t index);
CINE_API const cine_asset* cine_pack_find(const cine_pack* pack, const char* id);

typedef int32_t cine_asset_kind;
enum {
  CINE_ASSET_SCENE = 0,
  CINE_ASSET_CUES = 1,
  CINE_ASSET_DIALOGUE = 2,
  CINE_ASSET_RIG = 3,
  CINE_ASSET_TRACK = 4
};

typedef struct cine_asset_info {
  uint32_t size;
  cine_asset_kind kind;
  const char* id;
  const char* style; /* Of a dialogue's box, or NULL. */
  /* The bounds of a play, not counting the time that a person takes to press or choose. */
  cine_time shortest;
  cine_time longest;      /* CINE_NEVER where a loop can be repeated. */
  cine_time longest_once; /* Of a play that shows no node twice. */
  bool exact;             /* If false, they hold but may not be reached. */
  bool starts_itself;     /* A cue sheet's `auto`, or its stage's `starts`. */
  uint32_t members, marks, flags, entries;
} cine_asset_info;

CINE_API cine_status cine_asset_describe(const cine_asset* asset, cine_asset_info* info);

/* A list of values for the game, to be read with cine_asset_value. */
typedef struct cine_values {
  uint32_t first, count;
} cine_values;

/* A cue sheet's cast member, a scene's actor or a dialogue's speaker. */
typedef struct cine_member_info {
  uint32_t size;
  const char* id;   /* What the content calls it. */
  const char* name; /* Of the entity that plays it, or the name to show for a speaker. */
  const char* kind; /* Of that entity, or an actor's type; NULL for a speaker. */
  bool placed;      /* Whether the content or its stage gives `start`. */
  cine_transform start;
  const char *skin, *portrait, *voice; /* Each may be NULL. */
  cine_color color;
  cine_values equipment; /* Items, each named by its slot. */
} cine_member_info;

CINE_API cine_status cine_asset_member(const cine_asset* asset, uint32_t index,
                                       cine_member_info* info);

typedef struct cine_mark_info {
  uint32_t size;
  const char* name;
  bool placed;     /* If false, the game is to place it; until then it stands at the origin. */
  cine_vec3 point; /* Its y is the height above the ground. */
} cine_mark_info;

/* An asset holds only the marks that its cues use. */
CINE_API cine_status cine_asset_mark(const cine_asset* asset, uint32_t index, cine_mark_info* info);

/* The names of the flags that the asset uses, and of its ways in; NULL past the last. */
CINE_API const char* cine_asset_flag(const cine_asset* asset, uint32_t index);
CINE_API const char* cine_asset_entry(const cine_asset* asset, uint32_t index);

typedef int32_t cine_target_kind;
enum {
  CINE_TARGET_NONE = 0,
  CINE_TARGET_MEMBER = 1,
  CINE_TARGET_MARK = 2,
  CINE_TARGET_ON_GROUND = 3,   /* Written [x, z]. */
  CINE_TARGET_ABOVE_GROUND = 4 /* Written [x, up, z]. */
};

/* A place as the content names it. cine_player_resolve says where that is now. */
typedef struct cine_target {
  cine_target_kind kind;
  uint32_t index;   /* Of the member or mark. */
  const char* name; /* Of the member or mark, else NULL. */
  cine_vec3 point;
} cine_target;

typedef int32_t cine_value_kind;
enum {
  CINE_VALUE_NULL = 0,
  CINE_VALUE_BOOL = 1, /* In `number`, as 0 or 1. */
  CINE_VALUE_NUMBER = 2,
  CINE_VALUE_TEXT = 3,
  CINE_VALUE_TARGET = 4
};

typedef struct cine_value {
  uint32_t size;
  cine_value_kind kind;
  const char* name; /* NULL in a plain list. */
  double number;
  const char* text; /* NULL unless it is text. */
  cine_target target;
} cine_value;

CINE_API cine_status cine_asset_value(const cine_asset* asset, cine_values values, uint32_t index,
                                      cine_value* value);

/* ---- The world ------------------------------------------------------------------------------- */

/* A member of the cast, with the host's own number for whoever plays it. */
typedef struct cine_who {
  uint32_t index;  /* CINE_NONE for nobody. */
  const char* id;  /* NULL for nobody. */
  uint64_t entity; /* From cine_player_bind, else 0. */
} cine_who;

/* Where the game has put one member. It is found by its `entity`, or if that is 0 by its `id`. */
typedef struct cine_presence {
  const char* id; /* Or NULL. */
  uint64_t entity;
  cine_transform stance;
  bool absent; /* It is not in the world. */
} cine_presence;

/* A list that the host owns, and may change between any two calls. A member that it leaves out is
 * where the content puts it. */
typedef struct cine_cast {
  const cine_presence* members;
  uint32_t count;
} cine_cast;

/* What the library may ask the game. Every function may be NULL, and none may call back into the
 * library object that is asking. `time` is the exact moment asked about, which may lie inside the
 * frame; a host that keeps no history answers for the present. */
typedef struct cine_world {
  uint32_t size;
  void* user;

  /* The ground's height. Without it, the ground is flat at the origin's height. */
  double (*ground)(void* user, double x, double z, cine_time time);

  /* Where a member's feet are and which way it faces; false if it is not in the world. Without
   * it, everyone is where the content puts them. */
  bool (*locate)(void* user, const cine_who* who, cine_time time, cine_transform* stance);

  /* A story flag; false is 0. Asked once for each, when a play starts. */
  int32_t (*flag)(void* user, const char* name);

  /* For a director: how much of the way, from 0 to 1, a sphere gets before it hits the scenery. A
   * radius of 0 is a ray. Characters should not count. Without it, nothing is in the way. */
  double (*sweep)(void* user, cine_vec3 from, cine_vec3 to, double radius, cine_time time);

  /* For a director: whether someone can walk to `spot`, which it may move a little to where they
   * can stand. Without it, anywhere will do. */
  bool (*navigate)(void* user, const cine_who* who, cine_vec3* spot);

  /* In place of `sweep`, for a language whose callbacks cannot take a struct by value. */
  double (*sweep_between)(void* user, const cine_vec3* from, const cine_vec3* to, double radius,
                          cine_time time);

  /* In place of `locate`, for a host that would rather give the cast's places than be asked. It
   * must stay valid for as long as the player or the director does. May be NULL. */
  const cine_cast* cast;
} cine_world;

/* The world point of `point`, whose y is a height above the ground, and the reverse. `world` may be
 * NULL, for flat ground. */
CINE_API cine_vec3 cine_placed(const cine_world* world, cine_vec3 point, cine_time time);
CINE_API cine_vec3 cine_rooted(const cine_world* world, cine_vec3 position, cine_time time);

/* ---- Events ---------------------------------------------------------------------------------- */

/* Each comment names the member of `cine_event.as` that is filled. */
typedef int32_t cine_event_kind;
enum {
  /* The course of a play */
  CINE_EVENT_START = 1,      /* Take the cast, and the input. */
  CINE_EVENT_END = 2,        /* end: hand them back. Nothing follows. */
  CINE_EVENT_RESET = 3,      /* Drop all that earlier events began, music included. */
  CINE_EVENT_NODE = 4,       /* A node is entered. */
  CINE_EVENT_TASK_ENDED = 5, /* task_ended: stop doing what `token` asked for. */
  CINE_EVENT_STEP = 6,       /* step: in a skip, move the cast on to `time`. */
  CINE_EVENT_CALL = 7,       /* call: another asset begins. Take its cast, and bind it. */
  CINE_EVENT_RETURN = 8,     /* end: that asset is over, and the one that played it goes on. */

  /* Tasks: these carry a token, for cine_player_finish */
  CINE_EVENT_WALK = 10,    /* walk */
  CINE_EVENT_AWAIT = 11,   /* awaited */
  CINE_EVENT_STAGING = 12, /* staging */
  CINE_EVENT_CUSTOM = 13,  /* custom; a task only if its kind holds */
  CINE_EVENT_COMMAND = 14, /* command; a task only if it is declared to hold */

  /* The cast */
  CINE_EVENT_PLAY = 20,    /* clip */
  CINE_EVENT_GESTURE = 21, /* clip */
  CINE_EVENT_ANIMATE = 22, /* clip */
  CINE_EVENT_FACE = 23,    /* place; no target lets the member face as it likes */
  CINE_EVENT_ACT = 24,     /* act */

  /* Words */
  CINE_EVENT_SAY = 30,           /* line: shown whole, for `lasts`. */
  CINE_EVENT_LINE = 31,          /* line: typed out. */
  CINE_EVENT_BLIP = 32,          /* blip: a character other than white space has appeared. */
  CINE_EVENT_LINE_COMPLETE = 33, /* line: it waits for cine_player_press. */
  CINE_EVENT_CHOICE = 34,        /* choice: it waits for cine_player_choose. */
  CINE_EVENT_CHOSEN = 35,        /* chosen */
  CINE_EVENT_EMPTY_CHOICE = 36,  /* choice: no option is offered, so play goes on past it. */

  /* What the frame shows as well, so that a host may ignore these */
  CINE_EVENT_SHOT = 40,  /* shot */
  CINE_EVENT_FADE = 41,  /* ramp */
  CINE_EVENT_BARS = 42,  /* ramp */
  CINE_EVENT_SHAKE = 43, /* ramp: `to` is the amplitude. */
  CINE_EVENT_WAIT = 44,  /* wait */
  CINE_EVENT_PAUSE = 45, /* ramp: `over` is its length. */

  /* The rest of the game */
  CINE_EVENT_SOUND = 50,     /* sound */
  CINE_EVENT_MUSIC = 51,     /* named: "" is silence. */
  CINE_EVENT_PARTICLE = 52,  /* particle */
  CINE_EVENT_VFX = 53,       /* named */
  CINE_EVENT_PREPARE = 54,   /* place: load the land there, in place of the last. */
  CINE_EVENT_UNPREPARE = 55, /* Let that land go. */
  CINE_EVENT_CAMERA = 56,    /* camera */
  CINE_EVENT_SCRIPT = 57,    /* named: the function and its argument. */
  CINE_EVENT_SIGNAL = 58,    /* named: an `Event` action. */
  CINE_EVENT_FLAG = 59,      /* flag: store its value. */
  CINE_EVENT_ADD = 60,       /* flag: likewise. */
  CINE_EVENT_GO = 61,        /* go */
  CINE_EVENT_SET = 62,       /* variable: a store has its value already. */
  CINE_EVENT_FUNCTION = 63,  /* function: answer it with cine_player_give, of <cine/story.h>. */

  /* From a director, on its own clock */
  CINE_EVENT_TRACK_ENDED = 70,      /* named: the camera. */
  CINE_EVENT_POINT_OF_INTEREST = 71 /* named: the best one and its label, or NULL for none. */
};

/* Names one task of one play. Never 0. */
typedef uint32_t cine_token;

typedef int32_t cine_task_outcome;
enum {
  CINE_TASK_DONE = 0,
  CINE_TASK_TIMED_OUT = 1,
  CINE_TASK_CANCELLED = 2, /* It was replaced, a member vanished, or the play ended. */
  CINE_TASK_RELEASED = 3 /* A later custom cue of its kind is waited for now. This one may go on. */
};

typedef int32_t cine_end_reason;
enum {
  CINE_END_FINISHED = 0,
  CINE_END_STUCK = 1 /* A choice with no option, or a cycle that never waits. */
};

typedef struct cine_walk {
  cine_target to;
  cine_vec3 position; /* Of `to`, at this moment. */
  double radius;      /* The walk is done this near to it, measured along the ground. */
  const char* gear;   /* The locomotion clip that sets the speed; NULL for `pace`. */
  double pace;
  uint64_t reserved[2];
} cine_walk;

typedef struct cine_shot {
  cine_target pos; /* With `follows`, its point is an offset from that member's feet. */
  cine_target look;
  double fov;
  double head; /* How far above its feet a member is, as `pos` or `look`. */
  cine_time over;
  uint32_t follows; /* A member's index, or CINE_NONE. */
  bool body_frame;  /* The offset turns with the member. */
  uint64_t reserved[2];
} cine_shot;

typedef struct cine_line {
  cine_who speaker;     /* Nobody, for narration. */
  const char* name;     /* The speaker's, or NULL. */
  const char* portrait; /* Or NULL. */
  cine_color color;
  const char* key; /* Stable, for translation and recordings. */
  const char* text;
  const char* audio;    /* A recording or a `say`'s voice. NULL if there is none, and in a skip. */
  uint32_t length;      /* In characters as a reader counts them: grapheme clusters. */
  uint32_t shown;       /* How many of them show. */
  uint32_t shown_bytes; /* How much of `text` that is. */
  cine_time lasts;      /* A `say`'s time on screen, or a typed line's least. */
  uint64_t reserved[4];
} cine_line;

typedef int32_t cine_curve;
enum {
  CINE_CURVE_UNSET = 0,
  CINE_CURVE_CUT = 1,
  CINE_CURVE_LINEAR = 2,
  CINE_CURVE_EASE_IN = 3,
  CINE_CURVE_EASE_OUT = 4,
  CINE_CURVE_EASE_IN_OUT = 5,
  CINE_CURVE_CUSTOM = 6
};

typedef struct cine_blend {
  cine_curve curve;
  cine_time time;       /* CINE_NO_TIME if unset. */
  float x1, y1, x2, y2; /* A custom curve: a cubic Bezier from (0, 0) to (1, 1), each 0 to 1. */
} cine_blend;

typedef int32_t cine_camera_op;
enum {
  CINE_CAMERA_ACTIVATE = 0,
  CINE_CAMERA_BLEND_TO = 1,
  CINE_CAMERA_PLAY_TRACK = 2,
  CINE_CAMERA_RELEASE = 3,
  CINE_CAMERA_COVER = 4
};

typedef int32_t cine_cover_shot;
enum { CINE_COVER_SPEAKER = 0, CINE_COVER_LISTENER = 1, CINE_COVER_SIDE = 2 };

typedef struct cine_camera_order {
  cine_camera_op op;
  const char* vcam; /* NULL for coverage. */
  cine_blend blend;
  const char* track; /* Its path as written, or NULL. */
  cine_cover_shot shot;
  cine_who speaker, listener;
  bool level; /* The horizon is not to tilt during the blend. */
  uint64_t reserved[1];
} cine_camera_order;

typedef struct cine_event {
  uint32_t size;
  cine_event_kind kind;
  cine_time time;          /* Exact, from the start of the play. */
  const cine_asset* asset; /* Whose play it is of, or a director's rig. */
  /* The node's id: "main" in a scene or a cue sheet, "(staging ENTRY)", or "" for none. In
   * Yarn, each line and choice is a node, and this is the title that it is written under. */
  const char* node;
  const char* name; /* A shot's name or a track's id, else NULL. */
  uint32_t index;   /* The cue's index in its list, else CINE_NONE. */
  bool skipped;     /* It was passed in a skip or a seek: apply its outcome, without the show. */
  cine_who who;     /* Whom it concerns. */
  cine_token token; /* 0 unless it begins or ends a task. */
  cine_time limit;  /* The longest that the task may take. */
  uint64_t reserved[4];
  union {
    struct {
      cine_end_reason reason;
    } end;
    struct {
      cine_task_outcome outcome;
    } task_ended;
    struct {
      cine_time by;
    } step;
    cine_walk walk;
    struct {
      const char* name;
      cine_values sets; /* The flags that cine_player_answer may set, as text. */
    } awaited;
    struct {
      cine_who partner;
    } staging;
    struct {
      const char* kind;
      cine_values fields;
    } custom;
    struct {
      const char* name;
      double rate;
      bool holds;
    } clip;
    struct {
      cine_target target;
      cine_vec3 position;
    } place;
    struct {
      const char *pose, *action, *item_usage; /* Each NULL if the key leaves it alone. */
      cine_values equipment;
      bool turns_head, tilts_head;
      double head_yaw, head_pitch; /* As the scene writes them. */
    } act;
    cine_line line;
    struct {
      const char* voice; /* Or NULL. */
      double pitch;
      uint32_t shown, shown_bytes;
    } blip;
    struct {
      const char *prompt, *key; /* Both NULL without a prompt. */
      uint32_t options;         /* As written, offered or not: see cine_player_option. */
    } choice;
    struct {
      uint32_t option;
      const char *text, *key;
    } chosen;
    cine_shot shot;
    struct {
      double to;
      cine_time over;
    } ramp;
    struct {
      const char* on; /* A custom kind, or NULL. With neither it nor `who`, for the line. */
    } wait;
    struct {
      const char* name;
      cine_target where; /* With neither it nor `who`, the sound has no place. */
      cine_vec3 position;
      double volume, pitch;
    } sound;
    struct {
      const char* type;
      uint32_t count;
      cine_vec3 offset;
      double speed;
    } particle;
    struct {
      const char* name; /* NULL only where there is no point of interest. */
      const char* arg;  /* Or NULL. */
    } named;
    struct {
      const char* scene;
      cine_values arrive;
      cine_values kinds; /* As text. Every entity of these goes, in the cast or not. */
    } go;
    cine_camera_order camera;
    struct {
      const char* name;
      int32_t value; /* What it holds now. */
      int32_t by;    /* What an `Add` asked for. */
      bool boolean;  /* It was written `true` or `false`. */
      bool computed; /* It was written as a `Set`. */
    } flag;
    struct {
      const char* name;
      cine_value_kind kind;
      double number;
      const char* text; /* NULL unless it is text. It is valid until the variable next changes. */
    } variable;
    struct {
      const char* name;
      uint32_t arguments;
      cine_value_kind gives;
    } function;
    struct {
      const cine_asset* asset;
      const char* entry;
    } call;
    struct {
      const char* text; /* See cine_command_word. It is valid until the next command. */
    } command;
  } as;
} cine_event;

/* ---- Players --------------------------------------------------------------------------------- */

typedef struct cine_player cine_player;

/* The memory that a player of this asset needs, at any alignment. */
CINE_API size_t cine_player_size(const cine_asset* asset);

/* Makes a player in `memory`, which must stay where it is. `world` is copied, and may be NULL.
 * There is nothing to destroy. */
CINE_API cine_status cine_player_create(void* memory, size_t size, const cine_asset* asset,
                                        const cine_world* world, cine_player** player);

CINE_API const cine_asset* cine_player_asset(const cine_player* player);

/* Gives the host's own number for whoever plays a member. Events and `locate` carry it. */
CINE_API cine_status cine_player_bind(cine_player* player, const char* member, uint64_t entity);

/* Puts a mark at a place in the world, whatever the origin. Its y is a height above the ground. */
CINE_API cine_status cine_player_place_mark(cine_player* player, const char* mark, cine_vec3 point);

typedef struct cine_settings {
  uint32_t size;
  /* Where the piece plays. It stays upright: only the turn about the vertical counts. */
  cine_transform origin;
  double speed; /* Scales the time that is added, from 0 to 1000. */
  bool paused;
  cine_time settle;                       /* How much of each quiet stretch a skip steps. */
  cine_vec3 tremor_weights, tremor_rates; /* Of a shake, by axis; rates in radians a second. */
  /* The rest are one seat's own, and a snapshot leaves them alone. */
  cine_time skip_step; /* The longest step that a skip asks for; 1/60 s at first. */
  double text_speed;   /* Scales typing from the next line on, from 0.001 to 1000. */
  double shake_scale;  /* From 0, which turns shake off, to 1000. */
} cine_settings;

/* Read the settings, change some, and write them back. They outlast a reset. */
CINE_API cine_status cine_player_settings(const cine_player* player, cine_settings* settings);
CINE_API cine_status cine_player_configure(cine_player* player, const cine_settings* settings);

typedef int32_t cine_state;
enum {
  CINE_STATE_IDLE = 0,
  CINE_STATE_AWAITING_CAST = 1,
  CINE_STATE_PLAYING = 2,
  CINE_STATE_AWAITING_PRESS = 3,
  CINE_STATE_AWAITING_CHOICE = 4,
  CINE_STATE_DONE = 5
};

CINE_API cine_state cine_player_state(const cine_player* player);

/* Starts at an entry, or with NULL at `start`. A piece plays once, until it is reset. */
CINE_API cine_status cine_player_start(cine_player* player, const char* entry);

/* Starts as soon as the whole cast is in the world, as a cue sheet with `auto` does unasked. */
CINE_API cine_status cine_player_start_when_ready(cine_player* player, const char* entry);

/* Returns to before the start, from any state, with no `go` and no end. */
CINE_API cine_status cine_player_reset(cine_player* player);

/* Adds time. Nothing happens until the events are taken. */
CINE_API cine_status cine_player_advance(cine_player* player, cine_time elapsed);

/* Takes the next event, moving the clock to it. Returns false, with the clock at the end of the
 * time added, when there is none (or `size` is not set). Whatever the host does between two calls
 * happens at the first event's time, so the same answers give the same events at any frame rate. */
CINE_API bool cine_player_next(cine_player* player, cine_event* event);

/* The elapsed time, and the next time at which anything can happen without the host (CINE_NEVER
 * while a person is awaited). */
CINE_API cine_time cine_player_time(const cine_player* player);
CINE_API cine_time cine_player_due(const cine_player* player);

/* Says that a task is done now, or that it will be at a known elapsed time. */
CINE_API cine_status cine_player_finish(cine_player* player, cine_token token);
CINE_API cine_status cine_player_finish_at(cine_player* player, cine_token token, cine_time time);

/* Sets a flag that a running await lists. This is the only way in for a flag after the start. */
CINE_API cine_status cine_player_answer(cine_player* player, cine_token token, const char* flag,
                                        int32_t value);

/* What the player takes a flag to hold; 0 for one that its asset does not use. */
CINE_API int32_t cine_player_flag(const cine_player* player, const char* flag);

/* The one button. It completes a line that is being typed, firing all that is pending (an await
 * still holds), and it leaves a line that is complete. */
CINE_API cine_status cine_player_press(cine_player* player);

typedef struct cine_option {
  uint32_t size;
  const char *text, *key;
  bool offered; /* Its condition holds, and it is not used up. */
} cine_option;

/* The event of the open choice once more, for a host that has restored a snapshot. */
CINE_API cine_status cine_player_choice(const cine_player* player, cine_event* event);

/* The options of the open choice, by their written index. To choose one that is not offered is
 * CINE_ERROR_NOT_FOUND. */
CINE_API cine_status cine_player_option(const cine_player* player, uint32_t index,
                                        cine_option* option);
CINE_API cine_status cine_player_choose(cine_player* player, uint32_t index);

/* Makes the following calls of cine_player_next run on to the end, or to the next choice. Events
 * keep their times; sounds, voices, blips, particles and visual effects are left out. */
CINE_API cine_status cine_player_skip(cine_player* player);

/* Goes back to playing where the skip has got to: for a task that needs real time, say. */
CINE_API cine_status cine_player_stop_skipping(cine_player* player);

/* A reset, a start and a skip to an elapsed time. Not for dialogues, whose course depends on a
 * person. */
CINE_API cine_status cine_player_seek(cine_player* player, cine_time time);

/* Gives the camera back for the rest of this play. */
CINE_API cine_status cine_player_release_camera(cine_player* player);

/* ---- What to draw ---------------------------------------------------------------------------- */
/* These depend on the player's state and the world alone, and change nothing of the play. */

typedef struct cine_frame {
  uint32_t size;
  cine_time time;
  cine_time cue_time; /* The node's cue clock, which waits hold. */
  bool has_camera;
  cine_camera camera; /* With the shake added. */
  cine_vec3 shake;    /* For a host that is showing a camera of its own. */
  double fade, bars;  /* From 0 to 1. */
  bool has_line;
  cine_line line;
  const char* music; /* NULL until a cue sets it. It outlasts the play. */
  bool has_prepared;
  cine_vec3 prepared;
  /* With a camera: when its picture last jumped, at a cut or a restore; and whether this is the
   * first frame since, so that the game should reset its motion blur. */
  cine_time last_cut;
  bool cut;
} cine_frame;

/* While the end event is being handled this is the final state; after it, nothing shows. */
CINE_API cine_status cine_player_frame(const cine_player* player, cine_frame* frame);

/* The camera before any shake, also after the end. False before the first shot or camera key, or
 * while a member that the shot names is gone. */
CINE_API bool cine_player_pose(const cine_player* player, cine_camera* camera);

/* The camera of any shot, held still: to carry the last one on under a title, say. */
CINE_API bool cine_player_view(const cine_player* player, const cine_shot* shot,
                               cine_camera* camera);

CINE_API cine_vec3 cine_player_shaken(const cine_player* player);

/* Where a target is in the world; a member is its feet. False if it is gone. */
CINE_API bool cine_player_resolve(const cine_player* player, const cine_target* target,
                                  cine_vec3* position);

/* Where a scene puts an actor. False for a member that it has not placed. */
CINE_API bool cine_player_actor(const cine_player* player, uint32_t member, cine_transform* stance);

/* What a member should be doing, with targets where they are now. */
typedef struct cine_orders {
  uint32_t size;
  cine_token token; /* Of its walk; 0 if it is not walking. */
  cine_walk walk;
  bool faces; /* Whenever it is not walking. */
  cine_vec3 facing;
} cine_orders;

CINE_API cine_status cine_player_orders(const cine_player* player, uint32_t member,
                                        cine_orders* orders);

/* The event that began the running task with this index, counted from 0, for a host that has
 * restored a snapshot. Its limit is what is left. False past the last. */
CINE_API bool cine_player_task(const cine_player* player, uint32_t index, cine_event* event);

/* ---- Snapshots ------------------------------------------------------------------------------- */

/* Writes the state at this instant, also between two events, as portable bytes. `written` gets the
 * size, which is needed if the call fails with CINE_ERROR_MEMORY; `buffer` may be NULL to ask. */
CINE_API cine_status cine_player_save(const cine_player* player, void* buffer, size_t capacity,
                                      size_t* written);

typedef struct cine_restored {
  uint32_t size;
  bool exact;       /* If false the asset was edited, and a play resumes at the start of `node`. */
  const char* node; /* A player's, in the snapshot. Also set with CINE_ERROR_NODE_GONE. */
} cine_restored;

/* Verifies a snapshot and takes its state; on failure the player is unchanged. `restored` may be
 * NULL. */
CINE_API cine_status cine_player_restore(cine_player* player, const void* snapshot, size_t size,
                                         cine_restored* restored);

#ifdef __cplusplus
}
#endif

#endif
